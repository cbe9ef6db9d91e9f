"""The keywords of a corpus, or of a part of it."""

from dataclasses import dataclass

import numpy as np

from jtfidf.core.arrays import Bools
from jtfidf.core.errors import check_count
from jtfidf.explore.finding import Finder, uses_of
from jtfidf.explore.tables import TermTable
from jtfidf.index.collection import Collection
from jtfidf.ranking.method import Kinds
from jtfidf.ranking.pooling import NO_KEYS, pooled_keywords


@dataclass(frozen=True, slots=True)
class TopTerm:
    term: str
    score: float
    count: int
    documents: int
    """How many of the chosen documents have it."""


class TopTerms(TermTable[TopTerm]):
    columns = ("term", "score", "count", "documents")


def top_terms(
    collection: Collection, chosen: Bools, top: int, containing: str | None, kinds: Kinds
) -> TopTerms:
    check_count("top", top)
    own_keys = NO_KEYS
    if containing is not None:
        chosen = Finder(collection).having(containing, chosen)
        own_keys = collection.source.keys_of(containing)
    terms = pooled_keywords(collection, chosen, top, own_keys, kinds)
    which, _, count = uses_of(collection.parts, terms.key, chosen)
    uses, documents = (
        np.bincount(which, values, len(terms.key)).astype(int).tolist() for values in (count, None)
    )
    return TopTerms(list(map(TopTerm, terms.term, terms.score.tolist(), uses, documents)))
