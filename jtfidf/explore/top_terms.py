"""The keywords of a corpus, or of a part of it."""

from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Literal, TypeAlias, get_args

import numpy as np

from jtfidf.core.arrays import Bools, Keys, locate
from jtfidf.core.errors import check_choice, check_count
from jtfidf.core.regex import regex
from jtfidf.display import plots
from jtfidf.explore.finding import Finder, documents_having
from jtfidf.explore.groups import answered
from jtfidf.explore.tables import TermTable
from jtfidf.index.batch import with_starts
from jtfidf.index.collection import Collection
from jtfidf.ranking.method import Kinds, Method
from jtfidf.ranking.pooling import NO_KEYS, pooled_keywords

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Rank: TypeAlias = Literal["keywords", "frequency"]

_SPARE = 2
"""Some candidates turn out to be aliases of others."""
_NEARLY_ALL = 0.9
_SLIGHT = regex("[ぁ-ん]+|.")
# ともに, もったいない, おかげで: MeCab finds a noun in these set phrases, and a reader none.
_IN_SET_PHRASES = frozenset(("とも", "もったい", "しかた", "おかげ", "せい", "もと", "お気"))
_SELDOM = 0.2
_SHORTLIST = 30
"""The index lacks the 客 of 観光客, so more terms are counted in full than are shown."""


@dataclass(frozen=True, slots=True)
class TopTerm:
    term: str
    score: float
    count: int
    documents: int
    """How many of the chosen documents have it."""


class TopTerms(TermTable[TopTerm]):
    columns = ("term", "score", "count", "documents")


class CommonTerms(TopTerms):
    """Ranked by frequency: the score is the share of documents."""

    def plot(self, kind: str = "bars", ax: "Axes | None" = None) -> "Axes":
        return plots.scores([(item.term, item.documents) for item in self], kind, ax, "documents")


def top_terms(
    collection: Collection,
    chosen: Bools,
    top: int,
    containing: str | None,
    kinds: Kinds,
    rank: Rank = "keywords",
) -> TopTerms:
    check_count("top", top)
    check_choice("rank", rank, get_args(Rank))
    chosen, own_keys = narrowed(collection, chosen, containing)
    finder = Finder(collection)
    if rank == "keywords":
        pooled = pooled_keywords(collection, chosen, _SPARE * top, own_keys, kinds)
        places = list(islice(finder.distinct(pooled.term, containing), top))
        terms = [pooled.term[place] for place in places]
        counts = _counts(collection, terms, chosen)
        return TopTerms(list(map(TopTerm, terms, pooled.score[places].tolist(), *counts)))
    indexed = _commonest(collection, chosen, _SPARE * top + _SHORTLIST, own_keys, kinds)
    terms = list(indexed)
    terms = [terms[place] for place in finder.distinct(terms, containing)]
    size = int((chosen & answered(collection)).sum())
    found = [
        TopTerm(term, documents / max(size, 1), count, documents)
        for term, count, documents in zip(terms, *_counts(collection, terms, chosen), strict=True)
    ]
    if collection.source.analyzer:
        found = [term for term in found if not _is_seldom_a_term(term, indexed[term.term])]
    found.sort(key=lambda term: -term.documents)
    whole = (term for term in found if not _is_fragment(term, found, finder))
    return CommonTerms(list(islice(whole, top)))


def _counts(collection: Collection, terms: list[str], chosen: Bools) -> tuple[list[int], list[int]]:
    """Of each term's uses, and of its documents."""
    uses = documents_having(collection, terms, chosen)
    return uses.sum(axis=1).tolist(), np.diff(uses.indptr).tolist()


def _is_seldom_a_term(term: TopTerm, indexed: int) -> bool:
    """量 is mostly the end of 販売量 or 受注量."""
    if term.term in _IN_SET_PHRASES:
        return True
    return bool(_SLIGHT.fullmatch(term.term)) and indexed < _SELDOM * term.documents


def _is_fragment(term: TopTerm, others: list[TopTerm], finder: Finder) -> bool:
    """新型 says nothing beside 新型コロナウイルス, if it is nearly always part of that."""
    return any(
        other.count >= _NEARLY_ALL * term.count and finder.is_part(term.term, other.term)
        for other in others
    )


def narrowed(collection: Collection, chosen: Bools, containing: str | None) -> tuple[Bools, Keys]:
    """The chosen documents that have this term, and its keys."""
    if containing is None:
        return chosen, NO_KEYS
    return Finder(collection).having(containing, chosen), collection.source.keys_of(containing)


def _commonest(
    collection: Collection, chosen: Bools, top: int, without: Keys, kinds: Kinds
) -> dict[str, int]:
    """The terms that the index has in most documents, and in how many. Some have each alone."""
    wanted = Method.of(kinds=kinds).kinds
    vocabulary = collection.vocabulary
    documents, alone, of_kind = np.zeros((3, len(vocabulary.terms)), np.int64)
    for (_, batch), first in with_starts(collection.parts):
        place = locate(vocabulary.keys, batch.key)
        rows = chosen[batch.positions(first)] & (place >= 0)
        rows &= ~np.isin(batch.key, without)
        column = vocabulary.columns[place[rows]]
        is_alone = batch.whole[rows] > 0
        np.add.at(documents, column, 1)
        np.add.at(alone, column[is_alone], 1)
        np.add.at(of_kind, column[is_alone & np.isin(batch.kind[rows], list(wanted or ()))], 1)
    documents *= (2 * of_kind > alone) if wanted else (alone > 0)
    order = np.argsort(-documents, kind="stable")[: np.count_nonzero(documents)]
    terms = [(vocabulary.terms[column], int(documents[column])) for column in order.tolist()]
    # It undercounts words of one character most, since they are never inner phrases.
    return dict(terms[:top] + [each for each in terms[top:] if len(each[0]) == 1][:_SHORTLIST])
