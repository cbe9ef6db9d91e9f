"""Summaries of a corpus's documents, one by one or together."""

from jtfidf.core.arrays import Bools
from jtfidf.index.collection import Collection
from jtfidf.ranking.evidence import Evidence
from jtfidf.ranking.pooling import Terms, pooled_keywords
from jtfidf.summary.choosing import Budget
from jtfidf.summary.rating import Focus, Rater
from jtfidf.summary.results import Summary

_GROUP_KEYWORDS = 200


def summarize_document(
    collection: Collection, position: int, budget: Budget, query: str | None
) -> Summary:
    focus, (part, number) = _focus(collection, query), collection.place_of(position)
    # Only the latest rater is kept, which is enough for a loop over documents.
    latest: dict[int, Rater] = collection.remembered(Rater, dict)
    if (rater := latest.get(part)) is None:
        latest.clear()
        latest[part] = rater = _rater(collection, part)
    return Summary(rater.rate(number, focus), budget, collection.records[position])


def summarize_group(
    collection: Collection, chosen: Bools, budget: Budget, query: str | None
) -> Summary:
    """The sentences of the chosen documents are rated by the keywords of them all."""
    focus, group = _focus(collection, query), pooled_keywords(collection, chosen, _GROUP_KEYWORDS)
    rated = []
    for part, documents in collection.chosen_parts(chosen).items():
        rater = _rater(collection, part, group)
        for document in documents.nonzero()[0].tolist():
            rated += rater.rate(document, focus)
    return Summary(rated, budget, None)


def _focus(collection: Collection, query: str | None) -> Focus | None:
    return Focus.of(query, collection.source.text_analyzer("a summary"))


def _rater(collection: Collection, part: int, group: Terms | None = None) -> Rater:
    records, batch = collection.parts[part]
    return Rater(records, Evidence(batch, collection.tally, is_member=True), group)
