"""The terms of many documents: `terms`, `compare` and `topics`."""

from pathlib import Path

import click

from jtfidf.cli import options
from jtfidf.cli.job import Job, save_plot
from jtfidf.cli.output import Output
from jtfidf.explore.groups import PERIODS, Where


@click.command()
@click.option("--containing", metavar="TERM", help="The terms that go with this one.")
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
) -> None:
    """The keywords of all the documents together.

    \b
    Example:
      jtfidf terms articles/ --top 60 --plot cloud.png --plot-kind cloud
    """
    corpus = job.corpus()
    found = corpus.top_terms(top, where=where, containing=containing, kinds=kinds)
    save_plot(
        plot,
        lambda: (
            corpus.network(top, where=where).plot()
            if plot_kind == "network"
            else found.plot(plot_kind)
        ),
    )
    output.write(found.columns, found.rows())


@click.command()
@click.option(
    "--by", required=True, metavar="FIELD", help=f"A field, or one of: {', '.join(PERIODS)}."
)
@options.top_option
@options.where_option
@options.plot_option
@options.reading
@options.writing
def compare(job: Job, output: Output, by: str, top: int, where: Where, plot: Path | None) -> None:
    """The terms that mark each group against the rest.

    \b
    Examples:
      jtfidf compare articles/ --by category
      jtfidf compare survey.csv --by month --where month=2019-04 --where month=2020-04
    """
    found = job.corpus().compare(by, top, where=where)
    save_plot(plot, found.plot)
    output.write(found.columns, found.rows())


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
    found = job.corpus().topics(channel, period, top, where=where)
    save_plot(plot, found.plot)
    output.write(found.columns, found.rows())
