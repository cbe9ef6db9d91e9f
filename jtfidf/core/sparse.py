"""Idioms for the rows of sparse matrices."""

from typing import TYPE_CHECKING

import numpy as np

from jtfidf.core.arrays import Floats, Ints, offsets, owners, run_bounds

if TYPE_CHECKING:
    from scipy.sparse import csr_array


def summed_rows(matrix: "csr_array", group: Ints) -> "csr_array":
    """A row for each group, with the sum of its members' rows. Group -1 is left out."""
    from scipy.sparse import csr_array

    member = (group >= 0).nonzero()[0]
    shape = group.max(initial=-1) + 1, len(group)
    sums = csr_array((np.ones(len(member)), (group[member], member)), shape=shape) @ matrix
    sums.sort_indices()
    return sums


def scale_rows(values: Floats, row: Ints) -> None:
    """In place, so that the values of each row have length 1."""
    values /= np.sqrt(np.bincount(row, values**2)).astype(values.dtype)[row]


def strongest(matrix: "csr_array", top: int) -> "csr_array":
    """Only the `top` largest of each row. All are positive float32; ties go to the earlier."""
    sizes = np.diff(matrix.indptr)
    if sizes.max(initial=0) <= top:
        return matrix
    row = owners(matrix.indptr)
    packed = row << 32 | matrix.data.view(np.int32)
    least = np.sort(packed)[np.maximum(matrix.indptr[1:] - top, matrix.indptr[:-1]) % len(row)]
    kept = (packed >= least.repeat(sizes)).nonzero()[0]
    excess = np.bincount(row[kept], minlength=len(sizes)) - top
    tied = (packed[kept] == least[row[kept]]).nonzero()[0]
    tied_row = row[kept[tied]]
    bounds = run_bounds(tied_row)
    from_end = bounds[1:].repeat(np.diff(bounds)) - np.arange(len(tied))
    kept = np.delete(kept, tied[from_end <= excess[tied_row]])
    starts = offsets(np.minimum(sizes, top)).astype(matrix.indptr.dtype)
    return type(matrix)((matrix.data[kept], matrix.indices[kept], starts), matrix.shape)
