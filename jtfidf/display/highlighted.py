"""An article with its keywords or its summary marked in place."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from jtfidf.display.html import Mark, article, marked, pieces
from jtfidf.display.text import UNSAFE, shortened

CHARACTERS_ON_SCREEN = 20_000


@dataclass(frozen=True, repr=False)
class Highlighted:
    """An article with marks: HTML in a notebook, and from `str`; 【】 at a prompt."""

    title: str
    text: str
    marks: Sequence[Mark]
    title_marks: Sequence[Mark] = ()

    def _html(self, limit: int | None) -> str:
        shown = self.text[:limit]
        note = f"The first {len(shown):,} of {len(self.text):,} characters; .html has them all."
        return article(
            marked(self.title, self.title_marks),
            marked(shown, self.marks),
            note * (shown != self.text),
        )

    @property
    def html(self) -> str:
        """The whole article, as a fragment for a page."""
        return self._html(None)

    def to_html(self) -> str:
        return self.html

    def to_dict(self) -> dict[str, Any]:
        marks = {"marks": self.marks, "title_marks": self.title_marks}
        described = {name: [mark._asdict() for mark in each] for name, each in marks.items()}
        return {"title": self.title, "text": self.text} | described

    def _repr_html_(self) -> str:
        return self._html(CHARACTERS_ON_SCREEN)

    def __str__(self) -> str:
        return self.html

    def __repr__(self) -> str:
        shown = shortened(self.text, CHARACTERS_ON_SCREEN // 10)
        parts = (f"【{piece}】" if mark else piece for piece, mark in pieces(shown, self.marks))
        return UNSAFE.sub("", "".join(parts))
