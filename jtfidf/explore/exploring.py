"""Exploring a collection: its keywords, comparisons, topics, contexts, links and trends."""

from collections.abc import Iterable
from itertools import islice

import numpy as np

from jtfidf.analysis.analyzer import keys_of_term
from jtfidf.collection import Collection
from jtfidf.core.arrays import Bools
from jtfidf.core.errors import check_count
from jtfidf.explore import contrast, findings, overview
from jtfidf.explore.groups import numbered_groups, values_of

_NO_KEYS = np.zeros(0, np.uint64)
_CANDIDATES_PER_NODE = 10


def top_terms(
    collection: Collection, chosen: Bools, top: int, containing: str | None
) -> findings.TopTerms:
    check_count("top", top)
    own_keys = _NO_KEYS
    if containing is not None:
        chosen = collection.finder.having(containing, chosen)
        own_keys = keys_of_term(containing, collection.analyzer)
    terms = collection.top_terms(chosen, top, own_keys)
    which, _, count = overview.uses_of(collection.parts, terms.key, chosen)
    uses, documents = (
        np.bincount(which, values, len(terms.key)).astype(int).tolist() for values in (count, None)
    )
    return findings.TopTerms(
        list(map(findings.TopTerm, terms.term, terms.score.tolist(), uses, documents))
    )


def network(collection: Collection, chosen: Bools, top: int, links: int) -> findings.Network:
    check_count("top", top)
    check_count("links", links)
    terms = collection.top_terms(chosen, _CANDIDATES_PER_NODE * top, _NO_KEYS)
    which, document, _ = overview.uses_of(collection.parts, terms.key, chosen)
    found = islice(overview.links(terms.term, which, document, top), links)
    return findings.Network([findings.Link(*link) for link in found])


def compare(collection: Collection, chosen: Bools, by: str, top: int) -> findings.Comparison:
    check_count("top", top)
    labels, group = numbered_groups(values_of(collection.records, by), chosen)
    if len(labels) < 2:
        raise ValueError(f"A comparison needs at least two groups, but {by} has only: {labels}.")
    marks: list[list[findings.MarkingTerm]] = [[] for _ in labels]
    terms = collection.vocabulary.terms
    columns = (
        values.tolist()
        for values in contrast.marking_terms(collection.counts, group, len(labels), top)
    )
    for number, column, *figures in zip(*columns, strict=True):
        marks[number].append(findings.MarkingTerm(terms[column], *figures))
    return findings.Comparison(dict(zip(labels, map(findings.MarkingTerms, marks), strict=True)))


def topics(
    collection: Collection, chosen: Bools, channel: str | None, period: str | None, top: int
) -> findings.Topics:
    check_count("top", top)
    records = collection.records
    (labels, periods), (_, channels) = (
        numbered_groups(
            ["all"] * len(records) if field is None else values_of(records, field), chosen
        )
        for field in (period, channel)
    )
    found: list[list[findings.Topic]] = [[] for _ in labels]
    terms = collection.vocabulary.terms
    columns = (
        values.tolist() for values in contrast.tf_pdf(collection.counts, periods, channels, top)
    )
    for number, column, *figures in zip(*columns, strict=True):
        found[number].append(findings.Topic(terms[column], *figures))
    return findings.Topics(dict(zip(labels, map(findings.PeriodTopics, found), strict=True)))


def trend(
    collection: Collection, chosen: Bools, terms: Iterable[str], period: str
) -> findings.Trend:
    labels, group = numbered_groups(values_of(collection.records, period), chosen)
    sizes = np.bincount(group[group >= 0]).tolist()
    points = []
    for term in terms:
        has_term = collection.finder.having(term, group >= 0)
        counts = np.bincount(group[has_term], minlength=len(labels)).tolist()
        points += [
            findings.Point(str(label), term, count, count / size)
            for label, count, size in zip(labels, counts, sizes, strict=True)
        ]
    return findings.Trend(points)


def context(collection: Collection, chosen: Bools, term: str, width: int) -> findings.Concordance:
    check_count("width", width)
    records, places = collection.records, collection.finder.places(term, chosen)
    return findings.Concordance(
        [
            findings.Occurrence(
                records[place.document].id,
                *place.around(records, width),
                None if place.in_title else (place.start, place.end),
            )
            for place in places
        ]
    )
