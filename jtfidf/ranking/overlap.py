"""Keeping variants of one phrase from filling the list."""

import numpy as np

from jtfidf.analysis.names.kinds import Kind
from jtfidf.core.arrays import Floats, Ints
from jtfidf.index.batch import Batch
from jtfidf.ranking.signals import ONLY_A_NAME

# After 機械学習, 学習 adds little; after 学習, 機械学習 still adds something.
_PART_OF_BETTER, _HOLDS_BETTER = 0.3, 0.45
_HIDDEN_NAME = 0.05
_LONGEST_CHAIN = 20


def overlap(batch: Batch, score: Floats) -> tuple[Floats, Ints, Ints]:
    """Each row's factor, and the pairs of a discounted row and the better one that it overlaps.

    Of a phrase and one inside it, the lower is discounted. It is dropped if the inner one occurs
    nowhere else: 地球温暖化 and 温暖化 then say the same. A dropped row discounts no other.
    """
    inner, outer = batch.inner.astype(np.intp), batch.outer.astype(np.intp)
    is_name = batch.kind[outer] != Kind.TERM
    same = (batch.count[inner] <= batch.count[outer]) & (batch.whole[inner] == 0)
    # A piece of a name never takes its place: 関西万博 for 大阪・関西万博.
    # But 熊本県 may stand for the address 熊本県菊陽町.
    is_piece = same & is_name & (batch.kind[outer] != Kind.PLACE)
    outer_wins = is_piece | (score[outer] >= score[inner])
    better, worse = np.where(outer_wins, outer, inner), np.where(outer_wins, inner, outer)
    # A name that occurs only in ソニー製品 is still one of the text's names, and so is each part
    # of an address.
    is_named = (batch.kind != Kind.TERM) | (batch.signal("in_dictionary") == ONLY_A_NAME)
    is_hidden_name = same & is_named[worse] & ~is_piece
    same &= ~is_hidden_name
    dropping, dropped = better[same], worse[same]
    is_listed = is_said = batch.asides < batch.count
    # Each round settles one more link of a chain of ever better rows.
    for _ in range(_LONGEST_CHAIN):
        settled = is_said.copy()
        settled[dropped[is_listed[dropping]]] = False
        if (settled == is_listed).all():
            break
        is_listed = settled
    counts = is_listed[better] & (same | is_listed[worse])
    factor = np.ones(len(score))
    factor[worse[counts & ~outer_wins]] = _HOLDS_BETTER
    factor[worse[counts & outer_wins]] = _PART_OF_BETTER
    factor[worse[counts & is_hidden_name]] = _HIDDEN_NAME
    return factor * is_listed, worse[counts], better[counts]
