"""Finding names with a linear model over spans of tokens.

Two cheap gates say where a name may open and close. Each span between them then gets a score for
each kind, against 0 for no name. Weights are integers, so no batch or machine changes a result.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis.names import features
from jtfidf.analysis.names.features import GATE_OFFSETS, INSIDE, PLACES
from jtfidf.analysis.names.kinds import KINDS
from jtfidf.analysis.names.matching import Matches
from jtfidf.analysis.words.lexicon import Words
from jtfidf.analysis.words.tokens import Spans, Tokens
from jtfidf.core.arrays import Bools, Ints, key_order, locate, run_bounds, sizes_of
from jtfidf.core.locks import fork_safe_lock
from jtfidf.data import loader

UNIT = 32
"""A weight of this much is one natural logarithm of the odds."""
NAME_KINDS = len(KINDS) - 1
GATE = -4.0
"""A token may open or close a name if the logarithm of its odds is above this."""

_LEAST_ODDS = 0.35
"""Of all kinds together. Below even, since spans that overlap share their chance."""
_HIGHEST_SCORE = 12
_ODDS = np.exp(np.arange(-_HIGHEST_SCORE * UNIT, _HIGHEST_SCORE * UNIT) / UNIT)
_FAINT_SCORE = -4
"""Below this a span has no say in what its document's others of that spelling are."""
_AT_ONCE = 2048
"""Spans or words: their features then stay in the processor's cache."""
_GROWING = fork_safe_lock()


class Names(NamedTuple):
    """In order, and not overlapping."""

    spans: Spans
    kind: NDArray[np.uint8]

    def where(self, kept: Bools | Ints) -> "Names":
        return Names(self.spans.where(kept), self.kind[kept])

    def at(self, spans: Spans) -> Ints:
        """For each span, the name that is exactly it, or -1."""
        return locate(*(each.first << 32 | each.after for each in (self.spans, spans)))

    def overlaid(self, spans: Spans, kind: NDArray[np.uint8] | int) -> "Names":
        """With these too, which are in order and apart. One that was a name keeps its kind."""
        is_new = self.at(spans) < 0
        if not is_new.any():
            return self
        spans, own = spans.where(is_new), self.spans
        is_kept = spans.first.searchsorted(own.after) == spans.after.searchsorted(
            own.first, side="right"
        )
        kinds = np.full(len(is_new), kind, np.uint8)[is_new]
        both = Names(Spans.joined(own.where(is_kept), spans), np.append(self.kind[is_kept], kinds))
        return both.where(both.spans.first.argsort())


@dataclass(frozen=True)
class _WordWeights:
    """The summed weights of each word's own features. They grow with the lexicon."""

    known: int
    by_place: NDArray[np.int16]
    """(words, PLACES, kinds)"""
    gates: NDArray[np.int16]
    """(GATE_OFFSETS, words, open and close)"""
    may_be_in: Bools


def find_names(tokens: Tokens, matches: Matches) -> Names:
    weights = _weights_of(tokens)
    gates = np.zeros((len(tokens.word), 2), np.int16)
    padded = np.concatenate([[0], tokens.word, [0]])
    for table, offset in zip(weights.gates, GATE_OFFSETS, strict=True):
        gates += table.take(padded[1 + offset :][: len(gates)], axis=0)
    opens, closes = (gates > GATE * UNIT).T
    proposed = features.proposals(
        tokens, weights.may_be_in.take(tokens.word), opens, closes, matches
    )
    if not len(proposed.facts):
        return Names(proposed.spans, np.zeros(0, np.uint8))
    around = features.Surroundings.of(tokens, matches)
    parts = [
        _possible(tokens, proposed.where(slice(start, start + _AT_ONCE)), around, weights)
        for start in range(0, len(proposed.facts), _AT_ONCE)
    ]
    spans = Spans.joined(*(spans for spans, _ in parts))
    scores = _agreed(tokens, spans, np.concatenate([scores for _, scores in parts]))
    best = _ODDS.take(scores + _HIGHEST_SCORE * UNIT, mode="clip").sum(axis=1)
    kind = (scores.argmax(axis=1) + 1).astype(np.uint8)
    chosen = (best > _LEAST_ODDS).nonzero()[0]
    chosen = chosen[spans.where(chosen).best_apart(best[chosen], len(tokens.word))]
    return Names(spans.where(chosen), kind[chosen])


