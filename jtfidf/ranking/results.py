"""The keywords of one document, and of many."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from jtfidf.analysis.analyzer import Analyzer, keys_of_term
from jtfidf.core.errors import import_extra
from jtfidf.core.locks import cached_property
from jtfidf.display import plots
from jtfidf.display.highlighted import Highlighted
from jtfidf.display.html import Mark
from jtfidf.display.table import Grouped, Table
from jtfidf.index.batch import Batch
from jtfidf.index.tally import Tally
from jtfidf.ranking.evidence import Evidence
from jtfidf.ranking.explaining import explain
from jtfidf.ranking.explanation import Explanation
from jtfidf.ranking.method import Method, Ranked
from jtfidf.reading.records import Id, Record

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True, slots=True)
class Keyword:
    term: str
    score: float
    count: int
    """In the title and the text."""
    spans: list[tuple[int, int]]
    """(start, end) into the text as it was given."""


@dataclass(frozen=True)
class RankedBatch:
    """What the keywords of a batch's documents share, and need in order to explain themselves."""

    records: Sequence[Record]
    batch: Batch
    ranked: Ranked
    method: Method
    tally: Tally
    is_member: bool
    analyzer: Analyzer | None

    @classmethod
    def of(
        cls,
        records: Sequence[Record],
        evidence: Evidence,
        method: Method,
        analyzer: Analyzer | None,
    ) -> "RankedBatch":
        # The evidence itself is let go: it is many times the size of the keywords.
        ranked = method.rank(evidence, records)
        return cls(
            records, evidence.batch, ranked, method, evidence.tally, evidence.is_member, analyzer
        )

    def __iter__(self) -> Iterator["Keywords"]:
        return (Keywords(self, document) for document in range(len(self.records)))


class Keywords(Table[Keyword]):
    """One document's keywords, best first."""

    columns = ("term", "score", "count")

    def __init__(self, source: RankedBatch, document: int) -> None:
        self._source, self._document = source, document
        self._own = slice(*source.ranked.bounds[document : document + 2])

    @property
    def id(self) -> Id | None:
        return self._source.records[self._document].id

    @property
    def terms(self) -> list[str]:
        return self._source.ranked.term[self._own]

    def rows(self) -> Iterator[tuple[Any, ...]]:
        ranked = self._source.ranked
        return zip(self.terms, ranked.score[self._own], ranked.uses[self._own], strict=True)

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as in the command line's JSON Lines."""
        return {
            "id": self.id,
            "keywords": [
                {"term": term, "score": score, "count": count} for term, score, count in self.rows()
            ],
        }

    def _spans(self) -> list[list[tuple[int, int]]]:
        is_plain = self._source.method.ranker is None
        return [
            self._source.batch.spans(row, whole_only=is_plain)
            for row in self._source.ranked.row[self._own].tolist()
        ]

    @cached_property
    def items(self) -> list[Keyword]:
        return [
            Keyword(term, score, count, [span for span in spans if span[0] >= 0])
            for (term, score, count), spans in zip(self.rows(), self._spans(), strict=True)
        ]

    def __contains__(self, item: object) -> bool:
        return item in (self.terms if isinstance(item, str) else self.items)

    def could_list(self, term: str) -> bool:
        """Whether the term, or a variant of it, is one of this document's candidates."""
        batch = self._source.batch
        return (
            self._document
            in batch.document[batch.rows_of(keys_of_term(term, self._source.analyzer))]
        )

    def explain(self, term: str) -> Explanation:
        """The numbers that multiply to a term's score, or why it is no keyword."""
        source = self._source
        scores = source.method.scores(Evidence(source.batch, source.tally, source.is_member))
        return Explanation(
            **explain(term, scores, source.records, self._document, source.analyzer, len(self))
        )

    def highlight(self) -> Highlighted:
        """The article with these keywords marked."""
        record, best = (
            self._source.records[self._document],
            max((keyword.score for keyword in self), default=0),
        )
        marks = [
            Mark(
                start,
                end,
                max(keyword.score, 0) / best if best > 0 else 0,
                f"{keyword.term}: {keyword.score:.3g}",
            )
            for keyword, spans in zip(self, self._spans(), strict=True)
            for start, end in spans
        ]
        return Highlighted(record.title, record.text, marks)

    def plot(self, kind: str = "bars", ax: "Axes | None" = None) -> "Axes":
        """As "bars" or as a word "cloud"."""
        return plots.scores([(term, score) for term, score, _ in self.rows()], kind, ax)


class CorpusKeywords(Grouped[Keywords]):
    """A mapping from each document's id to its keywords."""

    columns = ("id", *Keywords.columns)

    def __init__(self, groups: Mapping[Any, Keywords], library: str, index: Any) -> None:
        super().__init__(groups)
        self._library, self._index = library, index

    def to_column(self) -> Any:
        """A list of terms for each document, as a column for the frame that they came from."""
        terms = [keywords.terms for keywords in self.values()]
        if self._library == "polars":
            polars = import_extra("polars", "all")
            return polars.Series("keywords", terms, polars.List(polars.String))
        if self._library == "pandas":
            return import_extra("pandas", "pandas").Series(terms, self._index, object, "keywords")
        return terms
