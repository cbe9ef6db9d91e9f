"""A summary, and every sentence that it was chosen from."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from operator import attrgetter
from typing import Any, SupportsIndex

from jtfidf.core.locks import cached_property
from jtfidf.display import html
from jtfidf.display.highlighted import CHARACTERS_ON_SCREEN, Highlighted
from jtfidf.display.table import Table
from jtfidf.display.text import UNSAFE, shortened
from jtfidf.reading.records import Id
from jtfidf.summary.budget import Budget
from jtfidf.summary.choosing import choose
from jtfidf.summary.explanation import SentenceExplanation
from jtfidf.summary.joining import Pick
from jtfidf.summary.passages import Passage

NO_MATCH = "Nothing matches the query."
NO_ROOM = "What matches the query does not fit the budget."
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

    def __init__(
        self,
        passages: Sequence[Passage],
        budget: Budget,
        *,
        is_group: bool = False,
        is_missed: bool = False,
    ) -> None:
        """`is_missed` says that there was a query, and that nothing matches it."""
        self._passages, self._record = passages, None if is_group else passages[0].record
        self._chosen, self.text = choose([] if is_missed else passages, budget, is_group)
        is_crowded_out = not self.text and any(passage.matches for passage in passages)
        self.note = NO_MATCH if is_missed else NO_ROOM * is_crowded_out
        """Why the summary is empty, if a query is the cause."""

    def _described(self, picks: Iterable[Pick]) -> list[Sentence]:
        spellings = lru_cache(maxsize=1)(Passage.spellings)
        chosen, described = set(self._chosen), []
        for pick in picks:
            passage = self._passages[pick.passage]
            sentence, terms = passage.sentences[pick.place], spellings(passage)
            keys = sorted(sentence.weights, key=sentence.weights.__getitem__, reverse=True)
            keywords = _longest(
                [terms[key] for key in keys if key in terms][:_KEYWORDS_PER_SENTENCE]
            )
            is_chosen = pick in chosen
            score = passage.gain(pick.place, {}) if sentence.is_prose or is_chosen else 0.0
            described.append(
                Sentence(
                    passage.record.id, sentence.text, sentence.unit.span, score, keywords, is_chosen
                )
            )
        return described

    @cached_property
    def items(self) -> list[Sentence]:
        return self._described(self._chosen)

    @cached_property
    def sentences(self) -> list[Sentence]:
        """Every sentence, chosen or not. Of a group, those of its shortlisted documents."""
        return self._described(self._all())

    def _all(self) -> list[Pick]:
        return [
            Pick(number, place)
            for number, passage in enumerate(self._passages)
            for place in range(len(passage.sentences))
        ]

    def explain(self, sentence: Sentence | str | int) -> SentenceExplanation:
        """The factors of a score. Give a sentence, a part of one, or its index in `sentences`."""
        index = self._index_of(sentence)
        pick, found = self._all()[index], self.sentences[index]
        passage = self._passages[pick.passage]
        return SentenceExplanation.of(passage, pick.place, found.selected, found.score)

    def _index_of(self, sentence: Sentence | str | int) -> int:
        if isinstance(sentence, SupportsIndex):
            if not -len(self.sentences) <= sentence < len(self.sentences):
                raise IndexError(f"There are {len(self.sentences)} sentences, counted from 0.")
            return sentence
        if not isinstance(sentence, Sentence | str):
            raise TypeError(f"Give a sentence, its text or its index, not {sentence!r}.")
        found = [
            index for index, each in enumerate(self.sentences) if sentence in (each, each.text)
        ]
        if not found and isinstance(sentence, str) and sentence:
            found = [index for index, each in enumerate(self.sentences) if sentence in each.text]
        if not found:
            raise ValueError(f"No sentence here is or has {shortened(repr(sentence), 60)}.")
        return found[0]

    def rows(self) -> Iterator[tuple[Any, ...]]:
        return map(attrgetter(*self.columns), self.sentences)

    def highlight(self) -> Highlighted:
        """The document with the chosen sentences marked. Of several documents, just those."""
        if self._record is None:
            return Highlighted("", self.text, [])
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
        return html.article("", html.escaped(self.text), self.note)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return UNSAFE.sub("", shortened(self.text or self.note, CHARACTERS_ON_SCREEN))

    def _repr_html_(self) -> str:
        if self.note:
            return self.to_html()
        if self._record and len(self._record.text) > CHARACTERS_ON_SCREEN // 10:
            return html.article(
                "", html.escaped(repr(self)), "highlight() shows these sentences in place."
            )
        return self.highlight()._repr_html_()
