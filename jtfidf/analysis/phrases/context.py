"""The columns that the rules look at and correct."""

import numpy as np

from jtfidf.analysis.kinds import NOUNS, PREFIXES, SUFFIXES, Kind, any_of
from jtfidf.analysis.tokens import Tokens
from jtfidf.arrays import Bools, Ints

ALONE = any_of(Kind.LOOSE, Kind.LISTED_ALONE)
COMPOUNDING = NOUNS & ~ALONE
DICTIONARY_NOUNS = any_of(*range(Kind.NOUN, Kind.UNIT_NOUN + 1))
CASE_PARTICLES = any_of(Kind.TOPIC, Kind.SUBJECT, Kind.OBJECT, Kind.OF)
BEFORE_A_NOUN = any_of(Kind.OF, Kind.QUOTE, Kind.BRACKET, Kind.PERIOD, Kind.LINE_END, Kind.DOT)

_ALWAYS_INSIDE = (NOUNS | PREFIXES | SUFFIXES | any_of(Kind.ADJECTIVAL)) & ~any_of(Kind.HONORIFIC)


class Context:
    """Every text ends with a LINE_END token, so each word has a neighbour on both sides."""

    def __init__(self, tokens: Tokens) -> None:
        self.tokens, self.kind, self.script = tokens, tokens.kind.copy(), tokens.script
        self.traits = tokens.words.traits.take(tokens.word)
        self.gap = np.zeros(len(self.kind), np.int64)
        """The spaces before each token."""
        np.subtract(tokens.start[1:], tokens.end[:-1], out=self.gap[1:])
        self.inside = _ALWAYS_INSIDE.take(self.kind)
        """Whether each token may be part of a phrase."""

    def where(self, kind: int) -> Ints:
        return np.equal(self.kind, kind).nonzero()[0]

    def where_has(self, trait: int) -> Ints:
        return np.flatnonzero(self.traits & trait > 0)

    def is_a(self, kinds: Bools, places: Ints) -> Bools:
        return kinds.take(self.kind.take(places, mode="wrap"))

    def has(self, trait: int, places: Ints) -> Bools:
        return self.traits.take(places, mode="wrap") & trait > 0

    def size(self, places: Ints) -> Ints:
        return self.tokens.end[places] - self.tokens.start[places]
