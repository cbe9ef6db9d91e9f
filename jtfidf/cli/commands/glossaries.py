"""An index of the terms of many documents: `glossary`."""

import click

from jtfidf.cli import options
from jtfidf.cli.job import Job
from jtfidf.cli.output import Output
from jtfidf.cli.results import write_result
from jtfidf.explore.conditions import Where


@click.command()
@click.option("--top", type=options.COUNT, default=100, show_default=True, help="How many at most.")
@options.kinds_option
@options.where_option
@options.reading
@options.writing
def glossary(job: Job, output: Output, top: int, kinds: list[str] | None, where: Where) -> None:
    """The main terms in 五十音 order, with readings and definitions.

    \b
    Examples:
      jtfidf glossary reports/ --top 300 --output glossary.csv
      jtfidf glossary articles/ --kinds person,organization
    """
    write_result(output, job.corpus().glossary(top, where=where, kinds=kinds))
