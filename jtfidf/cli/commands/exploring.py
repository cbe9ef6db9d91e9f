"""The terms of many documents: `terms`, `topics`, `context` and `said-about`."""

from pathlib import Path
from typing import get_args

import click

from jtfidf.cli import options
from jtfidf.cli.job import Job
from jtfidf.cli.output import Output
from jtfidf.cli.results import save_plot, write_result
from jtfidf.explore.conditions import Where
from jtfidf.explore.dates import PERIODS
from jtfidf.explore.top_terms import Rank

_term_option = click.option("--term", required=True, help="A word or a phrase.")


@click.command()
@click.option("--containing", metavar="TERM", help="The terms that go with this one.")
@click.option(
    "--rank",
    type=click.Choice(get_args(Rank)),
    default="keywords",
    show_default=True,
    help="As keywords, or by how many documents have them.",
)
@click.option(
    "--plot-kind",
    type=click.Choice(["bars", "cloud", "network"]),
    default="bars",
    show_default=True,
)
@options.top_option
@options.kinds_option
@options.where_option
@options.plot_option
@options.reading
@options.writing
def terms(
    job: Job,
    output: Output,
    top: int,
    where: Where,
    containing: str | None,
    kinds: list[str] | None,
    plot: Path | None,
    plot_kind: str,
    rank: Rank,
) -> None:
    """The keywords of all the documents together.

    \b
    Examples:
      jtfidf terms survey.csv --rank frequency
      jtfidf terms survey.csv --containing 値上げ --top 30 --plot map.png --plot-kind network
      jtfidf terms articles/ --top 60 --plot cloud.png --plot-kind cloud
    """
    corpus = job.corpus()
    found = corpus.top_terms(top, where=where, containing=containing, kinds=kinds, rank=rank)
    save_plot(
        plot,
        lambda: (
            corpus.network(top, where=where, containing=containing, kinds=kinds).plot()
            if plot_kind == "network"
            else found.plot(plot_kind)
        ),
    )
    write_result(output, found)


@click.command()
@click.option("--channel", metavar="FIELD", help="The field that names each document's source.")
@click.option("--period", metavar="FIELD", help=f"A field, or one of: {', '.join(PERIODS)}.")
@options.top_option
@options.where_option
@options.plot_option
@options.reading
@options.writing
def topics(
    job: Job,
    output: Output,
    channel: str | None,
    period: str | None,
    top: int,
    where: Where,
    plot: Path | None,
) -> None:
    """What many sources are talking about, by TF-PDF.

    \b
    Example:
      jtfidf topics articles/ --channel source --period month
    """
    write_result(output, job.corpus().topics(channel, period, top, where=where), plot)


@click.command()
@_term_option
@click.option(
    "--width", type=options.COUNT, default=20, show_default=True, help="Characters on each side."
)
@options.where_option
@options.reading
@options.writing
def context(job: Job, output: Output, term: str, width: int, where: Where) -> None:
    """Every use of a term, in any spelling or inflection, with the text around it.

    \b
    Example:
      jtfidf context survey.csv --term 減る --where 評価=1..2
    """
    write_result(output, job.corpus().context(term, width, where=where))


@click.command()
@_term_option
@options.top_option
@options.where_option
@options.plot_option
@options.reading
@options.writing
def said_about(
    job: Job, output: Output, term: str, top: int, where: Where, plot: Path | None
) -> None:
    """What is said of a term, with negation kept.

    \b
    Example:
      jtfidf said-about survey.csv --term 客足
    """
    write_result(output, job.corpus().said_about(term, top, where=where), plot)
