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
        cell, step = cell[matters], step[matters]
        inside, having, size = inside[matters] + 1, having[matters], size[matters]
    return p


def lowest_p(having: Ints, size: Ints, total: int) -> Floats:
    """What a term would get if the group had as many of its documents as it can."""
    return _exactly(np.minimum(having, size), having, size, total)


def count_tests(having: Ints, sizes: Ints) -> int:
    """Of every term in every group, from each term's documents and each group's.

    As in Tarone's method, a term too rare ever to pass is no test, or small corpora would show
    nothing. This is the least n such that at most n could reach `FALSE_DISCOVERIES / n`.
    """
    (having, terms), (size, groups) = (
        np.unique(values[values > 0], return_counts=True) for values in (having, sizes)
    )
    having, size = (values.ravel() for values in np.meshgrid(having, size))
    lowest = np.maximum(lowest_p(having, size, int(sizes.sum())), 1e-300)
    order = lowest.argsort()
    counted = np.outer(groups, terms).ravel()[order].cumsum()
    return int(np.minimum(counted, FALSE_DISCOVERIES // lowest[order] + 1).max(initial=1))


def highest_p(p: Floats, tests: int) -> float:
    """Benjamini and Hochberg's limit. Tests that are not among `p` have failed."""
    ranks = np.arange(1, len(p) + 1)
    passing = ranks[np.sort(p) <= FALSE_DISCOVERIES * ranks / tests]
    return float(FALSE_DISCOVERIES * passing.max(initial=1) / tests)