def _possible(
    tokens: Tokens,
    proposed: features.Proposals,
    around: features.Surroundings,
    weights: _WordWeights,
) -> tuple[Spans, NDArray[np.int32]]:
    """The spans that are not plainly no name, and their scores."""
    scores = _word_scores(tokens, proposed.spans, weights.by_place)
    places = features.span_features(tokens, proposed, around)
    scores += loader.array("name_spans").take(places, axis=0).sum(axis=0, dtype=np.int32)
    possible = (scores.max(axis=1) > _FAINT_SCORE * UNIT).nonzero()[0]
    return proposed.spans.where(possible), scores[possible]


def _word_scores(tokens: Tokens, spans: Spans, by_place: NDArray[np.int16]) -> NDArray[np.int32]:
    table, size = by_place.reshape(-1, NAME_KINDS), spans.after - spans.first
    word = tokens.word[features.places_around(tokens, spans)] * PLACES
    word += np.arange(len(word))[:, None]
    scores: NDArray[np.int32] = table.take(word, axis=0).sum(axis=0, dtype=np.int32)
    inside = table.take(tokens.word[spans.tokens()] * PLACES + INSIDE, axis=0)
    scores += np.add.reduceat(inside, size.cumsum() - size, dtype=np.int32)
    return scores


def _agreed(tokens: Tokens, spans: Spans, scores: NDArray[np.int32]) -> NDArray[np.int32]:
    """What one mention shows (森保監督) holds for the document's others (森保は)."""
    keys = tokens.folded_keys.of(*spans)
    order = key_order(keys)
    bounds = run_bounds(keys[order], tokens.document[spans.first[order]])
    if not len(order):
        return scores
    sizes, own = sizes_of(bounds), scores[order]
    mean = np.add.reduceat(own, bounds[:-1]) // sizes[:, None]
    highest = np.maximum.reduceat(own, bounds[:-1])
    scores[order] = (own + (mean + highest).repeat(sizes, axis=0)) // 3
    return scores


def _weights_of(tokens: Tokens) -> _WordWeights:
    needed = int(tokens.word.max()) + 1
    with _GROWING:
        old: _WordWeights | None = tokens.memo.get(_WordWeights)
        if old is not None and needed <= old.known:
            return old
        weights = _with_room(old, needed)
        for start in range(old.known if old else 0, needed, _AT_ONCE):
            _add_words(weights, tokens.words, slice(start, min(start + _AT_ONCE, needed)))
        tokens.memo[_WordWeights] = weights
        return weights


def _add_words(weights: _WordWeights, words: Words, new: slice) -> None:
    rows = loader.key_set("name_features").find(features.word_features(words, new))
    # The last row, which -1 takes, is zeros.
    summed = loader.array("name_words").take(rows, axis=0).sum(axis=0, dtype=np.int16)
    by_place, gates = summed[:, : PLACES * NAME_KINDS], summed[:, PLACES * NAME_KINDS :]
    weights.by_place[new] = by_place.reshape(-1, PLACES, NAME_KINDS)
    weights.gates[:, new] = gates.reshape(-1, len(GATE_OFFSETS), 2).swapaxes(0, 1)
    weights.may_be_in[new] = features.may_be_in_a_name(words, new)


def _with_room(old: _WordWeights | None, needed: int) -> _WordWeights:
    if old is not None and needed <= len(old.may_be_in):
        return _WordWeights(needed, old.by_place, old.gates, old.may_be_in)
    room = 2 * needed
    by_place, gates = (
        np.zeros((room, PLACES, NAME_KINDS), np.int16),
        np.zeros((len(GATE_OFFSETS), room, 2), np.int16),
    )
    may_be_in = np.zeros(room, bool)
    if old is not None:
        done = slice(old.known)
        by_place[done], gates[:, done], may_be_in[done] = (
            old.by_place[done],
            old.gates[:, done],
            old.may_be_in[done],
        )
    return _WordWeights(needed, by_place, gates, may_be_in)
