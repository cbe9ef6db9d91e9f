"""The arithmetic behind one sentence's score."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from jtfidf.display.table import Tabular
from jtfidf.display.text import shortened
from jtfidf.summary.passages import Passage
from jtfidf.summary.signals import GROUPS

MEANINGS = {
    **GROUPS,
    "typical terms": "the weight of its terms in the whole group",
    "standing": "its place in its document, and its length",
    "role": "the lead or a decision counts more, debate or a signpost less",
    "query": "how well it matches the query",
    "no prose": "a heading, caption or the like that was not chosen",
}
_SHOWN = 40


@dataclass(frozen=True, repr=False)
class SentenceExplanation(Tabular):
    """All of `factors` multiply to `score`."""

    columns = ("part", "value", "meaning")

    text: str
    selected: bool
    factors: dict[str, float]
    score: float
    needs: list[str]
    """The sentences that must be chosen with it."""

    @classmethod
    def of(
        cls, passage: Passage, place: int, selected: bool, score: float
    ) -> "SentenceExplanation":
        sentence = passage.sentences[place]
        factors = sentence.factors()
        if passage.roles[place] != 1:
            factors["role"] = passage.roles[place]
        if passage.matches:
            factors["query"] = passage.gain(place, {}) / math.prod(factors.values())
        if not score:
            factors["no prose"] = 0.0
        others = (other for other in passage.with_context(place) if other != place)
        needs = [passage.sentences[other].text for other in others]
        return cls(sentence.text, selected, factors, score, needs)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def rows(self) -> Iterator[tuple[Any, ...]]:
        for place, (name, value) in enumerate(self.factors.items()):
            yield "× " * (place > 0) + name, value, MEANINGS[name]
        yield "= score", self.score, ""

    def _on_screen(self) -> tuple[Sequence[str], list[Sequence[Any]], str]:
        return self.columns, list(self.rows()), self._note()

    def _note(self) -> str:
        needs = "".join(f" It needs: {shortened(text, _SHOWN)}" for text in self.needs)
        state = "chosen" if self.selected else "not chosen"
        return f"{shortened(self.text, _SHOWN)}: {state}.{needs}"
