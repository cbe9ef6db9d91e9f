"""What a reader is shown of a theme: its keywords, a label from those, and examples."""

from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from jtfidf.analysis.words.folding import fold
from jtfidf.core.arrays import Bools, Floats, Ints
from jtfidf.core.regex import regex
from jtfidf.display.text import shortened
from jtfidf.explore.clustering import sums_by_group
from jtfidf.explore.profiles import Phrases, unit_length
from jtfidf.index.spellings import UsualSpellings
from jtfidf.ranking.pooling import SUBJECT_IDF

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Terms: TypeAlias = dict[str, Bools]
"""Best first, each with which of the theme's documents have it."""

_LEAST_IN_A_LABEL = 0.15
_BROAD, _CATCH_ALL = 2 / 3, 1 / 3
"""Shares of a theme's documents that have any term of its label."""
_MOSTLY = 0.6
# 来客数・減少 reads as a statement, so most of the theme must have 減少.
_DIRECTION = regex(
    "(?:増加|減少|[激急微][増減]|上昇|低下|下落|[好不堅低]調|改善|悪化|回復|低迷|落ち込み|横ばい)(?:傾向)?"
)
_CATCH_ALL_OPENING = "その他（"
_EXAMPLES, _TOO_ALIKE = 3, 0.6
_TERMS, _TERMS_IN_A_LABEL, _LABEL_WIDTH = 8, 3, 24


def theme_terms(phrases: Phrases, theme: Ints, spellings: UsualSpellings) -> list[Terms]:
    """What many documents of a theme have and few others do. No term is in two themes."""
    themes = theme.max() + 1
    if not themes:
        return []
    sizes = np.bincount(theme[theme >= 0], minlength=themes)[:, None]
    has = (phrases.counts > 0).tocsc()
    as_keyword, anywhere = (sums_by_group(each, theme) for each in (phrases.is_keyword, has))
    subject = np.minimum(1, phrases.rarity / SUBJECT_IDF)
    scores, coverage = (subject * _excess(each, sizes) for each in (as_keyword, anywhere))
    scores *= scores.argmax(axis=0) == np.arange(themes)[:, None]
    scores *= (as_keyword >= sizes.clip(1, 2)) & (coverage > 0)
    found = []
    for number, row in enumerate(scores):
        best = np.argsort(-row, kind="stable")[: min(4 * _TERMS, (row > 0).sum())]
        # Keywords choose the terms, but a rare one, such as エアコン, must not lead them.
        best = best[np.argsort(-coverage[number, best], kind="stable")]
        having = has[:, best].toarray()[theme == number].T
        found.append(_unlike(dict(zip(spellings.of_keys(phrases.keys[best]), having, strict=True))))
    return found


def _excess(having: Floats, sizes: Ints) -> Floats:
    """By how much a term's share in each theme exceeds its share in the others."""
    inside: Floats = having / np.maximum(sizes, 1)
    if len(sizes) == 1:
        return inside
    outside = (having.sum(axis=0) - having + 0.5) / (sizes.sum() - sizes + 1)
    excess: Floats = np.maximum(inside - outside, 0)
    return excess


def _unlike(terms: Terms) -> Terms:
    """After 新型コロナウイルス, neither コロナ nor 新型コロナウイルス禍 tells more."""
    kept: Terms = {}
    for term, having in terms.items():
        own = fold(term)
        # 来客 gives way to 来客数, if most of its documents have that.
        is_fragment = any(
            own != fold(other) and own in fold(other) and has_other.sum() >= _MOSTLY * having.sum()
            for other, has_other in terms.items()
        )
        if not is_fragment and not any(own in each or each in own for each in map(fold, kept)):
            kept[term] = having
        if len(kept) == _TERMS:
            break
    return kept


def new_label(terms: Terms, example: str, taken: list[str]) -> str:
    """A theme with no keyword, such as 高すぎる, is named by an example."""
    label = first = _label(terms) if terms else shortened(" ".join(example.split()), _LABEL_WIDTH)
    number = 1
    while label in taken:
        number += 1
        label = f"{first} ({number})"
    return label


def _label(terms: Terms) -> str:
    """値上げ・原材料, 値上げ・原材料など or その他（値上げ・原材料など）, by coverage."""
    fair = [t for t in terms if not _DIRECTION.fullmatch(t) or terms[t].mean() >= _MOSTLY]
    first = (fair or list(terms))[:_TERMS_IN_A_LABEL]
    while len(first) > 2 and len("・".join(first)) > _LABEL_WIDTH:
        first.pop()
    first.sort(key=lambda term: -terms[term].sum())
    shown = [term for term in first if terms[term].mean() >= _LEAST_IN_A_LABEL]
    covered = np.any([terms[term] for term in shown], axis=0).mean()
    if covered < _CATCH_ALL:
        return f"{_CATCH_ALL_OPENING}{'・'.join(first)}など）"
    return "・".join(shown) + "など" * bool(covered < _BROAD)


def is_catch_all(label: str) -> bool:
    return label.startswith(_CATCH_ALL_OPENING)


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
