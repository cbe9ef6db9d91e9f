"""What marks a group of documents, and what many sources talk about."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from jtfidf.core.arrays import Floats, Ints, best_per_group, owners
from jtfidf.weighting.matrix import CountMatrix

if TYPE_CHECKING:
    from scipy.sparse import csr_array


class Marks(NamedTuple):
    group: Ints
    column: Ints
    score: Floats
    inside: Ints
    outside: Ints
    log_ratio: Floats


def _by_group(matrix: CountMatrix, group: Ints, groups: int, values: Floats) -> "csr_array":
    """Sums of the cells' values with a row for each group. Documents of group -1 are left out."""
    row = group[matrix.document]
    return CountMatrix.of(
        np.maximum(row, 0), np.where(row < 0, -1, matrix.column), values, groups, matrix.characters
    ).counts


def marking_terms(matrix: CountMatrix, group: Ints, groups: int, top: int) -> Marks:
    """The terms that each group uses more than the rest do, by Dunning's log-likelihood ratio."""
    from scipy.special import xlogy

    counts = _by_group(matrix, group, groups, matrix.counts.data)
    row, column, inside = owners(counts.indptr), counts.indices, counts.data
    outside = np.bincount(column, inside)[column] - inside
    size, total = np.bincount(row, inside)[row], inside.sum()
    is_marked = inside * (total - size) > outside * size
    row, column, inside, outside, size = (
        values[is_marked] for values in (row, column, inside, outside, size)
    )
    rest, uses = total - size, inside + outside
    # The four cells of the table of this term or another, in this group or the rest.
    cells = (
        (inside, uses * size),
        (outside, uses * rest),
        (size - inside, (total - uses) * size),
        (rest - outside, (total - uses) * rest),
    )
    score = 2 * np.sum([xlogy(seen, seen * total / margins) for seen, margins in cells], axis=0)
    # Hardie's log ratio, in which a count of 0 is taken as a half.
    log_ratio = np.log2(inside / size / (np.maximum(outside, 0.5) / rest))
    best = best_per_group(row, score, top)
    return Marks(
        row[best],
        column[best],
        score[best],
        inside[best].astype(int),
        outside[best].astype(int),
        log_ratio[best],
    )


def tf_pdf(
    matrix: CountMatrix, period: Ints, channel: Ints, top: int
) -> tuple[Ints, Ints, Floats, Ints]:
    """Bun and Ishizuka's TF-PDF. Returns each period's best columns, scores and channel counts."""
    is_used = (period >= 0) & (channel >= 0)
    channels = channel.max(initial=0) + 1
    pairs, inverse = np.unique((period * channels + channel)[is_used], return_inverse=True)
    group = np.full(len(period), -1)
    group[is_used] = inverse
    uses = _by_group(matrix, group, len(pairs), matrix.counts.data)
    documents = _by_group(matrix, group, len(pairs), np.ones(matrix.counts.nnz)).data
    row = owners(uses.indptr)
    weight = (
        uses.data
        / np.sqrt(np.bincount(row, uses.data**2))[row]
        * np.exp(documents / np.bincount(inverse)[row])
    )
    summed, sources = (
        CountMatrix.of(
            pairs[row] // channels,
            uses.indices,
            values,
            period.max(initial=0) + 1,
            matrix.characters,
        ).counts
        for values in (weight, np.ones_like(weight))
    )
    row = owners(summed.indptr)
    best = best_per_group(row, summed.data, top)
    return row[best], summed.indices[best], summed.data[best], sources.data[best].astype(int)
