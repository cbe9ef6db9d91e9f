"""From the words that may be part of a phrase to the phrases themselves."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis.phrases import members, mending, numbers
from jtfidf.analysis.phrases.context import ALONE, CASE_PARTICLES, Context
from jtfidf.analysis.phrases.stopwords import StopWords
from jtfidf.analysis.words.pos import NAMES, NOUNS, PREFIXES, SUFFIXES, Pos, Script, any_of
from jtfidf.analysis.words.tokens import Tokens
from jtfidf.core.arrays import Bools, Ints, offsets, ranges

MAX_WORDS = 10
"""A longer run of nouns is a list or a heading without punctuation, and is cut."""

CANNOT_START = SUFFIXES | any_of(Pos.DOT)
CANNOT_END = PREFIXES | any_of(Pos.ADJECTIVAL, Pos.ADJECTIVAL_SUFFIX, Pos.ADVERBIAL_SUFFIX, Pos.DOT)

# 『風の谷のナウシカ』, but not the quoted speech 『もう、だめだ。』
_TITLE = re.compile(r"『([^『』「」、。\n]{1,40})』")


@dataclass(frozen=True)
class Phrases:
    """Runs of tokens, in order and not overlapping."""

    first: Ints
    after: Ints
    is_title: Bools
    pos: NDArray[np.uint8]
    """The kind of every token, as the rules have corrected it."""

    def with_more(self, first: Ints, after: Ints, *, are_titles: bool) -> "Phrases":
        if not len(first):
            return self
        places = self.first.searchsorted(first)
        return Phrases(
            np.insert(self.first, places, first),
            np.insert(self.after, places, after),
            np.insert(self.is_title, places, are_titles),
            self.pos,
        )


def find_phrases(tokens: Tokens, stopwords: StopWords) -> Phrases:
    context = Context(tokens)
    mending.mend_affixes(context)
    mending.mend_split_words(context)
    mending.drop_leftovers(context)
    members.admit_verbs(context)
    numbers.admit_numbers(context)
    members.admit_dots(context)
    members.admit_honorifics(context)
    members.exclude_english_function_words(context, stopwords)
    joined = _joins(context)
    title_first, title_after = _titles(context, joined)
    context.inside[ranges(title_first, title_after - title_first)] = False

    inside = context.inside.nonzero()[0]
    bounds = np.append((~joined[inside]).nonzero()[0], len(inside))
    first, after = _trimmed(context, *_cut_long(inside[bounds[:-1]], inside[bounds[1:] - 1] + 1))
    phrases = Phrases(first, after, np.zeros(len(first), bool), context.pos)
    return phrases.with_more(title_first, title_after, are_titles=True)


def _joins(context: Context) -> Bools:
    """Whether each token continues the phrase of the one before it."""
    pos, script = context.pos, context.script
    joinable = context.inside & ~ALONE.take(pos)
    joined = np.zeros(len(pos), bool)
    joined[1:] = joinable[1:] & joinable[:-1]
    right = joined.nonzero()[0]
    left = right - 1
    # iPhone 15 Pro, but 新製品 | 価格改定
    is_latin = (script[left] | script[right]) & ~np.uint8(Script.LATIN | Script.DIGIT) == 0
    is_version = (pos[right] == Pos.DIGITS) & (pos[left] != Pos.DIGITS) & ~joined[right + 1]
    apart = context.gap[right] > (is_latin | is_version)
    # 先ごろ | 東京, 発売中 | iPhone: an adverbial word does not modify a name.
    is_adverbial = (pos[left] == Pos.ADVERBIAL_NOUN) | (pos[left] == Pos.ADVERBIAL_SUFFIX)
    apart |= is_adverbial & context.is_a(NAMES | any_of(Pos.LATIN), right)
    # 商品 | お届け, 映画 | 第3弾, お客様 | 各位
    apart |= (pos[right] == Pos.POLITE_PREFIX) | (pos[right] == Pos.ORDINAL)
    apart |= pos[left] == Pos.HONORIFIC
    joined[right[apart]] = False
    return joined


def _titles(context: Context, joined: Bools) -> tuple[Ints, Ints]:
    """The stretches in 『』 that the other rules would not keep whole."""
    tokens = context.tokens
    spans = [match.span(1) for match in _TITLE.finditer(tokens.normal.text)]
    bounds = np.array(spans, int).reshape(-1, 2)
    first = tokens.start.searchsorted(bounds[:, 0])
    after = tokens.end.searchsorted(bounds[:, 1], side="right")
    if not spans:
        return first, after

    def how_many(flags: Bools) -> Ints:
        sums = offsets(flags)
        return sums[after] - sums[first]

    is_phrase = (
        (how_many(joined) == after - first - 1)
        & context.is_a(NOUNS, first)
        & context.is_a(NOUNS, after - 1)
    )
    is_title = (how_many(context.script > 0) > 0) & (how_many(context.pos == Pos.ADDRESS) == 0)
    # A listed term may have swallowed a bracket, and then it stays as it is.
    is_title &= ~is_phrase & ~joined[first] & ~joined.take(after, mode="clip")
    return first[is_title], after[is_title]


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
