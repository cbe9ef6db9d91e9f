"""Asks a corpus each question of a report. Counts come from the calls that users make."""

import math
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress, starmap
from numbers import Integral
from statistics import median_low
from typing import Any, TypeAlias

import numpy as np

from jtfidf.core.arrays import Bools
from jtfidf.core.atomic import replacing
from jtfidf.core.errors import check_choice
from jtfidf.core.pool import in_forks, worker_count
from jtfidf.display.report import content
from jtfidf.display.report.content import Bar, Content, Line, Term
from jtfidf.display.report.page import LANGUAGES, page, wording_in
from jtfidf.explore.comparison import compare
from jtfidf.explore.crosstab import Cell, crosstab
from jtfidf.explore.finding import Finder
from jtfidf.explore.groups import By, Groups, Where, answered, as_fields, groups_of, select
from jtfidf.explore.network import network
from jtfidf.explore.predicates import Said, said_about
from jtfidf.explore.reporting.fields import grouping_fields
from jtfidf.explore.reporting.periods import Periods, periods_of
from jtfidf.explore.reporting.quoting import Quoter, evenly, label_text
from jtfidf.explore.theme_names import is_catch_all
from jtfidf.explore.themes import MOST_THEMES, Themes, themes
from jtfidf.explore.top_terms import top_terms
from jtfidf.explore.trend import trend
from jtfidf.index.collection import Collection
from jtfidf.index.parallel import POOL_FROM_BATCHES

_KEYWORDS, _SAID_OF, _PREDICATES, _MARKING_TERMS, _LINES = 20, 6, 5, 5, 6
_NODES, _LINKS = 40, 36
_THEME_TERMS = 6
_TRIAL, _LEAST_SAID = 100, 0.25
_MOST_GROUPS = 50
_FIELDS_IN_SOURCE = 2
_LEAST_FOR_THEMES = 20
_LONGEST_ANSWER = 400
# `ja.toml` and `en.toml` state these two.
_LEAST_FOR_SHARE = 5
_BEYOND_CHANCE = 2.58
"""An adjusted residual, at the 1% level."""

_Said: TypeAlias = list[tuple[Term, list[Bar]]]
_Shares: TypeAlias = list[tuple[Term | str, list[float]]]
"""Of each period's documents."""


def write_report(
    path: str | os.PathLike[str],
    collection: Collection,
    by: By | None,
    where: Where | None,
    title: str | None,
    language: str,
    themes: Themes | int | None,
) -> None:
    check_choice("language", language, LANGUAGES)
    if title is not None and not isinstance(title, str):
        raise TypeError(f"title must be a string, not {title!r:.80}.")
    # Opened first, so that a bad path is refused before the work.
    with replacing(path) as file:
        file.write(page(gather(collection, by, where, themes, language), title, language).encode())


def gather(
    collection: Collection,
    by: By | None,
    where: Where | None,
    wanted: Themes | int | None,
    language: str = "ja",
) -> Content:
    collection.source.text_analyzer("a report")
    records = collection.records
    selected = select(records, where)
    chosen = selected & answered(collection)
    used = list(compress(records, chosen.tolist()))
    if not used:
        raise ValueError("There is nothing to report: no chosen document has any text.")

    splits = _splits(collection, chosen, by, language)
    groups = {name: groups_of(collection, split, chosen, where) for name, split in splits.items()}
    sources = dict(list(groups.items())[:_FIELDS_IN_SOURCE])
    periods = periods_of(records, chosen)
    dated = groups_of(collection, periods.column, chosen) if periods else None
    if dated:
        sources.setdefault("", dated)
    ask = _Questions(collection, chosen, Quoter(collection, sources), dated)
    # Workers inherit the rankings and the abbreviations, which all sections need.
    best = top_terms(collection, chosen, _KEYWORDS, None, None).terms
    (listed, by_group, by_period), (keywords, said, moving), links, *groupings = _side_by_side(
        collection,
        partial(ask.about_themes, wanted, splits, groups),
        partial(ask.about_keywords, best),
        ask.network,
        *(partial(ask.grouping, name, split, where) for name, split in splits.items()),
    )
    length = median_low(len(record.text or record.title) for record in used)
    return Content(
        are_answers=length <= _LONGEST_ANSWER and 2 * sum(bool(r.title) for r in used) < len(used),
        total=len(records),
        excluded=int((~selected).sum()),
        conditions=[f"{field} = {_described(each)}" for field, each in (where or {}).items()],
        empty=int(selected.sum()) - len(used),
        documents=len(used),
        median_length=length,
        keywords=[Bar(term, term.documents, term.documents / len(used)) for term in keywords],
        said=said,
        themes=listed,
        unassigned=len(used) - sum(theme.documents for theme in listed),
        groupings=list(map(_with_cells, groupings, by_group)),
        timeline=_timeline(periods, dated, by_period, moving) if periods and dated else None,
        network=links,
    )


