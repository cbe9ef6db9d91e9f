"""Documents as sparse vectors for themes: their phrases, kanji and pairs of characters.

The pairs stand in for what is no phrase, such as 減った and 高すぎる, and need no second parse.
A kanji links 席 with 自習席.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from jtfidf.analysis.search_terms import character_pairs
from jtfidf.analysis.words import scripts
from jtfidf.analysis.words.normalize import normalize
from jtfidf.analysis.words.pos import Script
from jtfidf.core.arrays import Floats, Ints, Keys, lengths_of, offsets, owners
from jtfidf.core.sparse import scale_rows
from jtfidf.index.batch import with_starts
from jtfidf.index.collection import Collection
from jtfidf.ranking.method import Method
from jtfidf.ranking.rankings import ranked_parts
from jtfidf.reading.records import Record, in_batches
from jtfidf.weighting.smoothing import BACKGROUND_IDF

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_OPENING = 3000
"""Pairs come from this many characters of a document. Phrases come from all of it."""
_PAIR_BITS = 20
_PAIR_WEIGHT = 0.6
"""Of pairs and kanji together, against 1 for phrases."""


class Phrases(NamedTuple):
    """Matrices with a row for each document and a column for each key."""

    keys: Keys
    rarity: Floats
    """The idf of each key in general Japanese."""
    counts: "csr_array"
    is_keyword: "csr_array"
    """1 where it is among the document's keywords."""

    @classmethod
    def of(cls, collection: Collection, positions: Ints) -> "Phrases":
        from scipy.sparse import csr_array

        row_of = np.full(len(collection.records), -1, np.int32)
        row_of[positions] = np.arange(len(positions))
        parts = list(collection.chosen_parts(row_of >= 0))
        rankings = dict(zip(parts, ranked_parts(collection, Method.of(), parts), strict=True))
        pieces = []
        for part, ((_, batch), start) in enumerate(with_starts(collection.parts)):
            rows = row_of[batch.positions(start)]
            is_best = np.zeros(len(rows), bool)
            if part in rankings:
                is_best[rankings[part].best.row] = True
            columns = (rows, batch.key, batch.count, is_best & (batch.free > 0), batch.rarity)
            pieces.append([column[rows >= 0] for column in columns])
        row, key, count, is_best, rarity = map(np.concatenate, zip(*pieces, strict=True))
        keys, column = np.unique(key, return_inverse=True)
        counts, is_keyword = (
            csr_array((values.astype(np.float32), (row, column)), (len(positions), len(keys)))
            for values in (count, is_best)
        )
        idf = np.bincount(column, BACKGROUND_IDF[rarity]) / np.bincount(column)
        return cls(keys, idf, counts, is_keyword)


def profiles(phrases: Phrases, records: Sequence[Record], has_text: bool) -> "csr_array":
    """Rows of length 1, less the columns that only one document has: those link it to nothing."""
    from scipy.sparse import hstack

    halves = [_tf_idf(phrases.counts, phrases.rarity)]
    if has_text:
        halves.append(_PAIR_WEIGHT * _tf_idf(_pair_counts(records), np.ones(1)))
    vectors = unit_length(hstack(halves, format="csr"))
    return vectors[:, np.bincount(vectors.indices, minlength=vectors.shape[1]) > 1]


def unit_length(matrix: "csr_array") -> "csr_array":
    """Scales each row in place."""
    scale_rows(matrix.data, owners(matrix.indptr))
    return matrix


def _tf_idf(counts: "csr_array", factors: Floats) -> "csr_array":
    documents = np.bincount(counts.indices, minlength=counts.shape[1])
    idf = factors * np.log((counts.shape[0] + 1) / np.maximum(documents, 1))
    weights = counts.copy()
    weights.data = (1 + np.log(counts.data)) * idf.astype(np.float32)[counts.indices]
    return unit_length(weights)


def _pair_counts(records: Sequence[Record]) -> "csr_array":
    """A column is a kanji's code or the high bits of a pair's key. Few clash, with no harm."""
    from scipy.sparse import csr_array, vstack

    blocks = []
    for batch in in_batches(records):
        texts = [f"{each.title}\n{each.text[:_OPENING]}\n" for each in batch]
        normal = normalize("".join(texts))
        pairs, keys = character_pairs(normal.codes)
        kanji = (scripts.of_characters(normal.codes) & Script.KANJI).nonzero()[0]
        row = owners(normal.places(offsets(lengths_of(texts))))[np.append(pairs, kanji)]
        column = np.append(keys >> np.uint64(64 - _PAIR_BITS), normal.codes[kanji])
        cells, shape = (
            (row.astype(np.int32), column.astype(np.int32)),
            (len(batch), 1 << _PAIR_BITS),
        )
        blocks.append(csr_array((np.ones(len(row), np.float32), cells), shape))
    return vstack(blocks, format="csr")
