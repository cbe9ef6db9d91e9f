"""The terms that mark each group of documents against the rest."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from jtfidf.core.arrays import Bools, Floats, Ints, best_per_group, owners
from jtfidf.core.errors import check_count
from jtfidf.explore.groups import numbered_groups, values_of
from jtfidf.explore.tables import GroupedTerms, TermTable
from jtfidf.index.collection import Collection
from jtfidf.weighting.matrix import CountMatrix


@dataclass(frozen=True, slots=True)
class MarkingTerm:
    term: str
    score: float
    """The log-likelihood ratio G². Above 10.83, p < 0.001."""
    count: int
    rest_count: int
    log_ratio: float
    """The effect size: 1 is twice as frequent as in the rest, 2 is four times."""


class MarkingTerms(TermTable[MarkingTerm]):
    columns = ("term", "score", "count", "rest_count", "log_ratio")


class Comparison(GroupedTerms[MarkingTerms]):
    """A mapping from each group to the terms that mark it."""

    columns = ("group", *MarkingTerms.columns)

    def _label(self, item: MarkingTerm) -> str:
        # The counts show when a small group's terms are only noise.
        return f"{item.term} ({item.count} vs {item.rest_count})"


def compare(collection: Collection, chosen: Bools, by: str, top: int) -> Comparison:
    check_count("top", top)
    labels, group = numbered_groups(values_of(collection.records, by), chosen)
    if len(labels) < 2:
        raise ValueError(f"A comparison needs at least two groups, but {by} has only: {labels}.")
    marks: list[list[MarkingTerm]] = [[] for _ in labels]
    terms = collection.vocabulary.terms
    columns = (
        values.tolist() for values in marking_terms(collection.counts, group, len(labels), top)
    )
    for number, column, *figures in zip(*columns, strict=True):
        marks[number].append(MarkingTerm(terms[column], *figures))
    return Comparison(dict(zip(labels, map(MarkingTerms, marks), strict=True)))


class Marks(NamedTuple):
    group: Ints
    column: Ints
    score: Floats
    inside: Ints
    outside: Ints
    log_ratio: Floats


def marking_terms(matrix: CountMatrix, group: Ints, groups: int, top: int) -> Marks:
    """The terms that each group uses more than the rest do, by Dunning's log-likelihood ratio."""
    from scipy.special import xlogy

    counts = matrix.by_group(group, groups, matrix.counts.data)
    row, column, inside = owners(counts.indptr), counts.indices, counts.data
    outside = np.bincount(column, inside)[column] - inside
    size, total = np.bincount(row, inside)[row], inside.sum()
    is_marked = inside * (total - size) > outside * size
    row, column, inside, outside, size = (
        values[is_marked] for values in (row, column, inside, outside, size)
    )
    rest, uses = total - size, inside + outside
    # The four cells of the table of this term or another, in this group or the rest.
    cells = (
        (inside, uses * size),
        (outside, uses * rest),
        (size - inside, (total - uses) * size),
        (rest - outside, (total - uses) * rest),
    )
    score = 2 * np.sum([xlogy(seen, seen * total / margins) for seen, margins in cells], axis=0)
    # Hardie's log ratio, in which a count of 0 is taken as a half.
    log_ratio = np.log2(inside / size / (np.maximum(outside, 0.5) / rest))
    best = best_per_group(row, score, top)
    return Marks(
        row[best],
        column[best],
        score[best],
        inside[best].astype(int),
        outside[best].astype(int),
        log_ratio[best],
    )
