"""The keywords of one document, and of many."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from jtfidf.analysis.names.kinds import KINDS
from jtfidf.analysis.names.readings import reading_of
from jtfidf.analysis.phrases.mentions import Field
from jtfidf.core.locks import cached_property
from jtfidf.display import plots
from jtfidf.display.frames import as_column
from jtfidf.display.highlighted import Highlighted
from jtfidf.display.html import Mark
from jtfidf.display.table import Grouped, Table
from jtfidf.index.batch import Place
from jtfidf.ranking.explaining import explain
from jtfidf.ranking.explanation import Explanation
from jtfidf.ranking.rankings import Ranking
from jtfidf.reading.records import Id

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True, slots=True)
class Keyword:
    term: str
    score: float
    count: int
    """In the title and the text."""
    spans: list[tuple[int, int]]
    """(start, end) into the text as it was given, of its aliases too."""
    kind: str = "term"
    """One of "person", "organization", "place", "name" and "term"."""
    aliases: list[str] = field(default_factory=list)
    """The text's other forms of it."""

    @property
    def reading(self) -> str | None:
        """In katakana, or None where it would be a guess."""
        return reading_of(self.term, KINDS.index(self.kind))


class Keywords(Table[Keyword]):
    """One document's keywords, best first."""

    columns = ("term", "score", "count", "kind", "aliases")

    def __init__(self, ranking: Ranking, document: int) -> None:
        self._ranking, self._document = ranking, document
        self._own = slice(*ranking.best.bounds[document : document + 2])

    @property
    def id(self) -> Id | None:
        return self._ranking.part.records[self._document].id

    @property
    def terms(self) -> list[str]:
        return self._ranking.best.term[self._own]

    def rows(self) -> Iterator[tuple[Any, ...]]:
        best, own = self._ranking.best, self._own
        aliases = (list(best.aliases.get(place, ())) for place in range(own.start, own.stop))
        return zip(
            self.terms, best.score[own], best.uses[own], best.kind[own], aliases, strict=True
        )

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as in the command line's JSON Lines."""
        return {
            "id": self.id,
            "keywords": [
                {"term": term, "score": score, "count": count, "kind": kind, "aliases": aliases}
                for term, score, count, kind, aliases in self.rows()
            ],
        }

    def _places(self) -> list[list[Place]]:
        is_plain = self._ranking.method.ranker is None
        return [
            self._ranking.part.batch.places(row, terms_only=is_plain)
            for row in self._ranking.best.row[self._own].tolist()
        ]

    @cached_property
    def items(self) -> list[Keyword]:
        return [
            Keyword(
                term,
                score,
                count,
                [place[1:] for place in places if place.field == Field.TEXT],
                *named,
            )
            for (term, score, count, *named), places in zip(
                self.rows(), self._places(), strict=True
            )
        ]

    def __contains__(self, item: object) -> bool:
        return item in (self.terms if isinstance(item, str) else self.items)

    def could_list(self, term: str) -> bool:
        """Whether the term, or a variant of it, is one of this document's candidates."""
        batch = self._ranking.part.batch
        return self._document in batch.document[batch.rows_of(self._ranking.source.keys_of(term))]

    def explain(self, term: str) -> Explanation:
        """The numbers that multiply to a term's score, or why it is no keyword."""
        return explain(term, self._ranking, self._document, len(self))

    def highlight(self) -> Highlighted:
        """The article with these keywords marked."""
        record = self._ranking.part.records[self._document]
        best = max((keyword.score for keyword in self), default=0)
        marks: dict[int, list[Mark]] = {Field.TEXT: [], Field.TITLE: []}
        for keyword, places in zip(self, self._places(), strict=True):
            strength = max(keyword.score, 0) / best if best > 0 else 0
            label = f"{keyword.term}: {keyword.score:.3g}" + f" ({keyword.kind})" * (
                keyword.kind != "term"
            )
            for part, start, end in places:
                marks[part].append(Mark(start, end, strength, label, keyword.kind))
        return Highlighted(record.title, record.text, marks[Field.TEXT], marks[Field.TITLE])

    def plot(self, kind: str = "bars", ax: "Axes | None" = None) -> "Axes":
        """As "bars" or as a word "cloud"."""
        return plots.scores([(term, score) for term, score, *_ in self.rows()], kind, ax)


def keywords_of(ranking: Ranking) -> Iterator[Keywords]:
    return (Keywords(ranking, document) for document in range(len(ranking.part.records)))


class CorpusKeywords(Grouped[Keywords]):
    """A mapping from each document's id to its keywords."""

    columns = ("id", *Keywords.columns)

    def __init__(self, groups: Mapping[Any, Keywords], library: str, index: Any) -> None:
        super().__init__(groups)
        self._library, self._index = library, index

    def to_dict(self) -> dict[str, Any]:
        return {"documents": [keywords.to_dict() for keywords in self.values()]}

    def to_column(self) -> Any:
        """A list of terms for each document, as a column for the frame that they came from."""
        terms = [keywords.terms for keywords in self.values()]
        return as_column("keywords", terms, self._library, self._index, of_lists=True)
