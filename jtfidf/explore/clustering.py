"""The arithmetic of themes: rows of a sparse matrix to groups. It knows nothing of text.

Rows are placed in two ways. Latent semantic analysis (LSA) finds the broad directions, and the
graph of nearest neighbours finds tight groups, however small. k-means sees both.
"""

import math
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

import numpy as np

from jtfidf.core.arrays import Floats, Ints
from jtfidf.core.sparse import strongest

if TYPE_CHECKING:
    from scipy.sparse import csr_array

MOST_GROUPS = 15
"""Where no number is given: more would not fit on a slide."""
_NEIGHBOURS, _LEADING_CELLS = 15, 600
_ROWS_AT_ONCE = 256
_STARTS, _STARTS_IN_A_TRIAL = 10, 2
_MOST_STEPS, _TEXT_PASSES, _GRAPH_PASSES = 25, 6, 50
_NEARLY_BEST = 0.98


def one_blas_thread() -> AbstractContextManager[object]:
    """Threads gain nothing on these thin matrices, and on a busy machine wait for each other."""
    from threadpoolctl import threadpool_limits

    limits: AbstractContextManager[object] = threadpool_limits(1, "blas")
    return limits


def clusters(vectors: "csr_array", rows: Ints, groups: int | None) -> Ints:
    """A group for each of `rows`, which may name a vector many times.

    Copies weigh in k-means but not in the graph, where they would be each other's only neighbours.
    """
    count = vectors.shape[0]
    if count < 3 or groups == 1:
        return np.minimum(rows, (groups or 1) - 1)
    most = min(groups or max(2, min(MOST_GROUPS, math.isqrt(count))), count)
    latent = _leading_directions(vectors, 2 * most, passes=_TEXT_PASSES)
    graph = _neighbours(vectors, min(_NEIGHBOURS, math.isqrt(count)))
    spectral = _spectral(graph, most + 1)

    def split(number: int, starts: int) -> Ints:
        both = [unit_rows(latent[:, : 2 * number]), unit_rows(spectral[:, : number + 1])]
        return k_means(unit_rows(np.hstack(both))[rows], number, starts)

    if groups is not None:
        return split(most, _STARTS)
    firsts = np.unique(rows, return_index=True)[1]
    numbers = range(2, most + 1)
    fits = np.array([modularity(graph, split(n, _STARTS_IN_A_TRIAL)[firsts]) for n in numbers])
    # The fewest groups that do nearly as well as any.
    return split(numbers[(fits >= _NEARLY_BEST * fits.max()).argmax()], _STARTS)


def unit_rows(points: Floats) -> Floats:
    unit: Floats = points / np.maximum(np.linalg.norm(points, axis=1, keepdims=True), 1e-6)
    return unit


def sums_by_group(points: "Floats | csr_array", group: Ints) -> Floats:
    """A row for each group. Group -1 is left out."""
    members = (group[:, None] == np.arange(group.max() + 1)).astype(np.float32)
    sums: Floats = (points.T @ members).T
    return sums


def _leading_directions(
    matrix: "csr_array", dimensions: int, passes: int, steady: int = 1
) -> Floats:
    """U·Σ of a truncated SVD, by the randomized method of Halko, Martinsson and Tropp (2011).

    Where the singular values are close, the basis stays `steady` for several passes without a QR.
    """
    count = matrix.shape[0]
    basis = np.random.default_rng(0).standard_normal((count, min(dimensions + 10, count)), "f")
    for left in reversed(range(passes)):
        basis = matrix @ (matrix.T @ basis)
        if left % steady == 0:
            basis = np.linalg.qr(basis)[0]
    projected = matrix.T @ basis
    squares, rotation = np.linalg.eigh(projected.T @ projected)
    directions: Floats = (basis @ rotation * np.sqrt(np.abs(squares)))[:, ::-1][:, :dimensions]
    return directions


def _neighbours(vectors: "csr_array", each: int) -> "csr_array":
    """A symmetric graph that links every point to its nearest, weighted by their cosine."""
    from scipy.sparse import csr_array

    # A long document is compared by its heaviest cells, so it costs little more than a short one.
    points = strongest(vectors, _LEADING_CELLS)
    count, by_column, nearest, weights = points.shape[0], points.T.tocsr(), [], []
    for start in range(0, count, _ROWS_AT_ONCE):
        cosines = (points[start : start + _ROWS_AT_ONCE] @ by_column).toarray()
        np.fill_diagonal(cosines[:, start:], -1)
        nearest.append(cosines.argpartition(-each)[:, -each:].copy())
        weights.append(np.take_along_axis(cosines, nearest[-1], 1).clip(1e-4))
    cells = np.concatenate(weights, None), np.concatenate(nearest, None)
    graph = csr_array((*cells, np.arange(count + 1) * each), shape=(count, count))
    return graph + graph.T


def _spectral(graph: "csr_array", dimensions: int) -> Floats:
    """The leading eigenvectors of the normalized graph."""
    from scipy.sparse import diags_array, eye_array

    degree = graph.sum(axis=1)
    # A little is added to each degree, or a few stray points would take a direction to themselves.
    scale = diags_array(1 / np.sqrt(degree + 0.2 * degree.mean()))
    # With 1 added no eigenvalue is negative, so the singular vectors are the eigenvectors.
    shifted = scale @ graph @ scale + eye_array(len(degree), dtype=np.float32)
    return unit_rows(_leading_directions(shifted.tocsr(), dimensions, _GRAPH_PASSES, steady=5).T).T


def modularity(graph: "csr_array", group: Ints) -> float:
    """The share of the links that lie within groups, less what chance would give (Newman)."""
    links = graph.tocoo()
    share = links.data / links.data.sum()
    within = share[group[links.row] == group[links.col]].sum()
    return float(within - (np.bincount(group[links.row], share) ** 2).sum())


def k_means(points: Floats, groups: int, starts: int) -> Ints:
    """By cosine, for points of length 1: the best of several seeded starts."""
    random = np.random.default_rng(0)
    tries = [_settled(points, _far_apart(points, groups, random)) for _ in range(starts)]
    return max(tries, key=lambda each: each[0])[1]


def _far_apart(points: Floats, groups: int, random: "np.random.Generator") -> Floats:
    """Greedy k-means++: each centre is the best of a few points that are far from the others."""
    centres = [random.integers(len(points))]
    distance = (1 - points @ points[centres[0]]).clip(1e-9).astype(float)
    while len(centres) < groups:
        drawn = random.choice(len(points), 4, p=distance / distance.sum())
        after = np.minimum(distance, (1 - points[drawn] @ points.T).clip(1e-9))
        best = after.sum(axis=1).argmin()
        centres.append(drawn[best])
        distance = after[best]
    return points[centres]


def _settled(points: Floats, centres: Floats) -> tuple[float, Ints]:
    """The sum of the points' cosines with their centres, and their groups."""
    group = np.full(len(points), -1)
    for _ in range(_MOST_STEPS):
        before, group = group, (points @ centres.T).argmax(axis=1)
        sums = sums_by_group(points, group)
        centres = unit_rows(sums)
        if (group != before).mean() < 0.002:
            break
    return float(np.linalg.norm(sums, axis=1).sum()), group
