"""Documents in their own sentences: `summarize`."""

from collections.abc import Iterable
from typing import Any

import click

from jtfidf.cli import options
from jtfidf.cli.job import Job
from jtfidf.cli.options import COUNT
from jtfidf.cli.output import Output
from jtfidf.explore.groups import Where


@click.command()
@click.option(
    "--sentences", type=COUNT, help="How many at most. Default: 3, unless --chars is given."
)
@click.option("--chars", type=COUNT, help="A length that is never exceeded.")
@click.option("--query", help="What to focus on.")
@click.option(
    "--together", is_flag=True, help="One summary of all the documents. --where implies it."
)
@options.where_option
@options.reading
@options.writing
def summarize(job: Job, output: Output, together: bool, where: Where, **budget: Any) -> None:
    """A summary of each document, in its own sentences.

    \b
    Examples:
      jtfidf summarize article.txt --chars 200
      jtfidf summarize articles/ --where category=経済 --query 金利
    """
    corpus = job.corpus()
    rows: Iterable[tuple[Any, str]]
    if together or where:
        rows = [("all", str(corpus.summarize(**budget, where=where)))]
    else:
        rows = ((document.id, str(document.summarize(**budget))) for document in corpus)
    output.write(("id", "summary"), rows)
