"""Every run of several tokens that spells a known phrase."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis.words.known import Fact, facts_of
from jtfidf.analysis.words.pos import PARTICLES, Pos, any_of
from jtfidf.analysis.words.tokens import Spans, Tokens

LONGEST = 12
"""In tokens, of a known phrase or a name."""

_NEVER_FIRST = PARTICLES | any_of(Pos.DO, Pos.COPULA, Pos.DOT, Pos.COMMA, Pos.PERIOD, Pos.LINE_END)


class Matches(NamedTuple):
    spans: Spans
    facts: NDArray[np.uint16]


def known_phrases(tokens: Tokens) -> Matches:
    """Walk from every start at once, a token at a time, while some entry starts so."""
    continues = tokens.words.facts.take(tokens.word) & Fact.CONTINUES > 0
    first = (continues & ~_NEVER_FIRST.take(tokens.pos)).nonzero()[0]
    firsts, afters, found = [], [], []
    for size in range(2, LONGEST + 1):
        facts = facts_of(tokens.folded_keys.of(first, first + size))
        firsts.append(first)
        afters.append(first + size)
        found.append(facts)
        if not len(first := first[facts & Fact.CONTINUES > 0]):
            break
    spans, facts = Spans(np.concatenate(firsts), np.concatenate(afters)), np.concatenate(found)
    # A key ignores ・, so ドン・ has the key of ドン.
    kept = ((facts & Fact.ENTRY > 0) & (tokens.pos[spans.after - 1] != Pos.DOT)).nonzero()[0]
    return Matches(spans.where(kept), facts[kept])
