"""The terms that mark each group of documents against the rest."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from jtfidf.core.arrays import Bools, Floats, Ints, best_per_group, owners
from jtfidf.core.errors import check_count
from jtfidf.core.regex import regex
from jtfidf.core.sparse import summed_rows
from jtfidf.display import plots
from jtfidf.explore import chance
from jtfidf.explore.conditions import Where
from jtfidf.explore.finding import Finder, documents_having
from jtfidf.explore.groups import By, Groups, groups_of
from jtfidf.explore.tables import GroupedTerms, TermTable
from jtfidf.index.collection import Collection

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from scipy.sparse import csr_array

_SHORTEST_COPY = 12
"""Letters. Many people write 駐車場が狭い, each on their own."""
_NO_LETTERS = regex(r"[\W_]+")
_SAME_DOCUMENTS = 0.9


@dataclass(frozen=True, slots=True)
class MarkingTerm:
    term: str
    score: float
    """The log-likelihood ratio G² of its uses. Above 10.83, p < 0.001."""
    count: int
    rest_count: int
    log_ratio: float
    """The effect size: 1 is twice as frequent as in the rest, 2 is four times."""
    documents: int
    share: float
    """Of the group's documents."""
    rest_documents: int
    rest_share: float


class MarkingTerms(TermTable[MarkingTerm]):
    columns = (
        *("term", "score", "count", "rest_count", "log_ratio"),
        *("documents", "share", "rest_documents", "rest_share"),
    )


class Comparison(GroupedTerms[MarkingTerms]):
    """A mapping from each group to the terms that mark it."""

    columns = ("group", *MarkingTerms.columns)

    def __init__(self, terms: Mapping[Any, MarkingTerms], groups: Groups, show_all: bool) -> None:
        super().__init__(terms, groups)
        self._show_all = show_all

    def _label(self, item: MarkingTerm) -> str:
        return f"{item.term} ({item.share:.1%} vs {item.rest_share:.1%})"

    def _remark(self) -> str:
        bare = sum(not terms for terms in self.values())
        if self._show_all or not bare:
            return ""
        which = "any group" if bare == len(self) else f"{bare:,} of the groups"
        return f"No term marks {which} beyond chance: see show_all (--show-all)."

    def plot(self, top: int | None = None, ax: "Axes | None" = None) -> "Axes":
        """The share of each group's documents that have its first terms, against the rest's."""
        groups, notes = self._to_plot(top)
        shares = {
            heading: [(item.term, item.share, item.rest_share) for item in items]
            for heading, items in groups.items()
        }
        return plots.shares(shares, ax, notes)


def compare(
    collection: Collection,
    chosen: Bools,
    by: By,
    top: int,
    where: Where | None,
    show_all: bool = False,
) -> Comparison:
    check_count("top", top)
    groups = groups_of(collection, by, chosen, where)
    if len(groups.labels) < 2:
        raise ValueError(f"A comparison needs at least two groups, but has {groups.note()}")
    # Counting a term in full means searching the texts, so the index draws up a shortlist.
    matrix = collection.counts.counts
    originals = groups.number if show_all else _without_copies(collection, groups.number)
    in_index = _Counts.of(matrix, groups.number)
    words = np.bincount(in_index.group, in_index.inside, len(groups.labels)).astype(float)
    score, limit = _log_likelihood(in_index, words), 1.0
    if not show_all:
        cells, limit = _beyond_chance(_Counts.of(matrix.sign(), originals), originals)
        score *= np.isin(in_index.cell, cells)
    best = best_per_group(in_index.group, score, 2 * top + 5)
    best = best[score[best] > 0]
    columns, term = np.unique(in_index.term[best], return_inverse=True)
    terms = [collection.vocabulary.terms[column] for column in columns.tolist()]

    uses = documents_having(collection, terms, groups.number >= 0).T.tocsr()
    wanted = _cell(in_index.group[best], term)
    if not show_all:
        tested = _Counts.of(uses.sign(), originals).only(wanted)
        wanted = tested.cell[_p_values(tested, originals) <= limit]
    marks = _marks(terms, uses, wanted, groups, words)
    listings = (MarkingTerms(_distinct(collection, own, show_all)[:top]) for own in marks)
    return Comparison(dict(zip(groups.labels, listings, strict=True)), groups, show_all)


class _Counts(NamedTuple):
    """For each term of each group, its sum there and in the other groups."""

    group: Ints
    term: Ints
    inside: Ints
    outside: Ints

    @classmethod
    def of(cls, matrix: "csr_array", group: Ints) -> "_Counts":
        """From a row for each document and a column for each term."""
        sums = summed_rows(matrix, group)
        term, inside = sums.indices, sums.data.astype(np.int64)
        outside = np.bincount(term, inside).astype(np.int64)[term] - inside
        return cls(owners(sums.indptr), term, inside, outside)

    @property
    def cell(self) -> Ints:
        return _cell(self.group, self.term)

    def only(self, cells: Ints) -> "_Counts":
        kept = np.isin(self.cell, cells)
        return _Counts(*(values[kept] for values in self))


