"""Questions about many documents at once: their keywords, and which occur together."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from jtfidf.core.arrays import Bools, Floats, Ints, Keys, locate, owners
from jtfidf.index.batch import Batch
from jtfidf.index.vocabulary import Part, Vocabulary
from jtfidf.ranking.method import Ranked
from jtfidf.weighting.smoothing import BACKGROUND_IDF

# Short texts fill their lists with 影響 and 変化, which would add up to more than any subject.
_INFORMATION = np.minimum(1, BACKGROUND_IDF / 7) ** 3


class Terms(NamedTuple):
    """Best first."""

    term: list[str]
    key: Keys
    score: Floats


def with_starts(parts: Sequence[Part]) -> Iterator[tuple[Part, int]]:
    """Each part, and the position of its first document."""
    start = 0
    for part in parts:
        yield part, start
        start += len(part.records)


def pooled_keywords(
    rankings: Iterable[tuple[Batch, Ranked, Bools]], top: int | None, without: Keys
) -> Terms:
    """Every chosen document has one vote, which it shares among its keywords by their scores."""
    keys, votes, spellings = [np.zeros(0, np.uint64)], [np.zeros(0)], []
    for batch, ranked, chosen in rankings:
        document, score = owners(np.array(ranked.bounds)), np.array(ranked.score)
        kept = (chosen[document] & ~np.isin(batch.key[ranked.row], without)).nonzero()[0]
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
    vocabulary = Vocabulary.spelt(key, spellings)
    column = vocabulary.columns[vocabulary.keys.searchsorted(key)]
    totals = np.bincount(column, np.concatenate(votes)).astype(float)
    best = np.argsort(-totals, kind="stable")[:top]
    key_of_column = np.zeros(len(totals), np.uint64)
    key_of_column[column] = key
    return Terms(
        [vocabulary.terms[place] for place in best.tolist()], key_of_column[best], totals[best]
    )


def uses_of(parts: Sequence[Part], keys: Keys, chosen: Bools) -> tuple[Ints, Ints, Ints]:
    """For every use of one of these keys by a chosen document: which key, the document, a count."""
    order = keys.argsort()
    uses = [np.zeros((3, 0), np.int64)]
    for (_, batch), start in with_starts(parts):
        rows = batch.rows_of(keys)
        document = batch.document[rows].astype(np.int64) + start
        uses.append(
            np.stack([order[locate(keys[order], batch.key[rows])], document, batch.count[rows]])[
                :, chosen[document]
            ]
        )
    which, document, count = np.concatenate(uses, axis=1)
    return which, document, count


def links(
    terms: list[str], which: Ints, document: Ints, top: int
) -> Iterator[tuple[str, str, float, int]]:
    """Pairs among the first `top` terms that recur, by Jaccard's coefficient of their documents."""
    from scipy.sparse import csr_array

    # Any two terms of one document alone would be a perfect pair.
    least = min(2, len(np.unique(document)))
    nodes = (np.bincount(which, minlength=len(terms)) >= least).nonzero()[0][:top]
    shape = (len(terms), document.max(initial=0) + 1)
    uses = csr_array((np.ones(len(which)), (which, document)), shape=shape)[nodes]
    both = (uses @ uses.T).toarray()
    one, other = np.triu(both, 1).nonzero()
    shared = both[one, other]
    jaccard = shared / (both[one, one] + both[other, other] - shared)
    for pair in np.argsort(-jaccard, kind="stable"):
        first, second = terms[nodes[one[pair]]], terms[nodes[other[pair]]]
        # 金利 goes with 政策金利 for no better reason than being part of it.
        if first not in second and second not in first:
            yield first, second, float(jaccard[pair]), int(shared[pair])
