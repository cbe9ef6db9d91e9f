"""Chooses the documents and groups of a report, and puts its sections together."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import compress, starmap
from statistics import median_low
from typing import Any

from jtfidf.core.arrays import Bools
from jtfidf.core.atomic import replacing
from jtfidf.core.errors import check_choice
from jtfidf.core.pool import in_forks, worker_count
from jtfidf.display.report import content
from jtfidf.display.report.content import Bar, Content, Line, Term
from jtfidf.display.report.page import LANGUAGES, page, wording_in
from jtfidf.explore.conditions import Where, select
from jtfidf.explore.groups import By, Groups, answered, as_fields, groups_of
from jtfidf.explore.reporting.fields import grouping_fields
from jtfidf.explore.reporting.periods import Periods, periods_of
from jtfidf.explore.reporting.questions import LEAST_FOR_SHARE, Questions, Shares
from jtfidf.explore.reporting.quoting import Quoter, label_text
from jtfidf.explore.themes import Themes
from jtfidf.explore.top_terms import top_terms
from jtfidf.index.collection import Collection
from jtfidf.index.parallel import POOL_FROM_BATCHES

_KEYWORDS = 20
_FIELDS_IN_SOURCE = 2
_LONGEST_ANSWER = 400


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
    language: str,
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
    ask = Questions(collection, chosen, Quoter(collection, sources), dated)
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
    periods: Periods, dated: Groups, of_themes: Shares, of_terms: Shares
) -> content.Timeline:
    def line(label: Term | str, shares: list[float]) -> Line:
        each = zip(dated.labels, shares, dated.sizes, strict=True)
        steady = {period: share for period, share, size in each if size >= LEAST_FOR_SHARE}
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
