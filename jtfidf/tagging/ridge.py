"""Ridge regression for many targets at once, in memory that grows with the text."""

from typing import TYPE_CHECKING

import numpy as np

from jtfidf.core.arrays import Floats

if TYPE_CHECKING:
    from scipy.sparse import csr_array

PENALTY = 0.5
_STEPS = 8


def dual_weights(vectors: "csr_array", targets: Floats) -> Floats:
    """Solves (X Xᵀ + penalty) A = targets by conjugate gradients. The weights are then Xᵀ A."""
    # SciPy's solvers take one target at a time, which is many times slower.
    solution, residual, direction = np.zeros_like(targets), targets.copy(), targets.copy()
    error = _dots(residual, residual)
    for _ in range(_STEPS):
        moved = vectors @ (vectors.T @ direction) + PENALTY * direction
        step = error / _dots(direction, moved)
        solution += step * direction
        residual -= step * moved
        error, before = _dots(residual, residual), error
        direction = residual + error / before * direction
    return solution


def _dots(left: Floats, right: Floats) -> Floats:
    """Of each column. Never 0, so that a column which is solved stays so."""
    dots: Floats = np.einsum("ij,ij->j", left, right) + 1e-20
    return dots
