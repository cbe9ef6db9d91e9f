"""What the rules have made of some tokens."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis.names.model import Names
from jtfidf.analysis.phrases.context import Context
from jtfidf.analysis.phrases.patterns import Rule
from jtfidf.analysis.phrases.stopwords import StopWords
from jtfidf.analysis.words.pos import LISTED
from jtfidf.analysis.words.tokens import NO_SPANS, Spans, Tokens
from jtfidf.core.arrays import Bools, Ints


@dataclass(frozen=True)
class Phrases:
    terms: Spans
    """In order, and not overlapping."""
    spanning: Spans
    names: Names
    # For every token, as in `Context`.
    pos: NDArray[np.uint8]
    rule: NDArray[np.uint8]
    is_solid: Bools
    is_aside: Bools

    @classmethod
    def none(cls, tokens: Tokens) -> "Phrases":
        no_names, flags = Names(NO_SPANS, np.zeros(0, np.uint8)), np.zeros(len(tokens.word), bool)
        return cls(NO_SPANS, NO_SPANS, no_names, tokens.pos, flags.view(np.uint8), flags, flags)

    def with_words(self, words: Ints) -> "Phrases":
        """Each of these tokens, which no term holds, becomes a term."""
        first, after = Spans.joined(self.terms, Spans(words, words + 1))
        return replace(self, terms=Spans(np.sort(first), np.sort(after)))


def find_phrases(tokens: Tokens, stopwords: StopWords, rules: Sequence[Rule]) -> Phrases:
    context = Context(tokens, stopwords)
    for context.current_rule, rule in enumerate(rules, 1):
        rule.apply(context)
    # A term that the user lists always counts.
    context.is_aside &= ~LISTED.take(tokens.pos)
    columns = context.pos, context.rule, context.is_solid, context.is_aside
    return Phrases(context.terms(), context.spanning, context.names, *columns)
