"""The columns that the rules look at and correct."""

import numpy as np

from jtfidf.analysis.words.pos import NOUNS, PREFIXES, SUFFIXES, Pos, any_of
from jtfidf.analysis.words.tokens import Tokens
from jtfidf.core.arrays import Bools, Ints

ALONE = any_of(Pos.LOOSE, Pos.LISTED_ALONE)
COMPOUNDING = NOUNS & ~ALONE
DICTIONARY_NOUNS = any_of(*range(Pos.NOUN, Pos.UNIT_NOUN + 1))
CASE_PARTICLES = any_of(Pos.TOPIC, Pos.SUBJECT, Pos.OBJECT, Pos.OF)
BEFORE_A_NOUN = any_of(Pos.OF, Pos.QUOTE, Pos.BRACKET, Pos.PERIOD, Pos.LINE_END, Pos.DOT)

_ALWAYS_INSIDE = (NOUNS | PREFIXES | SUFFIXES | any_of(Pos.ADJECTIVAL)) & ~any_of(Pos.HONORIFIC)


class Context:
    """Every text ends with a LINE_END token, so each word has a neighbour on both sides."""

    def __init__(self, tokens: Tokens) -> None:
        self.tokens, self.pos, self.script = tokens, tokens.pos.copy(), tokens.script
        self.traits = tokens.words.traits.take(tokens.word)
        self.gap = np.zeros(len(self.pos), np.int64)
        """The spaces before each token."""
        np.subtract(tokens.start[1:], tokens.end[:-1], out=self.gap[1:])
        self.inside = _ALWAYS_INSIDE.take(self.pos)
        """Whether each token may be part of a phrase."""

    def where(self, pos: int) -> Ints:
        return np.equal(self.pos, pos).nonzero()[0]

    def where_has(self, trait: int) -> Ints:
        return np.flatnonzero(self.traits & trait > 0)

    def is_a(self, parts: Bools, places: Ints) -> Bools:
        return parts.take(self.pos.take(places, mode="wrap"))

    def has(self, trait: int, places: Ints) -> Bools:
        return self.traits.take(places, mode="wrap") & trait > 0

    def size(self, places: Ints) -> Ints:
        return self.tokens.end[places] - self.tokens.start[places]
