"""What the documents are about, with no labels given."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import TYPE_CHECKING, Any

import numpy as np

from jtfidf.core.arrays import Bools, Floats, Ints
from jtfidf.core.errors import check_count
from jtfidf.core.keys import string_keys
from jtfidf.core.regex import regex
from jtfidf.display import plots
from jtfidf.display.frames import as_column
from jtfidf.display.table import Table
from jtfidf.display.text import shortened
from jtfidf.explore.clustering import clusters, one_blas_thread, sums_by_group, unit_rows
from jtfidf.explore.groups import answered
from jtfidf.explore.profiles import Phrases, profiles, unit_length
from jtfidf.explore.sampling import evenly
from jtfidf.explore.theme_names import Terms, narrows, new_label, theme_terms, typical_rows
from jtfidf.index.collection import Collection
from jtfidf.reading.records import Id, Record

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from scipy.sparse import csr_array

MOST_THEMES = 100
_SAMPLE = 6000
"""Themes are found in this many documents, and then every document joins its nearest."""
_REFINEMENTS = 2
_OUTLIER = 0.2
"""Of the median cosine of a theme's documents with it."""
_RELATED = 0.2
# 特になし, 要望は特にありません。, わからない
_NOTHING_TO_SAY = regex(
    r"\W*(?:今の(?:ところ|所)|現時点で|ご?意見|ご?要望|コメント|特記事項|該当|回答|[特別]に?|とくに|[はも、\s]){0,6}"
    r"(?:[な無]し|ナシ|[な無]い|無|(?:あり|有り|ござい)ません|(?:[わ分]か|思い[つ付])(?:[らか]ない|[りき]ません))"
    r"(?:です|でした)?\W*"
)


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
        """How many of those have no words. The rest are outliers, or say only 特になし."""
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
        shares = [(theme.label, 100 * theme.share) for theme in self]
        return plots.bars({"": shares}, ax, "% of documents", [f"{self._note()}."])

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
        with one_blas_thread():
            theme[positions[order]], items = _found(collection, positions[order], keys[order], n)
    total = int(chosen.sum())
    return Themes(items, theme, total - int((theme >= 0).sum()), total - len(positions), frame)


def _found(
    collection: Collection, positions: Ints, text_keys: Ints, n: int | None
) -> tuple[Ints, list[Theme]]:
    records = [collection.records[position] for position in positions.tolist()]
    phrases = Phrases.of(collection, positions)
    vectors = profiles(phrases, records, has_text=collection.source.analyzer is not None)
    theme = _nearest_themes(vectors, text_keys, _says_something(records), n)
    if n is None:
        theme = _merged(theme, vectors, theme_terms(phrases, theme, collection.spellings))
    fit, lead = _fit(vectors, theme)
    theme = _by_size(_without_outliers(theme, fit))
    sizes = np.bincount(theme[theme >= 0]).tolist()
    items: list[Theme] = []
    for number, terms in enumerate(theme_terms(phrases, theme, collection.spellings)):
        members = (theme == number).nonzero()[0]
        members = members[np.unique(text_keys[members], return_index=True)[1]]
        typical = [records[members[row]] for row in typical_rows(vectors[members], lead[members])]
        examples = list(map(_text_of, typical))
        label = new_label(terms, examples[0], [item.label for item in items])
        size, ids = sizes[number], [record.id for record in typical]
        items.append(Theme(label, list(terms), size, size / len(records), examples, ids))
    return theme, items


def _text_of(record: Record) -> str:
    return record.text if record.text.strip() else record.title


def _says_something(records: Sequence[Record]) -> Bools:
    return np.array([not _NOTHING_TO_SAY.fullmatch(_text_of(each)) for each in records])


def _nearest_themes(vectors: "csr_array", text_keys: Ints, usable: Bools, n: int | None) -> Ints:
    """Each row's theme, or -1 if it shares nothing with any other."""
    theme = np.full(len(text_keys), -1)
    linked = usable & (np.diff(vectors.indptr) > 0)
    if not linked.any():
        return theme
    sample = evenly(linked, _SAMPLE).nonzero()[0]
    _, firsts, copies = np.unique(text_keys[sample], return_index=True, return_inverse=True)
    distinct = vectors[sample[firsts]]
    theme[sample] = clusters(unit_length(distinct[:, np.unique(distinct.indices)]), copies, n)
    for _ in range(_REFINEMENTS):
        centres = unit_rows(sums_by_group(vectors, theme))
        theme[linked] = (vectors @ centres.T).argmax(axis=1)[linked]
    return _by_size(theme)


def _merged(theme: Ints, vectors: "csr_array", terms: list[Terms]) -> Ints:
    """消費税 and 消費税増税 are one theme to a reader, if their documents are alike too."""
    centres, into = unit_rows(sums_by_group(vectors, theme)), np.arange(len(terms))
    for one, other in permutations(range(len(terms)), 2):
        if centres[one] @ centres[other] > _RELATED and narrows(terms[one], terms[other]):
            into[into == into[one]] = into[other]
    return _by_size(np.append(into, -1)[theme])


def _fit(vectors: "csr_array", theme: Ints) -> tuple[Floats, Floats]:
    """Each row's cosine with the rest of its theme, and its lead over the next nearest theme."""
    sums, own = sums_by_group(vectors, theme), (np.arange(len(theme)), theme)
    if not len(sums):
        return np.zeros(len(theme)), np.zeros(len(theme))
    products, lengths = vectors @ sums.T, np.linalg.norm(sums, axis=1)
    with_itself = vectors.power(2).sum(axis=1)
    rest_squared = lengths[theme] ** 2 - 2 * products[own] + with_itself
    fit = (products[own] - with_itself) / np.sqrt(rest_squared.clip(1e-3))
    products[own] = 0
    return fit, fit - (products / lengths).max(axis=1)


def _without_outliers(theme: Ints, fit: Floats) -> Ints:
    usual = [np.median(fit[theme == number]) for number in range(theme.max() + 1)]
    least = _OUTLIER * np.array([*usual, 0])[theme]
    return np.where(fit > least.clip(1e-3), theme, -1)


def _by_size(theme: Ints) -> Ints:
    """Numbered again from the largest, with no number left unused."""
    order = np.argsort(-np.bincount(theme[theme >= 0]), kind="stable")
    return np.append(order.argsort(), -1)[theme]
