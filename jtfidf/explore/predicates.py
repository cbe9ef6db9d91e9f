"""What is said of a term: the predicates that it is the subject or topic of."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from jtfidf.analysis.words.sentences import split_sentences
from jtfidf.core.arrays import Bools
from jtfidf.core.errors import check_count
from jtfidf.display import plots
from jtfidf.display.table import Table
from jtfidf.explore.clauses import may_be_subject, predicate_after
from jtfidf.explore.finding import Finder
from jtfidf.explore.passages import Passages
from jtfidf.index.collection import Collection
from jtfidf.reading.records import Id

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_REACH = 100
"""Characters after the term."""
_NEAR = 300
"""Characters on each side, in which the example's sentence is looked for."""
_EXAMPLE_SIZE = 30
"""A sentence of about this length is short, and still says more than the predicate does."""
_EXAMPLES_TRIED = 30


@dataclass(frozen=True, slots=True)
class Said:
    predicate: str
    """In dictionary form, with its negation: 減る, 戻らない, 減少する, 好調だ."""
    documents: int
    """How many say this of the term."""
    share: float
    """Of the documents that have the term."""
    example: str
    """A sentence that says it, as it is written."""
    id: Id | None
    """Of the example's document."""


class Predicates(Table[Said]):
    columns = ("predicate", "documents", "share", "example", "id")

    def __init__(self, items: Sequence[Said], documents: int, with_predicate: int) -> None:
        super().__init__(items)
        self.documents, self.with_predicate = documents, with_predicate

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        counts = [(item.predicate, item.documents) for item in self]
        return plots.bars({"": counts}, ax, "documents", [self._note()])

    def _note(self) -> str:
        return (
            f"Documents with the term: {self.documents:,}."
            f" With a predicate of it: {self.with_predicate:,}."
        )


def said_about(collection: Collection, chosen: Bools, term: str, top: int) -> Predicates:
    check_count("top", top)
    analyzer = collection.source.text_analyzer("said_about")
    finder, passages = Finder(collection), Passages.of(collection)
    spans = finder.chosen_spans(term, chosen)
    having = len(set(finder.documents_at(spans).tolist()))
    ends = spans[:, 1].tolist()
    spans = spans[[may_be_subject(passages.text[end : end + _REACH]) for end in ends]]
    documents, hits = finder.documents_at(spans).tolist(), list(map(tuple, spans.tolist()))
    # For each predicate: its spellings, and where each document first says it.
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    places: dict[str, dict[int, int]] = defaultdict(dict)
    parsed = passages.parsed(hits, _REACH, analyzer)
    for document, (start, _), near in zip(documents, hits, parsed, strict=True):
        if near.after is not None and (found := predicate_after(near.words, near.after)):
            spellings[found.identity][found.text] += 1
            places[found.identity].setdefault(document, start)
    items = []
    for identity in sorted(places, key=lambda each: (-len(places[each]), each))[:top]:
        ((text, _),), count = spellings[identity].most_common(1), len(places[identity])
        example, document = _example(passages, places[identity])
        items.append(Said(text, count, count / having, example, collection.records[document].id))
    return Predicates(items, having, len(set().union(*places.values())))


def _example(passages: Passages, places: dict[int, int]) -> tuple[str, int]:
    sentences = [
        (_sentence_at(passages, place), document)
        for document, place in islice(places.items(), _EXAMPLES_TRIED)
    ]
    return min(sentences, key=lambda each: abs(len(each[0]) - _EXAMPLE_SIZE))


def _sentence_at(passages: Passages, place: int) -> str:
    before = passages.text[max(place - _NEAR, 0) : place].rpartition("\n")[2]
    line = before + passages.text[place : place + _NEAR].partition("\n")[0]
    return next(
        (line[start:end] for start, end in split_sentences(line) if end > len(before)), line
    )
