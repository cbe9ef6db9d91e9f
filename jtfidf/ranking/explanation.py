"""The arithmetic behind one term's score, or why it has none."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from jtfidf.display.table import Tabular

MEANINGS = {
    "norm": "1 / the document's norm",
    "repetition": "how its count compares with the rest of the text",
    "stands alone": "used as a whole phrase, or only inside longer ones",
    "title": "it or its words are in the title, or come early",
    "position": "where it first and last appears",
    "length": "its characters and words",
    "rarity": "how rare its words are in general Japanese",
    "kind of word": "its script and parts of speech",
    "its words": "how often its words appear, and form compounds",
    "context": "the particles, quotes and terms around it",
    "other documents": "how other documents use it, if any do",
    "standing": "how far it is behind the best candidate",
    "repeated lines": "uses in lines that many documents repeat",
    "overlap": "it holds, or is part of, a better keyword",
}


@dataclass(frozen=True, repr=False)
class Explanation(Tabular):
    """`tf` × `idf` × all of `factors` is `score`."""

    columns = ("part", "value", "meaning")

    term: str
    reason: str
    """In words: its rank, or why it is no keyword."""
    rank: int | None = None
    count: int = 0
    whole: int = 0
    """How many of its occurrences are not part of a longer phrase."""
    n: int = 0
    """The documents of the corpus or reference that have it, out of `N`."""
    N: int = 0
    tf: float = 0.0
    idf: float = 0.0
    factors: dict[str, float] = field(default_factory=dict)
    score: float = 0.0
    formulas: tuple[str, str] = ("", "")
    """Of tf and idf."""

    def rows(self) -> Iterator[tuple[Any, ...]]:
        if self.count:
            yield (
                "tf",
                self.tf,
                f"{self.formulas[0]}, where f = {self.count} ({self.whole} as a whole phrase)",
            )
            yield (
                "× idf",
                self.idf,
                self.formulas[1] + f"; in {self.n:,} of {self.N:,} documents" * bool(self.N),
            )
            yield from (
                (f"× {name}", value, MEANINGS[name]) for name, value in self.factors.items()
            )
            yield "= score", self.score, ""

    def _on_screen(self) -> tuple[Sequence[str], list[Sequence[Any]], str]:
        return self.columns if self.count else (), list(self.rows()), f"{self.term}: {self.reason}"
