"""The columns that the rules look at and correct."""

from typing import Any, NamedTuple

import numpy as np

from jtfidf.analysis.phrases.stopwords import StopWords
from jtfidf.analysis.words.lists import bit_of
from jtfidf.analysis.words.pos import ALONE, NOUNS, PREFIXES, SUFFIXES, Pos, Script, any_of
from jtfidf.analysis.words.tokens import Tokens
from jtfidf.core.arrays import Bools, Ints, ranges
from jtfidf.core.locks import cached_property

_ALWAYS_INSIDE = (NOUNS | PREFIXES | SUFFIXES | any_of(Pos.ADJECTIVAL)) & ~any_of(Pos.HONORIFIC)


class Spans(NamedTuple):
    """Of tokens."""

    first: Ints
    after: Ints

    def tokens(self) -> Ints:
        return ranges(self.first, self.after - self.first)

    def where(self, kept: Bools | Ints) -> "Spans":
        return Spans(self.first[kept], self.after[kept])


class Context:
    """Every text ends with a LINE_END token, so each word has a neighbour on both sides."""

    def __init__(self, tokens: Tokens, stopwords: StopWords) -> None:
        self.tokens, self.pos, self.script = tokens, tokens.pos.copy(), tokens.script
        self.stopwords = stopwords
        self.gap = np.zeros(len(self.pos), np.int64)
        """The spaces before each token."""
        np.subtract(tokens.start[1:], tokens.end[:-1], out=self.gap[1:])
        self.inside = _ALWAYS_INSIDE.take(self.pos)
        """Whether each token may be part of a phrase."""
        self.is_cut = np.zeros(len(self.pos), bool)
        """Whether a phrase must end before each token."""
        self.titles = Spans(*np.zeros((2, 0), np.int64))
        """Terms that have no phrases inside them."""
        self.rule = np.zeros(len(self.pos), np.uint8)
        """The last rule that decided about each token."""
        self.current_rule = 0
        self.shared: dict[type, Any] = {}
        """What several rules need, and the first of them works out."""

    def admit(self, places: Ints) -> None:
        self.inside[places], self.rule[places] = True, self.current_rule

    def leave_out(self, places: Ints) -> None:
        self.inside[places], self.rule[places] = False, self.current_rule

    def read_as(self, pos: int, places: Ints) -> None:
        self.pos[places], self.rule[places] = pos, self.current_rule

    def cut_before(self, places: Ints) -> None:
        self.is_cut[places], self.rule[places] = True, self.current_rule

    def joins(self) -> Bools:
        """Whether each token continues the phrase of the one before it."""
        pos, script = self.pos, self.script
        joinable = self.inside & ~ALONE.take(pos)
        joined = np.zeros(len(pos), bool)
        joined[1:] = joinable[1:] & joinable[:-1]
        right = (joined & (self.gap > 0)).nonzero()[0]
        left = right - 1
        # iPhone 15 Pro, but 新製品 | 価格改定
        is_latin = (script[left] | script[right]) & ~np.uint8(Script.LATIN | Script.DIGIT) == 0
        is_version = (pos[right] == Pos.DIGITS) & (pos[left] != Pos.DIGITS) & ~joined[right + 1]
        joined[right[self.gap[right] > (is_latin | is_version)]] = False
        return joined & ~self.is_cut

    def where(self, pos: int) -> Ints:
        return np.equal(self.pos, pos).nonzero()[0]

    def where_among(self, name: str) -> Ints:
        return self._listed[self.is_among(name, self._listed)]

    def is_a(self, parts: Bools, places: Ints) -> Bools:
        return parts.take(self.pos.take(places, mode="wrap"))

    def is_among(self, name: str, places: Ints) -> Bools:
        """Whether these tokens are in a list of `data/words.txt`."""
        return self._lists.take(places, mode="wrap") & bit_of(name) > 0

    def size(self, places: Ints) -> Ints:
        return self.tokens.words.size.take(self.tokens.word.take(places, mode="wrap"))

    @cached_property
    def _lists(self) -> Ints:
        return self.tokens.words.lists.take(self.tokens.word)

    @cached_property
    def _listed(self) -> Ints:
        return (self._lists > 0).nonzero()[0]
