"""The keywords of many documents together."""

from typing import NamedTuple

import numpy as np

from jtfidf.core.arrays import Bools, Floats, Keys, owners
from jtfidf.index.collection import Collection
from jtfidf.index.vocabulary import Vocabulary
from jtfidf.ranking.method import Kinds, Method
from jtfidf.ranking.rankings import ranked_parts
from jtfidf.weighting.smoothing import BACKGROUND_IDF

NO_KEYS = np.zeros(0, np.uint64)
SUBJECT_IDF = 7
"""A term that is commoner than this in general Japanese, such as 影響, names no subject."""
# Short texts fill their lists with 影響 and 変化, which would add up to more than any subject.
_INFORMATION = np.minimum(1, BACKGROUND_IDF / SUBJECT_IDF) ** 3


class Terms(NamedTuple):
    """Best first."""

    term: list[str]
    key: Keys
    score: Floats


def pooled_keywords(
    collection: Collection,
    chosen: Bools,
    top: int | None,
    without: Keys = NO_KEYS,
    kinds: Kinds = None,
) -> Terms:
    """Every chosen document has one vote, which it shares among its keywords by their scores."""
    keys, votes, spellings = [np.zeros(0, np.uint64)], [np.zeros(0)], []
    masks = collection.chosen_parts(chosen)
    rankings = ranked_parts(collection, Method.of(kinds=kinds), list(masks))
    for ranking, mask in zip(rankings, masks.values(), strict=True):
        batch, ranked = ranking.part.batch, ranking.best
        document, score = owners(np.array(ranked.bounds)), np.array(ranked.score)
        kept = (mask[document] & ~np.isin(batch.key[ranked.row], without)).nonzero()[0]
        keys.append(batch.key[ranked.row[kept]])
        votes.append(
            (
                score
                / np.bincount(document, score)[document]
                * _INFORMATION[batch.rarity[ranked.row]]
            )[kept]
        )
        spellings += [ranked.term[place] for place in kept.tolist()]
    key = np.concatenate(keys)
    distinct, firsts = np.unique(key, return_index=True)
    vocabulary = Vocabulary.spelt(distinct, [spellings[place] for place in firsts.tolist()])
    column = vocabulary.columns[vocabulary.keys.searchsorted(key)]
    totals = np.bincount(column, np.concatenate(votes)).astype(float)
    best = np.argsort(-totals, kind="stable")[:top]
    key_of_column = np.zeros(len(totals), np.uint64)
    key_of_column[column] = key
    return Terms(
        [vocabulary.terms[place] for place in best.tolist()], key_of_column[best], totals[best]
    )
