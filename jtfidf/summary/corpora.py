"""Summaries of a batch's or a corpus's documents, one by one or together."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from jtfidf.core.arrays import Bools
from jtfidf.core.pool import in_pool
from jtfidf.core.progress import with_progress
from jtfidf.index.batch import Part
from jtfidf.index.collection import Collection
from jtfidf.index.parallel import workers_for
from jtfidf.index.tally import Tally
from jtfidf.ranking.evidence import Evidence
from jtfidf.reading.records import Id
from jtfidf.summary.budget import Budget
from jtfidf.summary.groups import Centre
from jtfidf.summary.passages import Passage
from jtfidf.summary.queries import Focus
from jtfidf.summary.rating import Rater
from jtfidf.summary.results import Summary

_SHORTLIST_AT_LEAST = 40
_SHORTLIST_PER_SENTENCE = 2
_USUAL_SENTENCE = 50
"""In characters or tokens, to guess how many sentences a budget may hold."""


def summarize_rated(
    part: Part, rater: Rater, document: int, budget: Budget, focus: Focus | None
) -> Summary:
    passage = Passage(part, document, rater.rate(document), rater.measures.demands[document], focus)
    budget = budget.for_text(len(passage.record.text))
    return Summary([passage], budget, is_missed=passage.misses_query)


def summarize_document(
    collection: Collection, position: int, budget: Budget, query: str | None
) -> Summary:
    focus, (part, number) = _focus(collection, query), collection.place_of(position)
    # Only the latest rater is kept, which is enough for a loop over documents.
    latest: dict[int, Rater] = collection.remembered(Rater, dict)
    if (rater := latest.get(part)) is None:
        latest.clear()
        latest[part] = rater = _rater(collection.parts[part], collection.tally)
    return summarize_rated(collection.parts[part], rater, number, budget, focus)


def summarize_each(
    collection: Collection, budget: Budget, query: str | None
) -> Iterator[tuple[Id | None, str]]:
    """In order and a part at a time, on all cores when that pays."""
    parts, focus = collection.parts, _focus(collection, query)
    work = partial(_summaries_of, tally=collection.tally, budget=budget, focus=focus)
    workers = workers_for(len(parts), collection.jobs)
    done = in_pool(work, parts, workers) if workers > 1 else ((each, work(each)) for each in parts)
    batches = ((part.records, summaries) for part, summaries in done)
    return (
        (record.id, summary)
        for records, summaries in with_progress(batches, "Summarizing", len(collection.records))
        for record, summary in zip(records, summaries, strict=True)
    )


def _summaries_of(part: Part, tally: Tally, budget: Budget, focus: Focus | None) -> list[str]:
    rater = _rater(part, tally)
    documents = range(len(part.records))
    return [summarize_rated(part, rater, each, budget, focus).text for each in documents]


def summarize_group(
    collection: Collection, chosen: Bools, budget: Budget, query: str | None
) -> Summary:
    """Only a shortlist of the chosen documents is split into sentences."""
    focus, records = _focus(collection, query), collection.records
    sizes = np.array([len(record.text) for record in records], int) * chosen
    budget, merit = budget.for_text(int(sizes.sum())), (sizes > 0).astype(float)
    if focus is not None and merit.any():
        merit = focus.good_matches(collection, merit > 0) ** 2
    if not merit.any():
        return Summary([], budget, is_group=True, is_missed=focus is not None)
    centre = Centre.of(collection, merit > 0)
    size = _shortlist_size(budget, int(sizes[merit > 0].mean()))
    places = map(collection.place_of, sorted(centre.shortlist(merit, size)))
    passages = [centre.passage(collection.parts[part], number, focus) for part, number in places]
    return Summary(passages, budget, is_group=True)


def _shortlist_size(budget: Budget, usual_document: int) -> int:
    usual = min(_USUAL_SENTENCE, usual_document)
    sizes = (size // usual for size in (budget.chars, budget.tokens) if size)
    sentences = min([*sizes, *([budget.sentences] if budget.sentences else [])])
    return max(_SHORTLIST_AT_LEAST, _SHORTLIST_PER_SENTENCE * sentences)


def _focus(collection: Collection, query: str | None) -> Focus | None:
    return Focus.of(query, collection.source.text_analyzer("a summary"))


def _rater(part: Part, tally: Tally) -> Rater:
    return Rater(part.records, Evidence(part.batch, tally, is_member=True))
