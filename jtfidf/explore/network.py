"""Which terms occur together."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from jtfidf.core.arrays import Bools, Ints
from jtfidf.core.errors import check_count
from jtfidf.display import plots
from jtfidf.display.table import Table
from jtfidf.explore.finding import uses_of
from jtfidf.index.collection import Collection
from jtfidf.ranking.pooling import NO_KEYS, pooled_keywords

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_CANDIDATES_PER_NODE = 10


@dataclass(frozen=True, slots=True)
class Link:
    term: str
    other: str
    score: float
    """Jaccard's coefficient: the documents with both, over those with either."""
    documents: int


class Network(Table[Link]):
    columns = ("term", "other", "score", "documents")

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        return plots.network([(link.term, link.other, link.score) for link in self], ax)


def network(collection: Collection, chosen: Bools, top: int, links: int) -> Network:
    check_count("top", top)
    check_count("links", links)
    terms = pooled_keywords(collection, chosen, _CANDIDATES_PER_NODE * top, NO_KEYS)
    which, document, _ = uses_of(collection.parts, terms.key, chosen)
    found = islice(_links(terms.term, which, document, top), links)
    return Network([Link(*link) for link in found])


def _links(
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
