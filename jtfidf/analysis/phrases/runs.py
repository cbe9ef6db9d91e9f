"""From the words that may be part of a phrase to the phrases themselves."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis.phrases.context import Context
from jtfidf.analysis.phrases.patterns import Rule
from jtfidf.analysis.phrases.stopwords import StopWords
from jtfidf.analysis.words.pos import (
    CASE_PARTICLES,
    NOUNS,
    PARTICLES,
    PREFIXES,
    SUFFIXES,
    Pos,
    Script,
    any_of,
)
from jtfidf.analysis.words.tokens import Tokens
from jtfidf.core.arrays import Bools, Ints, ranges

MAX_WORDS = 10
"""A longer run of nouns is a list or a heading without punctuation, and is cut."""

CANNOT_START = SUFFIXES | PARTICLES | any_of(Pos.DOT)
CANNOT_END = (
    PREFIXES
    | PARTICLES
    | any_of(Pos.ADJECTIVAL, Pos.ADJECTIVAL_SUFFIX, Pos.ADVERBIAL_SUFFIX, Pos.DOT)
)


@dataclass(frozen=True)
class Phrases:
    """Runs of tokens, in order and not overlapping."""

    first: Ints
    after: Ints
    is_title: Bools
    pos: NDArray[np.uint8]
    """Of every token, as the rules have corrected it."""
    rule: NDArray[np.uint8]
    """For every token, the last rule that decided about it, from 1. 0 is none."""

    @classmethod
    def of_words(cls, words: Ints, pos: NDArray[np.uint8]) -> "Phrases":
        return cls(words, words + 1, np.zeros(len(words), bool), pos, np.zeros_like(pos))

    def with_more(self, more: "Phrases") -> "Phrases":
        if not len(more.first):
            return self
        places = self.first.searchsorted(more.first)
        return Phrases(
            np.insert(self.first, places, more.first),
            np.insert(self.after, places, more.after),
            np.insert(self.is_title, places, more.is_title),
            self.pos,
            self.rule,
        )


def find_phrases(tokens: Tokens, stopwords: StopWords, rules: Sequence[Rule]) -> Phrases:
    context = Context(tokens, stopwords)
    for context.current_rule, rule in enumerate(rules, 1):
        rule.apply(context)
    inside = context.inside.nonzero()[0]
    bounds = np.append((~context.joins()[inside]).nonzero()[0], len(inside))
    first, after = _trimmed(context, *_cut_long(inside[bounds[:-1]], inside[bounds[1:] - 1] + 1))
    runs = Phrases(first, after, np.zeros(len(first), bool), context.pos, context.rule)
    is_title = np.ones(len(context.titles.first), bool)
    return runs.with_more(Phrases(*context.titles, is_title, context.pos, context.rule))


def _cut_long(first: Ints, after: Ints) -> tuple[Ints, Ints]:
    parts = (after - first + MAX_WORDS - 1) // MAX_WORDS
    if parts.max(initial=1) == 1:
        return first, after
    first = first.repeat(parts) + MAX_WORDS * ranges(np.zeros_like(parts), parts)
    return first, np.minimum(after.repeat(parts), first + MAX_WORDS)


def _trimmed(context: Context, first: Ints, after: Ints) -> tuple[Ints, Ints]:
    """Drop what cannot start or end a phrase, until nothing is left to drop."""
    pos, is_katakana = context.pos, context.script == Script.KATAKANA
    active = (CANNOT_START.take(pos[first]) | CANNOT_END.take(pos[after - 1])).nonzero()[0]
    while len(active):
        start, last = first[active], after[active] - 1
        # (AI) + 化
        bad_start = context.is_a(CANNOT_START, start)
        # 利用 + 可能 + な, 発売 + 中; but プライベート + を is a noun
        is_noun = (pos[last] == Pos.ADJECTIVAL) & is_katakana[last] & (pos[last + 1] != Pos.COPULA)
        bad_end = context.is_a(CANNOT_END, last) & ~is_noun
        first[active] += bad_start
        after[active] -= bad_end
        # 具体 + 的 + に leaves nothing, 環境社会学 + 的 + な leaves a term.
        after[active] -= (pos[last] == Pos.ADJECTIVAL_SUFFIX) & (last - start == 1)
        active = active[(bad_start | bad_end) & (first[active] < after[active])]
    is_left = first < after
    # A lone word that is no noun has lost the noun that made it part of a phrase.
    lone = (after - first == 1).nonzero()[0]
    lone = lone[~context.is_a(NOUNS, first[lone])]
    is_stem = (pos[first[lone]] == Pos.VERB_STEM) & context.is_a(CASE_PARTICLES, after[lone])
    is_left[lone] = is_stem | is_katakana[first[lone]]
    return first[is_left], after[is_left]
