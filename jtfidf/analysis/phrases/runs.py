"""From the words that may be part of a phrase to the phrases themselves."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis.words.pos import (
    ALONE,
    CASE_PARTICLES,
    NOUNS,
    PARTICLES,
    PREFIXES,
    SUFFIXES,
    Pos,
    Script,
    any_of,
)
from jtfidf.analysis.words.tokens import Spans
from jtfidf.core.arrays import Bools, Ints, ranges

Column: TypeAlias = NDArray[np.uint8]

_NOT_LATIN = ~np.uint8(Script.LATIN | Script.DIGIT)
MAX_WORDS = 10
"""A longer run of nouns is a list or a heading without punctuation, and is cut."""

CANNOT_START = SUFFIXES | PARTICLES | any_of(Pos.DOT)
CANNOT_END = (
    PREFIXES
    | PARTICLES
    | any_of(Pos.ADJECTIVAL, Pos.ADJECTIVAL_SUFFIX, Pos.ADVERBIAL_SUFFIX, Pos.DOT)
)


def joins(pos: Column, script: Column, gap: Ints, inside: Bools) -> Bools:
    """Whether each token may continue the phrase of the one before it."""
    joinable = inside & ~ALONE.take(pos)
    joined = np.zeros(len(pos), bool)
    joined[1:] = joinable[1:] & joinable[:-1]
    right = (joined & (gap > 0)).nonzero()[0]
    left = right - 1
    # iPhone 15 Pro, but 新製品 | 価格改定
    is_latin = is_between_latin(script, right)
    is_version = (pos[right] == Pos.DIGITS) & (pos[left] != Pos.DIGITS) & ~joined[right + 1]
    joined[right[gap[right] > (is_latin | is_version)]] = False
    return joined


def terms(pos: Column, script: Column, inside: Bools, joined: Bools, is_solid: Bools) -> Spans:
    first, last = (inside & ~joined).nonzero()[0], (inside[:-1] & ~joined[1:]).nonzero()[0]
    return Spans(*_trimmed(pos, script, *_cut_long(first, last + 1, is_solid)))


def _cut_long(first: Ints, after: Ints, is_solid: Bools) -> tuple[Ints, Ints]:
    long = (after - first > MAX_WORDS).nonzero()[0]
    if not len(long):
        return first, after
    more = (after[long] - first[long] - 1) // MAX_WORDS
    cuts = first[long].repeat(more) + MAX_WORDS * ranges(np.ones_like(more), more)
    cuts = cuts[~is_solid[cuts]]
    return np.sort(np.append(first, cuts)), np.sort(np.append(after, cuts))


def _trimmed(pos: Column, script: Column, first: Ints, after: Ints) -> tuple[Ints, Ints]:
    """Drop what cannot start or end a phrase, until nothing is left to drop."""
    is_katakana = script == Script.KATAKANA
    active = (CANNOT_START.take(pos[first]) | CANNOT_END.take(pos[after - 1])).nonzero()[0]
    while len(active):
        start, last = first[active], after[active] - 1
        # (AI) + 化
        bad_start = CANNOT_START[pos[start]]
        # 利用 + 可能 + な, 発売 + 中; but プライベート + を is a noun
        is_noun = (pos[last] == Pos.ADJECTIVAL) & is_katakana[last] & (pos[last + 1] != Pos.COPULA)
        bad_end = CANNOT_END[pos[last]] & ~is_noun
        first[active] += bad_start
        after[active] -= bad_end
        # 具体 + 的 + に leaves nothing, 環境社会学 + 的 + な leaves a term.
        after[active] -= (pos[last] == Pos.ADJECTIVAL_SUFFIX) & (last - start == 1)
        active = active[(bad_start | bad_end) & (first[active] < after[active])]
    is_left = first < after
    # A lone word that is no noun has lost the noun that made it part of a phrase.
    lone = (after - first == 1).nonzero()[0]
    lone = lone[~NOUNS[pos[first[lone]]]]
    is_stem = (pos[first[lone]] == Pos.VERB_STEM) & CASE_PARTICLES[pos[after[lone]]]
    is_left[lone] = is_stem | is_katakana[first[lone]]
    return first[is_left], after[is_left]


def is_between_latin(script: NDArray[np.uint8], places: Ints) -> Bools:
    """Whether these tokens, and those before them, have only Latin letters and digits."""
    is_latin: Bools = (script[places - 1] | script[places]) & _NOT_LATIN == 0
    return is_latin
