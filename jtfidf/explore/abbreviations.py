"""Which forms are one thing throughout a corpus, from what each document says of its own."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from jtfidf.analysis.links.linker import Why
from jtfidf.analysis.names.kinds import Kind
from jtfidf.analysis.phrases.mentions import Field
from jtfidf.core.arrays import Bools, Ints
from jtfidf.core.regex import regex
from jtfidf.index.batch import Batch, with_starts
from jtfidf.index.collection import Collection
from jtfidf.index.uses import uses_of
from jtfidf.reading.records import Record

_SHORT_USES_TO_A_LINK = 30
"""One document's link vouches for a short form of 30 documents, two for one of 900, and so on."""
_LONG_USES_TO_A_LINK = 10
_ENOUGH_LINKS = 10
_LONG_ENOUGH = 6
_ACRONYM = regex(r"(?=.*[A-Z0-9].*[A-Z])[!-~]+")
_KATAKANA = regex("[ァ-ヶー・]+")
# The first kana of the loanwords that start with these letters.
_INITIALS = {
    "ACEHIOUXY": "アイウエオヤユヨ",
    "CKQGX": "カキクケコガギグゲゴ",
    "CSTPZXJG": "サシスセソザジズゼゾ",
    "TCD": "タチツテトダヂヅデド",
    "NK": "ナニヌネノ",
    "HFPBVW": "ハヒフヘホバビブベボパピプペポヴ",
    "M": "マミムメモ",
    "LRW": "ラリルレロ",
    "WVO": "ウワ",
}


class Form(NamedTuple):
    key: int
    text: str


class _Link(NamedTuple):
    short: int
    long: int
    why: int


def shared_forms(collection: Collection, chosen: Bools) -> list[list[Form]]:
    """The forms of each thing that has several, with the one to list it under first."""
    links, texts = _links(collection, chosen)
    keys = sorted(texts)
    documents: dict[int, set[int]] = {key: set() for key in keys}
    which, document, _ = uses_of(collection.parts, np.array(keys, np.uint64), chosen)
    for place, own in zip(which.tolist(), document.tolist(), strict=True):
        documents[keys[place]].add(own)
    groups: dict[int, set[int]] = {}
    spelt_out = set()
    for short, long, why in _meanings(links, texts, documents):
        group = groups.get(short, {short}) | groups.get(long, {long})
        groups |= dict.fromkeys(group, group)
        is_full = why in (Why.DEFINED, Why.PART_OF_NAME) or _ACRONYM.fullmatch(texts[short])
        if is_full and not texts[long].isascii():
            spelt_out.add(long)

    def standing(key: int) -> tuple[bool, int, str]:
        size = 3 if texts[key].isascii() else min(len(texts[key]), _LONG_ENOUGH)
        return key not in spelt_out, -len(documents[key]) * (size - 1), texts[key]

    return [
        [Form(key, texts[key]) for key in sorted(group, key=standing)]
        for key, group in groups.items()
        if key == min(group)
    ]


def _links(collection: Collection, chosen: Bools) -> tuple[Counter[_Link], dict[int, str]]:
    """How many documents join each pair of keys, and how each key is most often spelt."""
    links: Counter[_Link] = Counter()
    cut: Counter[_Link] = Counter()
    spellings: dict[int, Counter[str]] = defaultdict(Counter)
    for (records, batch), first in with_starts(collection.parts):
        own = chosen[batch.positions(first, batch.alias_row)]
        is_cut = _follow_digits(batch, records, batch.alias_mention)
        is_cut |= _follow_digits(batch, records, batch.shown[batch.alias_row])
        rows = batch.alias_row[own]
        aliases = batch.written(rows, batch.alias_mention[own], records)
        for *pair, why, kind, follows_digit in zip(
            map(Form, batch.key[rows].tolist(), batch.terms(rows, records)),
            map(Form, batch.alias_key[own].tolist(), aliases),
            batch.alias_reason[own].tolist(),
            batch.kind[rows].tolist(),
            is_cut[own].tolist(),
            strict=True,
        ):
            short, long = sorted(pair, key=_fullness)
            if _may_mean(short.text, long.text, why, is_name=kind != Kind.TERM):
                links[_Link(short.key, long.key, why)] += 1
                cut[_Link(short.key, long.key, why)] += follows_digit
                for form in pair:
                    spellings[form.key][form.text] += 1
    # 3.9 + 世代携帯電話(LTE): that is only the end of the long form.
    whole = Counter({link: votes for link, votes in links.items() if 2 * cut[link] < votes})
    return whole, {key: max(sorted(each), key=each.__getitem__) for key, each in spellings.items()}


