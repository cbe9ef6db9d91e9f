"""Exploring a collection: its keywords, comparisons, topics, contexts, links and trends."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, islice

import numpy as np

from jtfidf.arrays import Bools
from jtfidf.collection import Collection
from jtfidf.errors import check_count
from jtfidf.reading.records import Record
from jtfidf.results import findings
from jtfidf.tasks import contrast, overview
from jtfidf.tasks.groups import numbered_groups, values_of

_NO_KEYS = np.zeros(0, np.uint64)
_CANDIDATES_PER_NODE = 10


def top_terms(
    collection: Collection, chosen: Bools, top: int, containing: str | None
) -> findings.TopTerms:
    check_count("top", top)
    own_keys = _NO_KEYS
    if containing is not None:
        chosen = overview.having(collection.parts, collection.keys_of(containing), chosen)
        own_keys = collection.keys_of(containing)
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
        has_term = overview.having(collection.parts, collection.keys_of(term), group >= 0)
        counts = np.bincount(group[has_term], minlength=len(labels)).tolist()
        points += [
            findings.Point(str(label), term, count, count / size)
            for label, count, size in zip(labels, counts, sizes, strict=True)
        ]
    return findings.Trend(points)


def context(collection: Collection, chosen: Bools, term: str, width: int) -> findings.Occurrences:
    check_count("width", width)
    found = list(overview.occurrences(collection.parts, collection.keys_of(term), chosen))
    if not found and term and collection.analyzer:
        # A verb or a stop word is no term, so it is looked for as it is written.
        found = list(_literal(collection.records, chosen, term))
    return findings.Occurrences([_in_context(*place, width) for place in found])


def _literal(
    records: Sequence[Record], chosen: Bools, term: str
) -> Iterator[tuple[Record, int, int]]:
    pattern = re.compile(re.escape(term))
    for record in compress(records, chosen.tolist()):
        for text, shift in ((record.title, len(record.title) + 1), (record.text, 0)):
            yield from (
                (record, match.start() - shift, match.end() - shift)
                for match in pattern.finditer(text)
            )


def _in_context(record: Record, start: int, end: int, width: int) -> findings.Occurrence:
    text, span = record.text, (start, end) if start >= 0 else None
    if span is None:
        text, start, end = record.title, start + len(record.title) + 1, end + len(record.title) + 1
    return findings.Occurrence(
        record.id,
        text[max(start - width, 0) : start],
        text[start:end],
        text[end : end + width],
        span,
    )
