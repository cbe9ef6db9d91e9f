"""A summary, and every sentence that it was chosen from."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from operator import attrgetter
from typing import Any

from jtfidf.core.locks import cached_property
from jtfidf.display import html
from jtfidf.display.highlighted import CHARACTERS_ON_SCREEN, Highlighted
from jtfidf.display.table import Table
from jtfidf.display.text import UNSAFE, shortened
from jtfidf.reading.records import Id, Record
from jtfidf.summary.choosing import Budget, choose
from jtfidf.summary.rating import Rated, Rater

_KEYWORDS_PER_SENTENCE = 6


def _longest(terms: list[str]) -> list[str]:
    """Beside 熊本県菊陽町, 熊本 adds nothing."""
    return [term for term in terms if not any(term in other != term for other in terms)]


@dataclass(frozen=True, slots=True)
class Sentence:
    id: Id | None
    """Of its document."""
    text: str
    span: tuple[int, int]
    score: float
    """Before any other sentence was chosen. Headings, captions and the like score 0."""
    keywords: list[str]
    selected: bool


class Summary(Table[Sentence]):
    """The chosen sentences in reading order. `str` joins them, and `sentences` has all of them."""

    columns = ("id", "text", "span", "score", "keywords", "selected")

    def __init__(self, rated: Sequence[Rated], budget: Budget, record: Record | None) -> None:
        """`record` is None for a summary of several documents."""
        self._rated, self._record = rated, record
        self._chosen, self.text = choose(rated, budget)

    def _described(self, places: Sequence[int]) -> list[Sentence]:
        spellings = lru_cache(maxsize=1)(Rater.spellings)
        chosen, described = set(self._chosen), []
        for place in places:
            rated = self._rated[place]
            terms = spellings(rated.rater, rated.document)
            keys = sorted(rated.weights, key=rated.weights.__getitem__, reverse=True)
            keywords = _longest(
                [terms[key] for key in keys if key in terms][:_KEYWORDS_PER_SENTENCE]
            )
            score = rated.gain({}) if rated.is_prose or place in chosen else 0.0
            identifier = rated.rater.records[rated.document].id
            described.append(
                Sentence(identifier, rated.text, rated.span, score, keywords, place in chosen)
            )
        return described

    @cached_property
    def items(self) -> list[Sentence]:
        return self._described(self._chosen)

    @cached_property
    def sentences(self) -> list[Sentence]:
        """Every sentence, chosen or not."""
        return self._described(range(len(self._rated)))

    def rows(self) -> Iterator[tuple[Any, ...]]:
        return map(attrgetter(*self.columns), self.sentences)

    def highlight(self) -> Highlighted:
        """The document with the chosen sentences marked. Of several documents, just those."""
        if self._record is None:
            return Highlighted(
                "", "\n".join(f"{sentence.text} ({sentence.id})" for sentence in self), []
            )
        marks = [html.Mark(*sentence.span, 0.5, ", ".join(sentence.keywords)) for sentence in self]
        return Highlighted(self._record.title, self._record.text, marks)

    def to_dict(self) -> dict[str, Any]:
        """The summary, and the sentences that it is made of."""
        return {
            "summary": self.text,
            "sentences": [asdict(each) | {"span": list(each.span)} for each in self],
        }

    def to_html(self) -> str:
        """The summary as a fragment for a page. `highlight` shows it in place."""
        return html.article("", html.escaped(self.text))

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return UNSAFE.sub("", shortened(self.text, CHARACTERS_ON_SCREEN))

    def _repr_html_(self) -> str:
        if self._record and len(self._record.text) > CHARACTERS_ON_SCREEN // 10:
            return html.article(
                "", html.escaped(repr(self)), "highlight() shows these sentences in place."
            )
        return self.highlight()._repr_html_()
