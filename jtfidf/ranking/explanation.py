"""The arithmetic behind one term's score, or why it has none."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from jtfidf.display.table import Tabular
from jtfidf.ranking.signals import GROUPS

MEANINGS = {
    "norm": "1 / the document's norm",
    **GROUPS,
    "repeated lines": "uses in lines that many documents repeat",
    "asides": "uses in links, credits or a fixed phrase, or as a label, role or source",
    "overlap": "it holds, or is part of, a better keyword; 0 if it is not listed",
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
    rule: str | None = None
    """The rule that made it one phrase, unless it is just a run of nouns."""
    kind: str | None = None
    merged: dict[str, str] = field(default_factory=dict)
    """Its aliases in this document, and why each counts with it."""

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"formulas": list(self.formulas)}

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
        return self.columns if self.count else (), list(self.rows()), self._note()

    def _note(self) -> str:
        by_rule = f" Made by the rule: {self.rule}." if self.rule else ""
        merged = "".join(f" It counts {alias}: {why}." for alias, why in self.merged.items())
        return f"{self.term}: {self.reason}{merged}{by_rule}"
