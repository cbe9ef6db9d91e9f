"""The tags of one document, and the tables that a fit gives."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from jtfidf.core.arrays import Ints
from jtfidf.core.locks import cached_property
from jtfidf.display.table import Table, plain
from jtfidf.reading.records import Id


@dataclass(frozen=True, slots=True)
class Suggestion:
    term: str
    confidence: float
    """The probability that the document should have this tag."""
    spans: list[tuple[int, int]]
    """(start, end) of each use in the text as it was given."""
    similar: list[Id]
    """The archive's most similar documents that have this tag, the nearest first."""
    in_title: bool


class Chosen(NamedTuple):
    """The suggestions of a batch, by document and then best first."""

    bounds: list[int]
    term: list[str]
    confidence: list[float]
    in_title: list[bool]
    spans: Ints
    span_bounds: Ints
    similar: list[Id]
    similar_bounds: Ints


class Suggestions(Table[Suggestion]):
    """One document's tags, the likeliest first."""

    columns = ("term", "confidence", "spans", "similar")

    def __init__(self, identifier: Id | None, chosen: Chosen, document: int) -> None:
        self.id = identifier
        self._chosen, self._own = chosen, range(*chosen.bounds[document : document + 2])

    @property
    def terms(self) -> list[str]:
        return self._chosen.term[self._own.start : self._own.stop]

    @cached_property
    def items(self) -> list[Suggestion]:
        chosen = self._chosen
        return [
            Suggestion(
                chosen.term[place],
                chosen.confidence[place],
                list(map(tuple, chosen.spans[slice(*chosen.span_bounds[place:][:2])].tolist())),
                chosen.similar[slice(*chosen.similar_bounds[place:][:2])],
                chosen.in_title[place],
            )
            for place in self._own
        ]

    def __contains__(self, item: object) -> bool:
        return item in (self.terms if isinstance(item, str) else self.items)

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as JSON can hold them."""
        names = (*self.columns, "in_title")
        tags = [{name: plain(getattr(item, name)) for name in names} for item in self]
        return {"id": self.id, "tags": tags}

    def _on_screen(self) -> tuple[Any, Any, str]:
        _, rows, note = super()._on_screen()
        shown = [(term, chance, len(spans), similar) for term, chance, spans, similar in rows]
        return ("term", "confidence", "uses", "similar"), shown, note


class Cutoff(NamedTuple):
    threshold: float
    precision: float | None
    """The share of the suggestions that were right. None if there were none."""
    recall: float
    tags_per_document: float


class Validation(Table[Cutoff]):
    """How the top five suggestions fared on documents that the model had not seen."""

    columns = Cutoff._fields


class MissingTag(NamedTuple):
    id: Id
    term: str
    confidence: float


class MissingTags(Table[MissingTag]):
    """Tags that documents of the archive probably should have, the likeliest first."""

    columns = MissingTag._fields
