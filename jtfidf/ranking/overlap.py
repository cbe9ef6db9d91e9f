"""Keeping variants of one phrase from filling the list."""

import numpy as np

from jtfidf.core.arrays import Floats, Ints
from jtfidf.index.batch import Batch

# After 機械学習, 学習 adds little; after 学習, 機械学習 still adds something.
_PART_OF_BETTER, _HOLDS_BETTER = 0.45, 0.7


def overlap(batch: Batch, score: Floats) -> tuple[Floats, Ints, Ints]:
    """Each row's factor, and the pairs of a discounted row and the better one that it overlaps.

    Of a phrase and one inside it, the lower is discounted. It is dropped if the inner one occurs
    nowhere else: 地球温暖化 and 温暖化 then say the same. A dropped row discounts no other.
    """
    inner, outer = batch.inner.astype(np.intp), batch.outer.astype(np.intp)
    outer_wins = score[outer] >= score[inner]
    better, worse = np.where(outer_wins, outer, inner), np.where(outer_wins, inner, outer)
    same = (batch.count[inner] <= batch.count[outer]) & (batch.whole[inner] == 0)
    dropping, dropped = better[same], worse[same]
    is_listed = np.ones(len(score), bool)
    # Each round settles one more link of a chain of ever better rows.
    while True:
        settled = np.ones(len(score), bool)
        settled[dropped[is_listed[dropping]]] = False
        if (settled == is_listed).all():
            break
        is_listed = settled
    counts = is_listed[better] & (same | is_listed[worse])
    factor = np.ones(len(score))
    factor[worse[counts & ~outer_wins]] = _HOLDS_BETTER
    factor[worse[counts & outer_wins]] = _PART_OF_BETTER
    return factor * is_listed, worse[counts], better[counts]
