"""What each document is about: `keywords`, `names` and `explain`."""

from collections.abc import Iterable
from functools import partial
from itertools import chain
from operator import attrgetter
from pathlib import Path
from typing import Any

import click

import jtfidf
from jtfidf.analysis.names.kinds import KINDS
from jtfidf.cli import options
from jtfidf.cli.console import say
from jtfidf.cli.job import Job
from jtfidf.cli.output import Output, json_lines
from jtfidf.cli.results import save_plot
from jtfidf.cli.rows import records_of, with_all_columns, write_beside
from jtfidf.corpus import from_keywords
from jtfidf.display import plots
from jtfidf.index.parallel import map_batches
from jtfidf.reading.values import numbered

_PLOTTED_DOCUMENTS = 5


def _each_keywords(
    job: Job, ranking: dict[str, Any], reference: Path | None, *, beside: bool = False
) -> tuple[Iterable[jtfidf.Keywords], list[jtfidf.Record]]:
    """The records come too only for `beside`, since a stream must not hold them."""
    job = with_all_columns(job) if beside else job
    if reference is None:
        corpus = job.corpus()
        return corpus.keywords(**ranking).values(), records_of(corpus) if beside else []
    analyzer, counts = job.analyzer(reference), job.frequencies(reference)
    records = list(numbered(job.records())) if beside else []
    documents = records if beside else job.records()
    found = jtfidf.stream(documents, **ranking, reference=counts, analyzer=analyzer, jobs=job.jobs)
    return found, records


@click.command(epilog=options.FORMULAS)
@options.reading
@options.writing
@options.ranking
@options.plot_option
@options.beside_option
@click.option("--readings", is_flag=True, help="Add each keyword's reading, where it is known.")
def keywords(
    job: Job,
    output: Output,
    ranking: dict[str, Any],
    reference: Path | None,
    plot: Path | None,
    readings: bool,
    beside: bool,
) -> None:
    """The keywords of each document.

    \b
    Examples:
      jtfidf keywords articles/ --top 5
      jtfidf keywords survey.xlsx --beside --output keywords.xlsx
      cat articles.jsonl | jtfidf keywords - --format jsonl
      jtfidf keywords articles/ --plain --tf log --idf standard
      jtfidf keywords huge.jsonl.gz --reference news.jtfidf -o keywords.jsonl
    """

    def plain(each: jtfidf.Keywords) -> dict[str, Any]:
        listed = each.to_dict()
        for fields, keyword in zip(listed["keywords"], each if readings else (), strict=False):
            fields["reading"] = keyword.reading
        return listed

    if output.is_json and not (reference or plot or beside):
        # For short documents, writing takes as long as parsing, so the workers do that too.
        parts = from_keywords(job.corpus(), lambda found: [*json_lines(map(plain, found))], ranking)
        output.write_json(chain.from_iterable(parts))
        return
    found, records = _each_keywords(job, ranking, reference, beside=beside)
    if plot:
        found = list(found)
        save_plot(
            plot,
            lambda: plots.bars(
                {each.id: [row[:2] for row in each.rows()] for each in found[:_PLOTTED_DOCUMENTS]},
                None,
            ),
        )
        if len(found) > _PLOTTED_DOCUMENTS:
            say(f"{plot} shows the first {_PLOTTED_DOCUMENTS} documents. 'terms' draws them all.")
    columns = (*jtfidf.Keywords.columns, *["reading"] * readings)

    def described(each: jtfidf.Keywords) -> Iterable[tuple[Any, ...]]:
        return map(attrgetter(*columns), each) if readings else each.rows()

    if beside:
        lists = {"keywords": "term"} | ({"readings": "reading"} if readings else {})
        cells = (
            [[getattr(keyword, field) or "" for keyword in each] for field in lists.values()]
            for each in found
        )
        objects = ({"keywords": plain(each)["keywords"]} for each in found)
        write_beside(output, records, list(lists), cells, objects)
        return
    # An empty document keeps its row.
    rows = (
        row
        for each in found
        for row in [(each.id, rank, *values) for rank, values in enumerate(described(each), 1)]
        or [(each.id, None, "", *[None] * (len(columns) - 1))]
    )
    output.write(("id", "rank", *columns), rows, map(plain, found))


@click.command()
@options.beside_option
@options.reading
@options.writing
def names(job: Job, output: Output, beside: bool) -> None:
    """Every mention of a person, an organization, a place or another name in each text.

    \b
    Examples:
      jtfidf names article.txt
      jtfidf names articles.csv --beside --output names.xlsx
    """
    work = partial(_names_of, analyzer=job.analyzer())
    job = with_all_columns(job) if beside else job
    named = (
        pair
        for records, found in map_batches(work, numbered(job.records()), job.jobs)
        for pair in zip(records, found, strict=True)
    )
    if beside:
        _write_names_beside(output, list(named))
        return
    rows = ((record.id, name.text, name.kind, *name.span) for record, own in named for name in own)
    output.write(("id", "name", "kind", "start", "end"), rows)


def _write_names_beside(
    output: Output, named: list[tuple[jtfidf.Record, list[jtfidf.Name]]]
) -> None:
    """A column for each kind, with each name once."""
    kinds = [kind for kind in KINDS if kind != "term"]
    rows = (
        [list(dict.fromkeys(name.text for name in own if name.kind == kind)) for kind in kinds]
        for _, own in named
    )
    write_beside(output, [record for record, _ in named], kinds, rows)


def _names_of(records: list[jtfidf.Record], analyzer: jtfidf.Analyzer) -> list[list[jtfidf.Name]]:
    return analyzer.names_in([record.text for record in records])


@click.command(epilog=options.FORMULAS)
@click.option("--term", required=True, help="The term to explain.")
@click.option("--document", metavar="ID", help="Default: every document that has the term.")
@options.reading
@options.writing
@options.ranking
def explain(
    job: Job,
    output: Output,
    ranking: dict[str, Any],
    reference: Path | None,
    term: str,
    document: str | None,
) -> None:
    """The arithmetic behind a keyword, or why a term is none.

    \b
    Example:
      jtfidf explain article.txt --term 半導体
    """
    ranked, _ = _each_keywords(job, ranking, reference)
    found = [each for each in ranked if document in (None, str(each.id))]
    if not found and document is not None:
        raise ValueError(f"No document has the id {document!r}.")
    explained = [
        (each.id, each.explain(term)) for each in found if len(found) == 1 or each.could_list(term)
    ]
    if not explained:
        raise ValueError(f"{term} is a term of no document. Name one with --document to see why.")
    rows = (
        (identifier, *row)
        for identifier, why in explained
        for row in [(why.term, None, why.reason), *why.rows()]
    )
    output.write(
        ("id", *jtfidf.Explanation.columns),
        rows,
        ({"id": identifier} | why.to_dict() for identifier, why in explained),
    )
