"""Which terms occur together."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress, islice
from typing import TYPE_CHECKING

import numpy as np

from jtfidf.core.arrays import Bools
from jtfidf.core.errors import check_count
from jtfidf.display import plots
from jtfidf.display.table import Table
from jtfidf.explore.finding import Finder, documents_having
from jtfidf.explore.top_terms import narrowed
from jtfidf.index.collection import Collection
from jtfidf.index.uses import uses_of
from jtfidf.ranking.method import Kinds
from jtfidf.ranking.pooling import pooled_keywords

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from scipy.sparse import csr_array

_CANDIDATES_PER_NODE = 10


@dataclass(frozen=True, slots=True)
class Link:
    term: str
    other: str
    score: float
    """Jaccard's coefficient: the documents with both, over those with either."""
    documents: int
    """How many have both."""


class Network(Table[Link]):
    columns = ("term", "other", "score", "documents")

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        return plots.network([(link.term, link.other, link.score) for link in self], ax)


def network(
    collection: Collection,
    chosen: Bools,
    top: int,
    links: int,
    containing: str | None = None,
    kinds: Kinds = None,
) -> Network:
    check_count("top", top)
    check_count("links", links)
    chosen, own_keys = narrowed(collection, chosen, containing)
    pooled = pooled_keywords(collection, chosen, _CANDIDATES_PER_NODE * top, own_keys, kinds)
    which, document, _ = uses_of(collection.parts, pooled.key, chosen)
    # Any two terms of one document alone would be a perfect pair.
    recurs = np.bincount(which, minlength=len(pooled.key)) >= min(2, len(np.unique(document)))
    terms = list(compress(pooled.term, recurs))
    finder = Finder(collection)
    nodes = [terms[place] for place in islice(finder.distinct(terms, containing), top)]
    found = (
        link
        for link in _links(nodes, documents_having(collection, nodes, chosen).sign())
        # 金利 goes with 政策金利 for no better reason than being part of it.
        if not finder.is_part(link.term, link.other) and not finder.is_part(link.other, link.term)
    )
    return Network(list(islice(found, links)))


def _links(terms: list[str], uses: "csr_array") -> Iterator[Link]:
    """Pairs of terms, by Jaccard's coefficient of their documents."""
    both = (uses @ uses.T).toarray()
    one, other = np.triu(both, 1).nonzero()
    shared = both[one, other]
    jaccard = shared / (both[one, one] + both[other, other] - shared)
    for pair in np.argsort(-jaccard, kind="stable"):
        yield Link(terms[one[pair]], terms[other[pair]], float(jaccard[pair]), int(shared[pair]))
