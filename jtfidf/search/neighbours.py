"""The documents nearest to one of them, or to a text, by cosine."""

from dataclasses import replace

import numpy as np

from jtfidf.core.arrays import Floats, Ints, locate
from jtfidf.index.batch import Batch, with_starts
from jtfidf.index.collection import Collection
from jtfidf.weighting.matrix import CountMatrix, LatestWeights
from jtfidf.weighting.scheme import Weighting


def cosines_with(collection: Collection, to: int | list[Batch], weighting: Weighting) -> Floats:
    """Each document's. `to` is a document's position, or the analysis of a text from outside."""
    weighting = replace(weighting, norm="l2")
    weights = collection.remembered(cosines_with, lambda: LatestWeights(collection.counts))
    if isinstance(to, int):
        vectors = weights(weighting)
        vector = vectors[[to]]
    else:
        counts, own = _with_inner_terms(collection, to)
        vectors = weights(weighting) if counts is collection.counts else counts.weighted(weighting)
        vector = own.weighted(weighting, counts.statistics)
    cosines: Floats = vectors @ vector.toarray()[0]
    return cosines


def _with_inner_terms(collection: Collection, text: list[Batch]) -> tuple[CountMatrix, CountMatrix]:
    """The counts of the documents and of a text, with a column for 資材 if they have 資材不足."""
    counts, own = collection.counts, collection.vocabulary.count(text)
    # What the limits leave out of the vocabulary stays out.
    if not text or not collection.limits.keep_all:
        return counts, own
    (batch,) = text
    rows = ((batch.whole > 0) & (locate(collection.vocabulary.keys, batch.key) < 0)).nonzero()[0]
    rows = rows[batch.key[rows].argsort()]
    cells = [np.zeros((3, 0), np.int64)]
    for (_, part), first in with_starts(collection.parts):
        found, term = part.rows_by_key(batch.key[rows])
        is_own = part.key[found] == batch.key[rows[term]]
        found, term = found[is_own], term[is_own]
        cells.append(np.stack([part.positions(first, found), term, part.count[found]]))
    document, term, f = np.concatenate(cells, axis=1)
    if not len(term):
        return counts, own
    used, column = np.unique(term, return_inverse=True)
    rows, shown = rows[used], batch.shown[rows[used]]
    lengths = batch.end[shown] - batch.start[shown]
    return (
        _widened(counts, document, column, f, lengths),
        _widened(own, np.zeros_like(rows), np.arange(len(rows)), batch.whole[rows], lengths),
    )


def _widened(matrix: CountMatrix, row: Ints, column: Ints, f: Ints, lengths: Ints) -> CountMatrix:
    """With more columns, for terms of these lengths."""
    return CountMatrix.of(
        np.append(matrix.document, row),
        np.append(matrix.column, column + len(matrix.characters)),
        np.append(matrix.counts.data, f),
        matrix.counts.shape[0],
        np.append(matrix.characters, lengths),
    )
