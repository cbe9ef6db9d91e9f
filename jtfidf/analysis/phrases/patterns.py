"""Patterns of words, and what a rule does where one matches."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from jtfidf.analysis.phrases.context import Context
from jtfidf.analysis.words.pos import Pos
from jtfidf.core.arrays import Bools, Ints, Keys, locate
from jtfidf.core.keys import string_keys
from jtfidf.core.locks import cached_property


@dataclass(frozen=True)
class Rule:
    name: str
    apply: Callable[[Context], None]
    examples: Mapping[str, str]
    """Texts, and their terms with | between them: a [spanning phrase] or a (term set aside) is
    marked so. A test checks that they fail without the rule."""


@dataclass(frozen=True, eq=False)
class Word:
    """One token of a pattern. It has to meet every condition that is given."""

    pos: int | Bools | None = None
    """A `Pos`, or a set of them such as `COMPOUNDING` or `~SUFFIXES`."""
    text: str = ""
    """Spellings, with spaces between them."""
    among: str = ""
    """The name of a list in `data/words.txt`."""
    script: int = 0
    """The `Script` that all of it is written in."""
    contains: int = 0
    """A `Script` that some of it is written in."""
    shortest: int = 0
    longest: int = 0
    attached: bool = False
    """No space stands before it."""

    def filtered(self, context: Context, places: Ints, offset: int) -> Ints:
        """Those of `places` from which the token at `offset` is such a word."""
        for meets in self._conditions(context):
            if not len(places):
                break
            places = places[meets(places + offset)]
        return places

    def _conditions(self, context: Context) -> Iterator[Callable[[Ints], Bools]]:
        pos, tokens = self.pos, context.tokens
        if isinstance(pos, int):
            yield lambda at: context.pos.take(at, mode="wrap") == pos
        elif pos is not None:
            yield lambda at: context.is_a(pos, at)
        if self.among:
            yield lambda at: context.is_among(self.among, at)
        if self.script:
            yield lambda at: context.script.take(at, mode="wrap") == self.script
        if self.contains:
            yield lambda at: context.script.take(at, mode="wrap") & self.contains > 0
        if self.shortest:
            yield lambda at: context.size(at) >= self.shortest
        if self.longest:
            yield lambda at: context.size(at) <= self.longest
        if self.attached:
            yield lambda at: context.gap.take(at, mode="wrap") == 0
        if self.text:
            yield lambda at: self._is_spelt(
                tokens.words.spelling[tokens.word.take(at, mode="wrap")]
            )

    def candidates(self, context: Context) -> Ints:
        """Places among which are all such words."""
        if self.among:
            return context.where_among(self.among)
        if isinstance(self.pos, int):
            return context.where(self.pos)
        if self.pos is not None:
            return self.pos.take(context.pos).nonzero()[0]
        return np.arange(len(context.pos))

    @cached_property
    def breadth(self) -> int:
        """Lower for a word that has fewer candidates."""
        if self.among or isinstance(self.pos, int):
            return 0 if self.among else 1
        return 1000 if self.pos is None else int(self.pos.sum())

    def _is_spelt(self, spellings: Keys) -> Bools:
        return locate(self._spellings, spellings) >= 0

    @cached_property
    def _spellings(self) -> Keys:
        return np.sort(string_keys(self.text.split()))


Action = Callable[[Context, Ints], None]

JOIN: Action = Context.admit
"""The words join the nouns beside them in one phrase."""
LEAVE_OUT: Action = Context.leave_out
"""The words are no part of any phrase."""
CUT_BEFORE: Action = Context.cut_before
"""A phrase ends before each of the words."""
SET_ASIDE: Action = Context.set_aside
"""A term that starts at one of the words does not count toward a keyword."""


def read_as(pos: int) -> Action:
    """Later rules take the words for this part of speech."""
    return lambda context, places: context.read_as(pos, places)


def as_loose(context: Context, places: Ints) -> None:
    """The words only point at a time or a thing, as 昨日 does, so no later rule joins them."""
    context.read_as(Pos.LOOSE, places)
    context.leave_out(places)


def pattern(
    name: str,
    action: Action,
    words: Sequence[Word],
    *,
    before: Sequence[Word] = (),
    after: Sequence[Word] = (),
    examples: Mapping[str, str],
) -> Rule:
    """A rule that acts on `words` wherever they stand between `before` and `after`."""
    steps = sorted(
        enumerate([*before, *words, *after], -len(before)), key=lambda step: step[1].breadth
    )

    def apply(context: Context) -> None:
        places = steps[0][1].candidates(context) - steps[0][0]
        for offset, word in steps:
            places = word.filtered(context, places, offset)
            if not len(places):
                return
        for offset in range(len(words)):
            action(context, places + offset)

    return Rule(name, apply, examples)
