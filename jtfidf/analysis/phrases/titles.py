"""The titles of works, which are one term whatever their words are."""

import re

import numpy as np

from jtfidf.analysis.phrases.context import Context, Spans
from jtfidf.analysis.words.pos import NOUNS, Pos
from jtfidf.core.arrays import Bools, Ints, offsets

# 『風の谷のナウシカ』, but not the quoted speech 『もう、だめだ。』
_TITLE = re.compile(r"『([^『』「」、。\n]{1,40})』")


def keep_titles_whole(context: Context) -> None:
    """The stretches in 『』 that the other rules would not keep whole."""
    tokens = context.tokens
    if not (spans := [match.span(1) for match in _TITLE.finditer(tokens.normal.text)]):
        return
    bounds, joined = np.array(spans), context.joins()
    first = tokens.start.searchsorted(bounds[:, 0])
    after = tokens.end.searchsorted(bounds[:, 1], side="right")

    def how_many(flags: Bools) -> Ints:
        sums = offsets(flags)
        return sums[after] - sums[first]

    is_phrase = context.is_a(NOUNS, first) & context.is_a(NOUNS, after - 1)
    is_phrase &= how_many(joined) == after - first - 1
    is_title = (how_many(context.script > 0) > 0) & (how_many(context.pos == Pos.ADDRESS) == 0)
    # A listed term may have swallowed a bracket, and then it stays as it is.
    is_title &= ~is_phrase & ~joined[first] & ~joined.take(after, mode="clip")
    context.titles = Spans(first, after).where(is_title)
    context.leave_out(context.titles.tokens())
