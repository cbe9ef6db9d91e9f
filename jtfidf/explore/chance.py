"""Whether a group has a term in more documents than chance would give it."""

import numpy as np

from jtfidf.core.arrays import Floats, Ints

FALSE_DISCOVERIES = 0.05


def _exactly(inside: Ints, having: Ints, size: Ints, total: int) -> Floats:
    """The hypergeometric chance that `inside` of the `having` documents are in a group."""
    from scipy.special import gammaln

    def ways(n: Ints | int, k: Ints) -> Floats:
        logarithm: Floats = gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1)
        return logarithm

    return np.exp(ways(size, inside) + ways(total - size, having - inside) - ways(total, having))


def p_values(inside: Ints, having: Ints, size: Ints, total: int) -> Floats:
    """Fisher's exact test, one-sided. It is 1 where a group has no more than its part."""
    # scipy.stats gives the same, but takes a second to import and is slow on many large tables.
    p = np.ones(len(inside))
    cell = (inside * total > having * size).nonzero()[0]
    inside, having, size = inside[cell], having[cell], size[cell]
    p[cell] = step = _exactly(inside, having, size, total)
    while len(cell):
        step = step * (having - inside) * (size - inside)
        step /= (inside + 1) * (total - having - size + inside + 1)
        p[cell] += step
        matters = step > 1e-12 * p[cell]
        cell, step, inside, having, size = (
            values[matters] for values in (cell, step, inside + 1, having, size)
        )
    return p


def highest_p(p: Floats, having: Ints, sizes: Ints) -> float:
    """Benjamini and Hochberg's limit for tests of every term in every group.

    `having` is each term's documents, and `sizes` each group's. As in Tarone's method, a term too
    rare ever to pass is not counted as a test, or small corpora would show nothing.
    """
    (having, terms), (size, groups) = (
        np.unique(values[values > 0], return_counts=True) for values in (having, sizes)
    )
    having, size = (values.ravel() for values in np.meshgrid(having, size))
    lowest = _exactly(np.minimum(having, size), having, size, int(sizes.sum()))
    order = lowest.argsort()
    counted = np.outer(groups, terms).ravel()[order].cumsum()
    # The fewest tests such that no more than so many could pass Bonferroni's limit.
    needed = np.minimum(
        counted, np.floor(FALSE_DISCOVERIES / np.maximum(lowest[order], 1e-300)) + 1
    )
    tests = max(needed.max(initial=0), 1)
    p = np.sort(p)
    passing = (p <= FALSE_DISCOVERIES * np.arange(1, len(p) + 1) / tests).nonzero()[0]
    return float(FALSE_DISCOVERIES * min((passing.max(initial=0) + 1) / tests, 1))
