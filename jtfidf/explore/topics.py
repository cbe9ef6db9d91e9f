"""What many sources talk about."""

from dataclasses import dataclass, replace

import numpy as np

from jtfidf.core.arrays import Bools, Floats, Ints, best_per_group, owners
from jtfidf.core.errors import check_count
from jtfidf.core.sparse import scale_rows, summed_rows
from jtfidf.explore.conditions import Where
from jtfidf.explore.groups import By, groups_of
from jtfidf.explore.tables import GroupedTerms, TermTable
from jtfidf.index.collection import Collection
from jtfidf.weighting.matrix import CountMatrix


@dataclass(frozen=True, slots=True)
class Topic:
    term: str
    score: float
    channels: int


class PeriodTopics(TermTable[Topic]):
    columns = ("term", "score", "channels")


class Topics(GroupedTerms[PeriodTopics]):
    """A mapping from each period, or from "all", to its topics."""

    columns = ("period", *PeriodTopics.columns)


def topics(
    collection: Collection,
    chosen: Bools,
    channel: By | None,
    period: By | None,
    top: int,
    where: Where | None,
) -> Topics:
    check_count("top", top)
    of_channels = groups_of(collection, _all if channel is None else channel, chosen)
    channels = of_channels.number
    groups = groups_of(collection, _all if period is None else period, channels >= 0, where)
    causes = [each.name for each in (of_channels, groups) if each.unlabelled]
    groups = replace(
        groups,
        empty=of_channels.empty,
        unlabelled=of_channels.unlabelled + groups.unlabelled,
        name=" or ".join(causes) or groups.name,
    )
    labels, periods = groups.labels, groups.number
    found: list[list[Topic]] = [[] for _ in labels]
    terms = collection.vocabulary.terms
    columns = (values.tolist() for values in tf_pdf(collection.counts, periods, channels, top))
    for number, column, *figures in zip(*columns, strict=True):
        found[number].append(Topic(terms[column], *figures))
    return Topics(dict(zip(labels, map(PeriodTopics, found), strict=True)), groups)


def _all(_: object) -> str:
    return "all"


def tf_pdf(
    matrix: CountMatrix, period: Ints, channel: Ints, top: int
) -> tuple[Ints, Ints, Floats, Ints]:
    """Bun and Ishizuka's TF-PDF. Returns each period's best columns, scores and channel counts."""
    is_used = (period >= 0) & (channel >= 0)
    channels = channel.max(initial=0) + 1
    pairs, inverse = np.unique((period * channels + channel)[is_used], return_inverse=True)
    group = np.full(len(period), -1)
    group[is_used] = inverse
    uses, documents = summed_rows(matrix.counts, group), summed_rows(matrix.counts.sign(), group)
    row = owners(uses.indptr)
    scale_rows(uses.data, row)
    uses.data *= np.exp(documents.data / np.bincount(inverse)[row])
    summed, sources = (summed_rows(each, pairs // channels) for each in (uses, uses.sign()))
    row = owners(summed.indptr)
    best = best_per_group(row, summed.data, top)
    return row[best], summed.indices[best], summed.data[best], sources.data[best].astype(int)