def _follow_digits(batch: Batch, records: list[Record], mentions: Ints) -> Bools:
    """For a mention of each alias's row."""
    columns = (
        batch.document[batch.alias_row],
        batch.mention_field[mentions],
        batch.start[mentions],
    )
    found = [
        field == Field.TEXT and records[document].text[start - 1 : start].isdecimal()
        for document, field, start in zip(*(each.tolist() for each in columns), strict=True)
    ]
    return np.array(found, bool)


def _fullness(form: Form) -> tuple[bool, bool, int, int]:
    """WHO, then World Health Organization, then 世界保健機関."""
    return not form.text.isascii(), not _ACRONYM.fullmatch(form.text), len(form.text), form.key


def _may_mean(short: str, long: str, why: int, *, is_name: bool) -> bool:
    # 米 is a country only in some places, and IT is not ICT.
    if len(short) < 2 or _ACRONYM.fullmatch(long):
        return False
    if _ACRONYM.fullmatch(short):
        # マルウェア(EMOTET) gives an example.
        return not _KATAKANA.fullmatch(long) or any(
            short[0].upper() in letters and long[0] in kana for letters, kana in _INITIALS.items()
        )
    # ネットワーク and インターネット only share ネット, but 米国 is アメリカ.
    letters = iter(long)
    is_clipped = short[0] == long[0] or all(letter in letters for letter in short)
    return why != Why.KNOWN or is_name or is_clipped


def _meanings(
    links: Counter[_Link], texts: dict[int, str], documents: dict[int, set[int]]
) -> Iterator[_Link]:
    """For each short form, at most one long form in Japanese and one in Latin letters."""
    rivals: dict[tuple[bool, int], Counter[_Link]] = defaultdict(Counter)
    first: dict[tuple[int, int], _Link] = {}
    for link in sorted(links, key=lambda link: (-links[link], link)):
        rivals[texts[link.long].isascii(), link.short][first.setdefault(link[:2], link)] += links[
            link
        ]
    usual = {
        group: link
        for group, votes in rivals.items()
        for link, own in votes.most_common(1)
        if 3 * own >= 2 * votes.total() and _is_supported(link, own, documents)
    }
    expansions = {link.long for (is_latin, _), link in usual.items() if is_latin}
    for (is_latin, short), link in usual.items():
        japanese = usual.get((False, short)) if is_latin else None
        # EC is European Commission in some documents, and 電子商取引 in others.
        agrees = japanese is None or not documents[link.long].isdisjoint(documents[japanese.long])
        # An English name comes in through its acronym, so that it cannot bridge two things.
        if agrees and short not in expansions:
            yield link


def _is_supported(link: _Link, votes: int, documents: dict[int, set[int]]) -> bool:
    short, long = len(documents[link.short]), len(documents[link.long])
    # 鈴木 is this 鈴木一朗 only if most documents that have it say so.
    if link.why in (Why.PART_OF_NAME, Why.SHORTENED):
        return 2 * votes >= short
    if votes >= _ENOUGH_LINKS:
        return True
    # One データ伝送(ISDN) among a hundred plain データ伝送 gave an example.
    is_habit = link.why == Why.KNOWN or _LONG_USES_TO_A_LINK * votes >= long
    return is_habit and bool(_SHORT_USES_TO_A_LINK**votes >= short)
