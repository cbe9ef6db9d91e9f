"""What the documents are about, with no labels given."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from jtfidf.core.arrays import Bools, Floats, Ints
from jtfidf.core.errors import check_count
from jtfidf.core.keys import string_keys
from jtfidf.display import plots
from jtfidf.display.frames import as_column
from jtfidf.display.table import Table
from jtfidf.display.text import shortened
from jtfidf.explore.clustering import clusters, sums_by_group, unit_rows
from jtfidf.explore.groups import answered
from jtfidf.explore.profiles import Phrases, profiles, unit_length
from jtfidf.explore.theme_names import new_label, theme_terms
from jtfidf.index.collection import Collection
from jtfidf.reading.records import Id, Record

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from scipy.sparse import csr_array

MOST_THEMES = 100
_SAMPLE = 6000
"""Themes are found in this many documents, and then every document joins its nearest."""
_REFINEMENTS = 2
_OUTLIER = 0.3
"""Of the median cosine of a theme's documents with it."""
_EXAMPLES, _EXAMPLE_CHOICE = 3, 200
_TOO_ALIKE = 0.6


@dataclass(frozen=True, slots=True)
class Theme:
    label: str
    terms: list[str]
    documents: int
    share: float
    """Of the chosen documents that have words."""
    examples: list[str]
    """The texts of typical documents, whole."""
    example_ids: list[Id | None]


class Themes(Table[Theme]):
    """Largest first."""

    columns = ("label", "terms", "documents", "share", "examples")

    def __init__(
        self,
        items: Sequence[Theme],
        theme: Ints,
        unassigned: int,
        empty: int,
        frame: tuple[str, Any],
    ) -> None:
        super().__init__(items)
        self.unassigned = unassigned
        """How many of the chosen documents are in no theme."""
        self.empty = empty
        """How many of those have no words. The rest are outliers."""
        self._theme, self._frame = theme, frame

    @property
    def labels(self) -> list[str]:
        return [theme.label for theme in self]

    def to_column(self) -> Any:
        """Each document's label or None, as a column for the frame that they came from."""
        labels = [*self.labels, None]
        return as_column("theme", [labels[each] for each in self._theme.tolist()], *self._frame)

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"unassigned": self.unassigned, "empty": self.empty}

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """A bar for each theme's share."""
        return plots.bars({"": [(theme.label, theme.share) for theme in self]}, ax)

    def _note(self) -> str:
        return f"In no theme: {self.unassigned:,}" + f" ({self.empty:,} empty)" * bool(self.empty)

    def _on_screen(self) -> tuple[Sequence[str], list[Sequence[Any]], str]:
        rows: list[Sequence[Any]] = [
            (theme.label, theme.documents, theme.share, shortened(theme.examples[0], 40))
            for theme in self
        ]
        note = f"{self._note()}." if rows else "Nothing found."
        return ("label", "documents", "share", "example"), rows, note


def themes(collection: Collection, chosen: Bools, n: int | None, frame: tuple[str, Any]) -> Themes:
    if n is not None:
        check_count("n", n)
        if n > MOST_THEMES:
            raise ValueError(f"n must be at most {MOST_THEMES}, not {n}.")
    positions = (chosen & answered(collection)).nonzero()[0]
    theme, items = np.full(len(chosen), -1), list[Theme]()
    if len(positions):
        # In the order of their hashes, the same texts give the same themes however they are sorted.
        records = [collection.records[position] for position in positions.tolist()]
        keys = string_keys([f"{each.title}\n{each.text[:1000]}" for each in records])
        order = keys.argsort(kind="stable")
        theme[positions[order]], items = _found(collection, positions[order], keys[order], n)
    total = int(chosen.sum())
    return Themes(items, theme, total - int((theme >= 0).sum()), total - len(positions), frame)


def _found(
    collection: Collection, positions: Ints, text_keys: Ints, n: int | None
) -> tuple[Ints, list[Theme]]:
    records = [collection.records[position] for position in positions.tolist()]
    phrases = Phrases.of(collection, positions)
    vectors = profiles(phrases, records, has_text=collection.source.analyzer is not None)
    theme, fit = _assigned(vectors, text_keys, n)
    sizes = np.bincount(theme[theme >= 0]).tolist()
    items: list[Theme] = []
    for number, terms in enumerate(theme_terms(phrases, theme, len(sizes), collection.spellings)):
        typical = [records[row] for row in _typical(vectors, fit * (theme == number), text_keys)]
        examples = list(map(_text_of, typical))
        label = new_label(terms, examples[0], [item.label for item in items])
        size, ids = sizes[number], [record.id for record in typical]
        items.append(Theme(label, terms, size, size / len(records), examples, ids))
    return theme, items


def _text_of(record: Record) -> str:
    return record.text if record.text.strip() else record.title


def _assigned(vectors: "csr_array", text_keys: Ints, n: int | None) -> tuple[Ints, Floats]:
    """Each row's theme or -1, with 0 for the largest, and its cosine with the rest of the theme."""
    theme, linked = np.full(len(text_keys), -1), np.diff(vectors.indptr).nonzero()[0]
    if not len(linked):
        return theme, np.zeros(len(theme))
    sample = linked[np.linspace(0, len(linked) - 1, min(len(linked), _SAMPLE)).round().astype(int)]
    _, firsts, copies = np.unique(text_keys[sample], return_index=True, return_inverse=True)
    distinct = vectors[sample[firsts]]
    theme[sample] = clusters(unit_length(distinct[:, np.unique(distinct.indices)]), copies, n)
    count = theme.max() + 1
    for _ in range(_REFINEMENTS):
        centres = unit_rows(sums_by_group(vectors, theme, count))
        theme[linked] = (vectors @ centres.T).argmax(axis=1)[linked]

    fit = _fit(vectors, theme, count)
    for number in np.unique(theme[linked]).tolist():
        own = theme == number
        theme[own & (fit <= max(_OUTLIER * np.median(fit[own]), 1e-3))] = -1
    by_size = np.argsort(-np.bincount(theme[theme >= 0], minlength=count), kind="stable")
    return np.append(by_size.argsort(), -1)[theme], fit


def _fit(vectors: "csr_array", theme: Ints, count: int) -> Floats:
    """Each row's cosine with the sum of its theme's other rows."""
    sums = sums_by_group(vectors, theme, count)
    with_all = (vectors @ sums.T)[np.arange(len(theme)), theme]
    with_itself = vectors.power(2).sum(axis=1)
    others_squared = (sums**2).sum(axis=1)[theme] - 2 * with_all + with_itself
    fit: Floats = (with_all - with_itself) / np.sqrt(others_squared.clip(1e-3))
    return fit


def _typical(vectors: "csr_array", fit: Floats, text_keys: Ints) -> list[int]:
    """The rows that fit best, passing over any that is much like one already taken."""
    rows = np.unique(text_keys, return_index=True)[1]
    rows = rows[fit[rows] > 0]
    rows = rows[np.argsort(-fit[rows], kind="stable")[:_EXAMPLE_CHOICE]]
    choice = unit_length(vectors[rows])
    taken: list[int] = []
    is_left = np.ones(len(rows), bool)
    while is_left.any() and len(taken) < _EXAMPLES:
        taken.append(int(is_left.argmax()))
        is_left &= choice @ choice[taken[-1:]].toarray()[0] < _TOO_ALIKE
    return [int(rows[place]) for place in taken]
