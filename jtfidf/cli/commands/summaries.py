"""Documents in their own sentences: `summarize`."""

from collections.abc import Iterable, Iterator
from typing import Any

import click

from jtfidf.cli import options
from jtfidf.cli.console import say
from jtfidf.cli.job import Job
from jtfidf.cli.options import COUNT
from jtfidf.cli.output import Output
from jtfidf.cli.rows import records_of, with_all_columns, write_beside
from jtfidf.explore.conditions import Where


@click.command()
@click.option("--sentences", type=COUNT, help="How many at most. Default: 3, with no other limit.")
@options.budget
@click.option("--query", help="What to focus on.")
@click.option(
    "--together", is_flag=True, help="One summary of all the documents. --where implies it."
)
@options.where_option
@options.beside_option
@options.reading
@options.writing
def summarize(
    job: Job, output: Output, together: bool, beside: bool, where: Where, **budget: Any
) -> None:
    """A summary of each document, in its own sentences.

    \b
    Examples:
      jtfidf summarize article.txt --chars 200
      jtfidf summarize articles/ --where category=経済 --query 金利
    """
    if beside:
        if together or where:
            raise click.UsageError("--beside gives a summary of each row, not one of several.")
        corpus = with_all_columns(job).corpus()
        summaries = ([summary] for _, summary in corpus.summaries(**budget))
        write_beside(output, records_of(corpus), ["summary"], summaries)
        return
    corpus = job.corpus()
    rows: Iterable[tuple[Any, str]]
    if together or where:
        rows = [("all", str(corpus.summarize(**budget, where=where)))]
    else:
        rows = corpus.summaries(**budget)
    output.write(("id", "summary"), _matching(rows) if budget["query"] else rows)


def _matching(rows: Iterable[tuple[Any, str]]) -> Iterator[tuple[Any, str]]:
    """A document that does not match has an empty summary, and gets no row."""
    has_rows = False
    for identifier, summary in rows:
        if summary:
            has_rows = True
            yield identifier, summary
    if not has_rows:
        say("Nothing matches the query, or no match fits the budget.")