def _cell(group: Ints, term: Ints) -> Ints:
    return group.astype(np.int64) << 32 | term


def _without_copies(collection: Collection, group: Ints) -> Ints:
    """The groups, with -1 for a text that its group already has."""
    originals, seen = group.copy(), set()
    for position, (record, number) in enumerate(
        zip(collection.records, group.tolist(), strict=True)
    ):
        # Ready-made terms have no wording to copy.
        if number >= 0 and collection.source.analyzer:
            letters = _NO_LETTERS.sub("", record.text or record.title)
            if len(letters) >= _SHORTEST_COPY and (number, hash(letters)) in seen:
                originals[position] = -1
            seen.add((number, hash(letters)))
    return originals


def _beyond_chance(documents: _Counts, group: Ints) -> tuple[Ints, float]:
    """The cells that pass, allowing for how many are tested, and the highest p that does."""
    sizes = np.bincount(group[group >= 0])
    having = np.bincount(documents.term, documents.inside).astype(int)
    tests = chance.count_tests(having, sizes)
    lowest = chance.lowest_p(having[documents.term], sizes[documents.group], int(sizes.sum()))
    p = np.where(lowest <= chance.FALSE_DISCOVERIES / tests, _p_values(documents, group), np.inf)
    limit = chance.highest_p(p, tests)
    return documents.cell[p <= limit], limit


def _p_values(documents: _Counts, group: Ints) -> Floats:
    sizes, inside = np.bincount(group[group >= 0]), documents.inside
    p = chance.p_values(
        inside, inside + documents.outside, sizes[documents.group], int(sizes.sum())
    )
    # One source is no evidence, however small its group.
    return np.where(inside > 1, p, np.inf)


def _log_likelihood(uses: _Counts, words: Floats) -> Floats:
    """Dunning's G², or 0 where the group uses the term no more than the rest do."""
    from scipy.special import xlogy

    inside, outside = uses.inside, uses.outside
    size, rest = _words_inside_and_outside(uses, words)
    total, both = size + rest, inside + outside
    # The four cells of the table of this term or another, in this group or the rest.
    cells = (
        (inside, both * size),
        (outside, both * rest),
        (size - inside, (total - both) * size),
        (rest - outside, (total - both) * rest),
    )
    score = 2 * sum(xlogy(seen, seen * total / np.maximum(margins, 1)) for seen, margins in cells)
    return np.where(inside * rest > outside * size, score, 0)


def _words_inside_and_outside(uses: _Counts, words: Floats) -> tuple[Floats, Floats]:
    # In a tiny group, a word inside phrases may have more uses than there are whole terms.
    size = words[uses.group]
    return np.maximum(size, uses.inside), np.maximum(words.sum() - size, uses.outside)


def _marks(
    terms: list[str], matrix: "csr_array", cells: Ints, groups: Groups, words: Floats
) -> list[list[MarkingTerm]]:
    """The figures of these cells, for each group with its best first."""
    uses, documents = (
        _Counts.of(each, groups.number).only(cells) for each in (matrix, matrix.sign())
    )
    score = _log_likelihood(uses, words)
    size, rest = _words_inside_and_outside(uses, words)
    # Hardie's log ratio, in which a count of 0 is taken as a half.
    log_ratio = np.log2(uses.inside / size / (np.maximum(uses.outside, 0.5) / np.maximum(rest, 1)))
    members = np.array(groups.sizes)[uses.group]
    figures = (
        *(score, uses.inside, uses.outside, log_ratio),
        *(documents.inside, documents.inside / members),
        *(documents.outside, documents.outside / (sum(groups.sizes) - members)),
    )
    best = best_per_group(uses.group, score, None)
    best = best[score[best] > 0]
    names = [terms[term] for term in uses.term[best].tolist()]
    marks = list(map(MarkingTerm, names, *(values[best].tolist() for values in figures)))
    bounds = uses.group[best].searchsorted(np.arange(len(groups.labels) + 1)).tolist()
    return [marks[start:end] for start, end in pairwise(bounds)]


def _distinct(
    collection: Collection, marks: list[MarkingTerm], show_all: bool
) -> list[MarkingTerm]:
    """Without aliases, nor コロナ beside 新型コロナ if nearly the same documents have both."""
    finder = Finder(collection)
    marks = [marks[place] for place in finder.distinct([each.term for each in marks])]
    if show_all:
        return marks
    return [
        mark
        for mark in marks
        if not any(
            _SAME_DOCUMENTS * mark.documents <= other.documents <= mark.documents
            and finder.is_part(mark.term, other.term)
            for other in marks
        )
    ]
