"""Two forms that the dictionary knows for one thing: 日銀 and 日本銀行."""

from collections.abc import Iterator

import numpy as np

from jtfidf.analysis.links.linker import Link, Linker, Why
from jtfidf.analysis.names.kinds import Kind
from jtfidf.analysis.words.known import VALUE, VALUE_BITS, Fact, facts_of
from jtfidf.core.arrays import ranges, run_bounds, sizes_of
from jtfidf.data import loader


def known_names(linker: Linker) -> Iterator[Link]:
    """日銀 and 日本銀行"""
    table, has_other = (
        loader.key_set("same"),
        (facts_of(linker.folded) & Fact.HAS_OTHER_NAME > 0).nonzero()[0],
    )
    # One mention stands for each spelling of each document.
    has_other = has_other[np.unique(linker.spelling[has_other], return_index=True)[1]]
    has_other.sort()
    wanted = linker.folded[has_other] & ~VALUE
    first, after = table.places(wanted), table.places(wanted | VALUE)
    mention = linker.whole[has_other].repeat(after - first)
    number = (table.keys[ranges(first, after - first)] & VALUE).astype(np.int64)
    groups = linker.document[mention] << VALUE_BITS | number
    order = groups.argsort(kind="stable")
    mention, bounds = mention[order], run_bounds(groups[order])
    leader = mention[bounds[:-1]].repeat(sizes_of(bounds))
    differs = linker.mentions.key[mention] != linker.mentions.key[leader]
    for one, other in zip(mention[differs].tolist(), leader[differs].tolist(), strict=True):
        kinds = {int(linker.mentions.kind[one]), int(linker.mentions.kind[other])}
        # 米 is America only as a place, and 奥田 is no 奥田製薬 as a person.
        is_short = min(len(linker.text(one)), len(linker.text(other))) < 2
        if len(kinds) == 1 or not (
            is_short or kinds & {Kind.PERSON} or kinds >= {Kind.PLACE, Kind.ORGANIZATION}
        ):
            short, long = sorted((one, other), key=lambda each: len(linker.text(each)))
            yield short, long, Why.KNOWN
