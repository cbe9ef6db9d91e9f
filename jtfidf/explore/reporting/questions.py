"""The question behind each section of a report. Counts come from the calls that users make."""

import math
from dataclasses import dataclass
from itertools import groupby
from numbers import Integral
from operator import attrgetter
from typing import TypeAlias

import numpy as np

from jtfidf.core.arrays import Bools
from jtfidf.display.report import content
from jtfidf.display.report.content import Bar, Term
from jtfidf.explore.comparison import compare
from jtfidf.explore.conditions import Where
from jtfidf.explore.crosstab import Cell, crosstab
from jtfidf.explore.finding import Finder
from jtfidf.explore.groups import By, Groups, groups_of
from jtfidf.explore.network import network
from jtfidf.explore.predicates import Said, said_about
from jtfidf.explore.reporting.quoting import Quoter, label_text
from jtfidf.explore.sampling import evenly
from jtfidf.explore.theme_names import is_catch_all
from jtfidf.explore.themes import MOST_THEMES, Themes, themes
from jtfidf.explore.trend import trend
from jtfidf.index.collection import Collection

_SAID_OF, _PREDICATES, _MARKING_TERMS, _LINES = 6, 5, 5, 6
_NODES, _LINKS = 40, 36
_THEME_TERMS = 6
_TRIAL, _LEAST_SAID = 100, 0.25
_MOST_GROUPS = 50
_LEAST_FOR_THEMES = 20
# `ja.toml` and `en.toml` state these two.
LEAST_FOR_SHARE = 5
_BEYOND_CHANCE = 2.58
"""An adjusted residual, at the 1% level."""

_Said: TypeAlias = list[tuple[Term, list[Bar]]]
Shares: TypeAlias = list[tuple[Term | str, list[float]]]
"""Of each period's documents."""


