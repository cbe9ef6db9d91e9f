"""How groups of documents differ: `themes`, `compare`, `crosstab` and `trend`."""

from pathlib import Path

import click

from jtfidf.cli import options
from jtfidf.cli.codes import coding
from jtfidf.cli.job import Job
from jtfidf.cli.output import Output
from jtfidf.cli.results import save_plot, say_note, write_result
from jtfidf.cli.rows import records_of, with_all_columns, write_beside
from jtfidf.corpus import Corpus
from jtfidf.explore.conditions import Where
from jtfidf.explore.dates import PERIODS
from jtfidf.explore.groups import By
from jtfidf.explore.themes import Themes

_THEMES = "themes"

_by_option = click.option(
    "--by",
    required=True,
    multiple=True,
    metavar="FIELD",
    help=f"A field, {_THEMES}, or one of: {', '.join(PERIODS)}. Repeat to cross several fields.",
)
_count_option = click.option(
    "--themes",
    "-n",
    "count",
    type=options.COUNT,
    help="How many themes. Default: as many as suit the texts.",
)


def _themes(corpus: Corpus, count: int | None, where: Where) -> Themes:
    found = corpus.themes(count, where)
    say_note(found)
    return found


def _means_themes(corpus: Corpus, by: tuple[str, ...]) -> bool:
    """A column of the user's own may have that name too."""
    if _THEMES not in by or any(_THEMES in document.metadata for document in corpus):
        return False
    if len(by) > 1:
        raise click.UsageError(
            "To cross themes with a field, save 'jtfidf themes --beside' and use its theme column."
        )
    return True


def _fields(by: tuple[str, ...]) -> By:
    fields = list(dict.fromkeys(by))
    return fields if len(fields) > 1 else fields[0]


def _groups(corpus: Corpus, by: tuple[str, ...], count: int | None, where: Where) -> By:
    if _means_themes(corpus, by):
        return _themes(corpus, count, where)
    if count:
        raise click.UsageError("--themes counts the themes of --by themes.")
    return _fields(by)


@click.command()
@_count_option
@options.beside_option
@options.where_option
@options.plot_option
@options.reading
@options.writing
def themes(
    job: Job, output: Output, count: int | None, beside: bool, where: Where, plot: Path | None
) -> None:
    """What the documents are about, with no labels given.

    \b
    Examples:
      jtfidf themes survey.xlsx --plot themes.png
      jtfidf themes survey.xlsx --themes 8 --beside --output themes.xlsx
    """
    corpus = (with_all_columns(job) if beside else job).corpus()
    found = corpus.themes(count, where)
    save_plot(plot, found.plot)
    if beside:
        labels = ([label] for label in found.to_column())
        write_beside(output, records_of(corpus), ["theme"], labels)
    elif output.format == "table":
        header, brief, _ = found._on_screen()
        output.write(header, brief)
    else:
        # Answers have commas of their own, so each takes a line of the cell.
        rows = (
            (each.label, each.terms, each.documents, each.share, "\n".join(each.examples))
            for each in found
        )
        output.write(found.columns, rows, found.to_dict()["rows"])
    say_note(found)


@click.command()
@_by_option
@_count_option
@click.option("--show-all", is_flag=True, help="Also list what may be chance, or copies of a text.")
@options.top_option
@options.where_option
@options.plot_option
@options.reading
@options.writing
def compare(
    job: Job,
    output: Output,
    by: tuple[str, ...],
    count: int | None,
    show_all: bool,
    top: int,
    where: Where,
    plot: Path | None,
) -> None:
    """The terms that mark each group against the rest.

    \b
    Examples:
      jtfidf compare articles/ --by category
      jtfidf compare survey.csv --by 年代 --by 性別 --where 満足度=1..2
      jtfidf compare survey.csv --by month --where month=2019-04 --where month=2020-04
    """
    corpus = job.corpus()
    found = corpus.compare(_groups(corpus, by, count, where), top, where=where, show_all=show_all)
    write_result(output, found, plot)


@click.command()
@_by_option
@_count_option
@options.where_option
@options.plot_option
@options.reading
@options.writing
@coding
def crosstab(
    job: Job,
    output: Output,
    codes: dict[str, list[str]],
    by: tuple[str, ...],
    count: int | None,
    where: Where,
    plot: Path | None,
) -> None:
    """The share of each group that has each code, with a test.

    With no codes, each theme is one.

    \b
    Examples:
      jtfidf crosstab survey.csv --by 地域 --code 物価=値上げ,高騰 --code 人手不足
      jtfidf crosstab survey.csv --by 地域 --codes codes.txt --output table.xlsx
      jtfidf crosstab survey.csv --by 年代 --plot themes.png
    """
    corpus = job.corpus()
    if codes:
        found = corpus.crosstab(codes, _groups(corpus, by, count, where), where=where)
    elif _means_themes(corpus, by):
        raise click.UsageError("With --by themes, say what to count: --code or --codes.")
    else:
        found = corpus.crosstab(_themes(corpus, count, where), _fields(by), where=where)
    write_result(output, found, plot)


@click.command()
@click.option(
    "--period",
    default="month",
    show_default=True,
    metavar="FIELD",
    help=f"A field, or one of: {', '.join(PERIODS)}.",
)
@options.where_option
@options.plot_option
@options.reading
@options.writing
@coding
def trend(
    job: Job,
    output: Output,
    codes: dict[str, list[str]],
    period: str,
    where: Where,
    plot: Path | None,
) -> None:
    """The share of each period's documents that have each term or code.

    \b
    Examples:
      jtfidf trend survey.csv --term 円安 --term 減る --plot trend.png
      jtfidf trend survey.csv --code 物価=値上げ,高騰 --period 回答日:quarter
    """
    if not codes:
        raise click.UsageError("Say what to count: --term, --code or --codes.")
    write_result(output, job.corpus().trend(codes, period, where=where), plot)
