"""The columns that the rules look at and correct."""

from typing import Any

import numpy as np

from jtfidf.analysis.names.matching import Matches, known_phrases
from jtfidf.analysis.names.model import Names
from jtfidf.analysis.phrases import runs
from jtfidf.analysis.phrases.stopwords import StopWords
from jtfidf.analysis.words.lists import bit_of
from jtfidf.analysis.words.pos import NOUNS, PREFIXES, SUFFIXES, Pos, any_of
from jtfidf.analysis.words.tokens import NO_SPANS, Spans, Tokens
from jtfidf.core.arrays import Bools, Ints, ranges
from jtfidf.core.locks import cached_property

_ALWAYS_INSIDE = (NOUNS | PREFIXES | SUFFIXES | any_of(Pos.ADJECTIVAL)) & ~any_of(Pos.HONORIFIC)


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
        self.is_cut, self.is_solid, self.is_aside = np.zeros((3, len(self.pos)), bool)
        """Whether a phrase must end before each token; whether none may, not even an inner one;
        and whether the token is no part of what the article says."""
        self.names = Names(NO_SPANS, np.zeros(0, np.uint8))
        self.spanning = NO_SPANS
        self.rule = np.zeros(len(self.pos), np.uint8)
        """The last rule that decided about each token."""
        self.current_rule = 0
        self.shared: dict[type, Any] = {}
        """What several rules need, and the first of them works out."""
        self._joins: Bools | None = None
        self._terms: Spans | None = None

    def admit(self, places: Ints) -> None:
        self._decide(self.inside, places, True)

    def leave_out(self, places: Ints) -> None:
        self._decide(self.inside, places, False)

    def read_as(self, pos: int, places: Ints) -> None:
        self._decide(self.pos, places, pos)

    def cut_before(self, places: Ints) -> None:
        self._decide(self.is_cut, places, True)

    def set_aside(self, places: Ints) -> None:
        self.is_aside[places] = True

    def make_one_word(self, spans: Spans) -> None:
        """Each span acts as one noun, which may be part of a longer phrase."""
        if len(spans.first):
            self.admit(spans.tokens())
            self.pos[spans.first] = self.pos[spans.after - 1] = Pos.UNKNOWN
            self.is_solid[ranges(spans.first + 1, spans.after - spans.first - 1)] = True

    def make_terms(self, spans: Spans) -> None:
        """Each span is a term, with no phrase inside it."""
        self.make_one_word(spans)
        for edge in spans:
            self.is_cut[edge], self.is_solid[edge] = True, False

    def add_spanning(self, spans: Spans) -> None:
        """Of those that overlap, the longest stays, and then the one that was added first."""
        if len(spans.first):
            both = Spans.joined(self.spanning, spans)
            self.spanning = both.where(both.best_apart(both.after - both.first, len(self.pos)))
            self.rule[spans.first + 1] = self.current_rule

    def _decide(self, column: Any, places: Ints, value: int) -> None:
        if len(places):
            column[places], self.rule[places] = value, self.current_rule
            self._joins = self._terms = None

    def joins(self) -> Bools:
        """Whether each token continues the phrase of the one before it."""
        if self._joins is None:
            joins = runs.joins(self.pos, self.script, self.gap, self.inside)
            self._joins = joins & ~self.is_cut | self.is_solid
        return self._joins

    def terms(self) -> Spans:
        """As the rules so far have made them."""
        if self._terms is None:
            self._terms = runs.terms(
                self.pos, self.script, self.inside, self.joins(), self.is_solid
            )
        return self._terms

    @cached_property
    def matches(self) -> Matches:
        return known_phrases(self.tokens)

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

    def text(self, first: int, after: int) -> str:
        return self.tokens.normal.text[self.tokens.start[first] : self.tokens.end[after - 1]]

    @cached_property
    def _lists(self) -> Ints:
        return self.tokens.words.lists.take(self.tokens.word)

    @cached_property
    def _listed(self) -> Ints:
        return (self._lists > 0).nonzero()[0]
