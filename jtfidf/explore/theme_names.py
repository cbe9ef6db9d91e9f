"""What a reader is shown of a theme: its keywords, a label from those, and examples."""

from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from jtfidf.analysis.words.folding import fold
from jtfidf.core.arrays import Floats, Ints
from jtfidf.display.text import shortened
from jtfidf.explore.clustering import sums_by_group
from jtfidf.explore.profiles import Phrases, unit_length
from jtfidf.index.spellings import UsualSpellings

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Terms: TypeAlias = dict[str, float]
"""Best first, each with the share of the theme's documents that have it as a keyword."""

_BROAD = 1 / 3
_EXAMPLES, _TOO_ALIKE = 3, 0.6
_TERMS, _TERMS_IN_A_LABEL, _LABEL_WIDTH = 8, 3, 24
_SUBJECT_IDF = 7
"""A term that is commoner than this in general Japanese, such as 影響, says less in a label."""


def theme_terms(phrases: Phrases, theme: Ints, spellings: UsualSpellings) -> list[Terms]:
    """What many documents of a theme have and few others do. No term is in two themes."""
    themes = theme.max() + 1
    if not themes:
        return []
    having = sums_by_group(phrases.is_keyword, theme).astype(float)
    sizes = np.bincount(theme[theme >= 0], minlength=themes)[:, None]
    inside = having / np.maximum(sizes, 1)
    outside = (having.sum(axis=0) - having + 0.5) / (sizes.sum() - sizes + 1)
    # A single theme has no others to differ from.
    lift = (1 - outside / np.maximum(inside, outside)) if themes > 1 else 1
    scores = inside * lift * np.minimum(1, phrases.rarity / _SUBJECT_IDF)
    scores *= (scores.argmax(axis=0) == np.arange(themes)[:, None]) & (having >= sizes.clip(1, 2))
    best = (np.argsort(-row, kind="stable")[: min(4 * _TERMS, (row > 0).sum())] for row in scores)
    return [
        _unlike(spellings.of_keys(phrases.keys[columns]), shares[columns].tolist())
        for columns, shares in zip(best, inside, strict=True)
    ]


def _unlike(terms: list[str], shares: list[float]) -> Terms:
    """After 新型コロナウイルス, neither コロナ nor 新型コロナウイルス禍 tells more."""
    kept: Terms = {}
    for term, share in zip(terms, shares, strict=True):
        own = fold(term)
        if len(kept) < _TERMS and not any(own in each or each in own for each in map(fold, kept)):
            kept[term] = share
    return kept


def new_label(terms: Terms, example: str, taken: list[str]) -> str:
    """値上げ・原材料・高騰. A theme with no keyword, such as 高すぎる, is named by an example."""
    shown = list(terms)[:_TERMS_IN_A_LABEL]
    while len(shown) > 2 and len("・".join(shown)) > _LABEL_WIDTH:
        shown.pop()
    # 客・連休など: a reader must not take all of a broad theme to be about these few.
    ending = "など" * (0 < sum(terms[term] for term in shown) < _BROAD)
    label = first = "・".join(shown) + ending or shortened(" ".join(example.split()), _LABEL_WIDTH)
    number = 1
    while label in taken:
        number += 1
        label = f"{first} ({number})"
    return label


def narrows(terms: Terms, broader: Terms) -> bool:
    """Whether a theme is led by a longer form of another's first keyword: 消費税増税 of 消費税."""
    first = next(iter(broader), "")
    return len(first) > 2 and any(term.startswith(first) for term in list(terms)[:2])


def typical_rows(vectors: "csr_array", lead: Floats) -> list[int]:
    """Those that lead most clearly for their theme, but none that is much like an earlier one."""
    # 円安の影響である fits well and tells nothing, so a short document counts for less.
    sizes = np.diff(vectors.indptr)
    merit = lead * np.minimum(1, sizes / np.median(sizes)) ** 2
    vectors, is_left, taken = unit_length(vectors), np.ones(len(lead), bool), list[int]()
    while is_left.any() and len(taken) < _EXAMPLES:
        taken.append(int(np.where(is_left, merit, -np.inf).argmax()))
        is_left &= vectors @ vectors[taken[-1:]].toarray()[0] < _TOO_ALIKE
    return taken