def _side_by_side(collection: Collection, *sections: Callable[[], Any]) -> Iterator[Any]:
    """What each returns. For a large corpus they run on all cores, so put the slowest first."""
    workers = worker_count(collection.jobs) if len(collection.parts) >= POOL_FROM_BATCHES else 1
    return in_forks(lambda place: sections[place](), len(sections), min(workers, len(sections)))


def _with_cells(grouping: content.Grouping, cells: list[list[content.Cell]]) -> content.Grouping:
    groups = [replace(group, themes=own) for group, own in zip(grouping.groups, cells, strict=True)]
    return replace(grouping, groups=groups)


def _timeline(
    periods: Periods, dated: Groups, of_themes: _Shares, of_terms: _Shares
) -> content.Timeline:
    def line(label: Term | str, shares: list[float]) -> Line:
        each = zip(dated.labels, shares, dated.sizes, strict=True)
        steady = {period: share for period, share, size in each if size >= _LEAST_FOR_SHARE}
        return Line(label, list(map(steady.get, periods.calendar)))

    sizes = dict(zip(dated.labels, dated.sizes, strict=True))
    counts = [sizes.get(label, 0) for label in periods.calendar]
    lines = (list(starmap(line, shares)) for shares in (of_themes, of_terms))
    return content.Timeline(periods.period, periods.calendar, counts, dated.left_out, *lines)


def _splits(collection: Collection, chosen: Bools, by: By | None, language: str) -> dict[str, By]:
    """Each way to group, by its name. Labels, a function and themes have none."""
    if by is None:
        return dict(grouping_fields(collection, chosen, wording_in(language)["in_brackets"]))
    if isinstance(by, list | tuple) and not by:
        return {}
    # A generator of labels is read more than once.
    by = list(by) if isinstance(by, Iterator) else by
    return {field: field for field in as_fields(collection.records, by)} or {"": by}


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


def _described(condition: Any) -> str:
    if isinstance(condition, range):
        condition = list(condition) if condition.step != 1 else slice(condition[0], condition[-1])
    if isinstance(condition, slice):
        return "..".join(map(label_text, (condition.start, condition.stop)))
    if callable(condition):
        return f"{getattr(condition, '__name__', 'function').strip('<>')}(…)"
    if isinstance(condition, Iterable) and not isinstance(condition, str):
        return ", ".join(map(_described, condition))
    return label_text(condition)


@dataclass(frozen=True)
class _Questions:
    collection: Collection
    chosen: Bools
    quoter: Quoter
    dated: Groups | None

    @property
    def _steady_periods(self) -> Groups | None:
        """If at least two have enough documents for a share."""
        sizes = self.dated.sizes if self.dated else []
        return self.dated if sum(size >= _LEAST_FOR_SHARE for size in sizes) > 1 else None

    def about_keywords(self, best: list[str]) -> tuple[list[Term], _Said, _Shares]:
        """With the most widespread first, what is said of them, and those that move most."""
        terms = [self.quoter.term(term, self.chosen) for term in best]
        terms.sort(key=lambda term: -term.documents)
        moving: _Shares = []
        if dated := self._steady_periods:
            points = trend(self.collection, best, dated)
            moving = [(term, [p.share for p in points if p.term == term.text]) for term in terms]
            moving.sort(key=lambda each: -_variance(each[1], dated.sizes))
        return terms, self._said(terms), moving[:_LINES]

    def _said(self, keywords: list[Term]) -> _Said:
        """Of the first keywords of which much is said: 客足が減る, but seldom コロナが…"""
        found: _Said = []
        for term in keywords:
            if len(found) == _SAID_OF or term.documents < _LEAST_FOR_SHARE:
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
    ) -> tuple[list[content.Theme], list[list[list[content.Cell]]], _Shares]:
        """The themes, their cells in each shown group of each split, and their shares over time."""
        found = _themes(self.collection, self.chosen, wanted)
        listed = self._listed(found) if found else []

        def rows(among: Groups) -> list[list[Cell]]:
            cells = crosstab(self.collection, found, among) if found and among.sizes[1:] else []
            return [[cell for cell in cells if cell.code == theme.label] for theme in listed]

        by_group = []
        for name, own in groups.items():
            table = [row for row in rows(own) if row and splits[name] is not found]
            by_group.append([[_cell(row[place], row) for row in table] for place in _shown(own)])
        over_time: _Shares = []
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


def _cell(cell: Cell, row: Sequence[Cell]) -> content.Cell:
    overall = sum(each.documents for each in row) / sum(each.size for each in row)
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