@dataclass(frozen=True)
class Questions:
    collection: Collection
    chosen: Bools
    quoter: Quoter
    dated: Groups | None

    @property
    def _steady_periods(self) -> Groups | None:
        """If at least two have enough documents for a share."""
        sizes = self.dated.sizes if self.dated else []
        return self.dated if sum(size >= LEAST_FOR_SHARE for size in sizes) > 1 else None

    def about_keywords(self, best: list[str]) -> tuple[list[Term], _Said, Shares]:
        """With the most widespread first, what is said of them, and those that move most."""
        terms = [self.quoter.term(term, self.chosen) for term in best]
        terms.sort(key=lambda term: -term.documents)
        moving: Shares = []
        if dated := self._steady_periods:
            points = trend(self.collection, best, dated)
            moving = [(term, [p.share for p in points if p.term == term.text]) for term in terms]
            moving.sort(key=lambda each: -_variance(each[1], dated.sizes))
        return terms, self._said(terms), moving[:_LINES]

    def _said(self, keywords: list[Term]) -> _Said:
        """Of the first keywords of which much is said: 客足が減る, but seldom コロナが…"""
        found: _Said = []
        for term in keywords:
            if len(found) == _SAID_OF or term.documents < LEAST_FOR_SHARE:
                break
            # A sample tells whether it is worth parsing every use.
            sample = evenly(Finder(self.collection).having(term.text, self.chosen), _TRIAL)
            trial = said_about(self.collection, sample, term.text, 1)
            if trial.with_predicate < _LEAST_SAID * trial.documents:
                continue
            predicates = said_about(self.collection, self.chosen, term.text, _PREDICATES)
            if len(predicates) > 1 and predicates[0].documents > 1:
                found.append((term, [self._predicate(term, said) for said in predicates]))
        return found

    def _predicate(self, term: Term, said: Said) -> Bar:
        quote = self.quoter.example(self.collection.positions[said.id], said.example)
        label = Term(said.predicate, term.text, said.documents, [quote])
        return Bar(label, said.documents, said.share)

    def about_themes(
        self, wanted: Themes | int | None, splits: dict[str, By], groups: dict[str, Groups]
    ) -> tuple[list[content.Theme], list[list[list[content.Cell]]], Shares]:
        """The themes, their cells in each shown group of each split, and their shares over time."""
        found = _themes(self.collection, self.chosen, wanted)
        listed = self._listed(found) if found else []

        def rows(among: Groups) -> list[list[Cell]]:
            cells = crosstab(self.collection, found, among) if found and among.sizes[1:] else []
            by_code = {code: list(own) for code, own in groupby(cells, attrgetter("code"))}
            return [by_code.get(theme.label, []) for theme in listed]

        by_group = []
        for name, own in groups.items():
            table = [row for row in rows(own) if row and splits[name] is not found]
            usual = [sum(cell.documents for cell in row) / sum(own.sizes) for row in table]
            by_group.append(
                [list(map(_cell, [row[place] for row in table], usual)) for place in _shown(own)]
            )
        over_time: Shares = []
        if dated := self._steady_periods:
            over_time = [(row[0].code, [cell.share for cell in row]) for row in rows(dated)]
        return listed, by_group, over_time

    def _listed(self, found: Themes) -> list[content.Theme]:
        """Themes from the caller may cover more documents than the report does."""
        groups, listed = groups_of(self.collection, found, self.chosen), []
        by_label = {theme.label: theme for theme in found}
        for place, (label, size) in enumerate(zip(groups.labels, groups.sizes, strict=True)):
            theme, own = by_label[label], groups.number == place
            terms = [self.quoter.term(term, own, label) for term in theme.terms[:_THEME_TERMS]]
            typical = [self.collection.positions[each] for each in theme.example_ids]
            examples = [self.quoter.example(document) for document in typical if own[document]]
            terms = [term for term in terms if term.documents]
            share = size / self.chosen.sum()
            listed.append(content.Theme(label, size, share, terms, examples, is_catch_all(label)))
        return listed

    def grouping(self, name: str, by: By, where: Where | None) -> content.Grouping:
        """Without the cells of themes."""
        comparison = compare(self.collection, self.chosen, by, _MARKING_TERMS, where)
        groups, shown = comparison.groups, []
        for place in _shown(groups):
            label, size = label_text(groups.labels[place]), groups.sizes[place]
            own, within = groups.number == place, f"{name}: " * bool(name) + label
            bars = [
                Bar(self.quoter.term(m.term, own, within), m.documents, m.share, m.rest_share)
                for m in sorted(comparison[groups.labels[place]], key=lambda m: -m.share)
            ]
            shown.append(content.Group(label, size, size / self.chosen.sum(), bars, []))
        return content.Grouping(name, shown, groups.left_out, len(groups.labels) - len(shown))

    def network(self) -> content.Network:
        # One shared document makes no pair.
        links = network(self.collection, self.chosen, _NODES, _LINKS)
        kept = [link for link in links if link.documents > 1]
        terms = list(dict.fromkeys(term for link in kept for term in (link.term, link.other)))
        return content.Network(
            [self.quoter.term(term, self.chosen) for term in terms],
            [(terms.index(link.term), terms.index(link.other), link.score) for link in kept],
        )


def _shown(groups: Groups) -> list[int]:
    """The places of the largest."""
    return sorted(np.argsort(np.negative(groups.sizes), kind="stable")[:_MOST_GROUPS].tolist())


def _cell(cell: Cell, overall: float) -> content.Cell:
    # The residual overrates a lone document in a small group.
    is_lone = cell.residual > 0 and cell.documents < 3
    if abs(cell.residual) <= _BEYOND_CHANCE or is_lone:
        return content.Cell(cell.documents, cell.share, 0)
    return content.Cell(
        cell.documents, cell.share, math.log2(np.clip(cell.share / overall, 0.5, 2))
    )


def _variance(shares: list[float], sizes: list[int]) -> float:
    mean = np.average(shares, weights=sizes)
    return float(np.average((np.array(shares) - mean) ** 2, weights=sizes))


def _themes(collection: Collection, chosen: Bools, wanted: Themes | int | None) -> Themes | None:
    if isinstance(wanted, Themes):
        return wanted
    if wanted is not None and not (isinstance(wanted, Integral) and 0 <= wanted <= MOST_THEMES):
        raise ValueError(
            f"themes must be a number from 0 to {MOST_THEMES}, or a result of corpus.themes(),"
            f" not {wanted!r:.80}."
        )
    if wanted == 0 or (wanted is None and chosen.sum() < _LEAST_FOR_THEMES):
        return None
    return themes(collection, chosen, wanted, ("", None))
