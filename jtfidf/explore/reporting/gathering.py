"""Asks a corpus each question of a report. Counts come from the calls that users make."""

import math
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from numbers import Integral
from statistics import median_low
from typing import Any

import numpy as np

from jtfidf.core.arrays import Bools
from jtfidf.core.atomic import replacing
from jtfidf.core.errors import check_choice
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
from jtfidf.explore.themes import MOST_THEMES, Themes, themes
from jtfidf.explore.top_terms import top_terms
from jtfidf.explore.trend import trend
from jtfidf.index.collection import Collection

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
    if periods := periods_of(records, chosen):
        sources.setdefault("", groups_of(collection, periods.column, chosen))
    ask = _Questions(
        collection, chosen, Quoter(collection, sources), _themes(collection, chosen, wanted)
    )
    keywords, listed = ask.keywords(), ask.listed_themes()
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
        said=ask.said(keywords),
        themes=listed,
        unassigned=len(used) - sum(theme.documents for theme in listed),
        groupings=[ask.grouping(name, split, where) for name, split in splits.items()],
        timeline=periods and ask.timeline(periods, keywords),
        network=ask.network(),
    )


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
    themes: Themes | None

    def keywords(self) -> list[Term]:
        """The best, with the most widespread first."""
        best = top_terms(self.collection, self.chosen, _KEYWORDS, None, None).terms
        terms = [self.quoter.term(term, self.chosen) for term in best]
        return sorted(terms, key=lambda term: -term.documents)

    def said(self, keywords: list[Term]) -> list[tuple[Term, list[Bar]]]:
        """Of the first keywords of which much is said: 客足が減る, but seldom コロナが…"""
        found: list[tuple[Term, list[Bar]]] = []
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

    def listed_themes(self) -> list[content.Theme]:
        """Themes from the caller may cover more documents than the report does."""
        if not self.themes:
            return []
        groups, listed = groups_of(self.collection, self.themes, self.chosen), []
        by_label = {theme.label: theme for theme in self.themes}
        for place, (label, size) in enumerate(zip(groups.labels, groups.sizes, strict=True)):
            theme, own = by_label[label], groups.number == place
            terms = [self.quoter.term(term, own, label) for term in theme.terms[:_THEME_TERMS]]
            typical = [self.collection.positions[each] for each in theme.example_ids]
            examples = [self.quoter.example(document) for document in typical if own[document]]
            terms = [term for term in terms if term.documents]
            listed.append(content.Theme(label, size, size / self.chosen.sum(), terms, examples))
        return listed

    def grouping(self, name: str, by: By, where: Where | None) -> content.Grouping:
        comparison = compare(self.collection, self.chosen, by, _MARKING_TERMS, where)
        groups, shown = comparison.groups, []
        rows = {} if by is self.themes else self._theme_rows(groups)
        for place in sorted(np.argsort(np.negative(groups.sizes), kind="stable")[:_MOST_GROUPS]):
            label, size = label_text(groups.labels[place]), groups.sizes[place]
            own, within = groups.number == place, f"{name}: " * bool(name) + label
            bars = [
                Bar(self.quoter.term(m.term, own, within), m.documents, m.share, m.rest_share)
                for m in sorted(comparison[groups.labels[place]], key=lambda m: -m.share)
            ]
            cells = [_cell(row[place], row) for row in rows.values()]
            shown.append(content.Group(label, size, size / self.chosen.sum(), bars, cells))
        return content.Grouping(name, shown, groups.left_out, len(groups.labels) - len(shown))

    def _theme_rows(self, groups: Groups) -> dict[str, list[Cell]]:
        """For each theme of `listed_themes`, its cell in each group."""
        if not self.themes:
            return {}
        cells = crosstab(self.collection, self.themes, groups)
        labels = groups_of(self.collection, self.themes, self.chosen).labels
        return {label: [cell for cell in cells if cell.code == label] for label in labels}

    def timeline(self, periods: Periods, terms: list[Term]) -> content.Timeline:
        groups = groups_of(self.collection, periods.column, self.chosen)
        sizes = dict(zip(groups.labels, groups.sizes, strict=True))
        points = trend(self.collection, [term.text for term in terms], groups)

        def line(label: Term | str, shares: list[float]) -> Line:
            each = zip(groups.labels, shares, groups.sizes, strict=True)
            steady = {period: share for period, share, size in each if size >= _LEAST_FOR_SHARE}
            return Line(label, list(map(steady.get, periods.calendar)))

        of_themes, of_terms = [], []
        if sum(size >= _LEAST_FOR_SHARE for size in groups.sizes) > 1:
            rows = self._theme_rows(groups).items()
            of_themes = [line(label, [cell.share for cell in row]) for label, row in rows]
            shares = {term.text: [p.share for p in points if p.term == term.text] for term in terms}
            moving = sorted(terms, key=lambda term: -_variance(shares[term.text], groups.sizes))
            of_terms = [line(term, shares[term.text]) for term in moving[:_LINES]]
        counts = [sizes.get(label, 0) for label in periods.calendar]
        return content.Timeline(
            periods.period, periods.calendar, counts, groups.left_out, of_themes, of_terms
        )

    def network(self) -> content.Network:
        # One shared document makes no pair.
        links = network(self.collection, self.chosen, _NODES, _LINKS)
        kept = [link for link in links if link.documents > 1]
        terms = list(dict.fromkeys(term for link in kept for term in (link.term, link.other)))
        return content.Network(
            [self.quoter.term(term, self.chosen) for term in terms],
            [(terms.index(link.term), terms.index(link.other), link.score) for link in kept],
        )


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
