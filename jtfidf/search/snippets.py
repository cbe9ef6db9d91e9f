"""The stretch of a document that best shows why a query found it."""

import numpy as np

from jtfidf.analysis.words.sentences import split_sentences
from jtfidf.core.arrays import Floats, Ints, Keys

WIDTH = 100
_LEAD = 25


def snippet(text: str, starts: Ints, keys: Keys, weights: Floats) -> str:
    """The sentence with the weightiest matches, cut down around the best of them."""
    spans = split_sentences(text)
    if not spans:
        return ""
    start, end = spans[0]
    focus = start
    if len(starts):
        sentence = np.array(spans)[:, 0].searchsorted(starts, side="right") - 1
        _, distinct = np.unique(keys + sentence.astype(np.uint64), return_index=True)
        best = np.bincount(sentence[distinct], weights[distinct]).argmax()
        start, end = spans[best]
        focus = int(starts[np.where(sentence == best, weights, -1).argmax()])
    left = max(start, min(focus - _LEAD, end - WIDTH))
    right = min(end, left + WIDTH)
    return "…" * (left > start) + " ".join(text[left:right].split()) + "…" * (right < end)
