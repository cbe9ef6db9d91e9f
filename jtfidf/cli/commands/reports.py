"""The whole analysis as one page: `report`."""

from pathlib import Path

import click

from jtfidf.cli import options
from jtfidf.cli.console import say
from jtfidf.cli.job import Job
from jtfidf.cli.targets import check_no_workbook
from jtfidf.display.report.page import LANGUAGES
from jtfidf.explore.conditions import Where


@click.command()
@click.option(
    "--by",
    metavar="FIELD",
    multiple=True,
    help="Compare these groups; repeat for several. Default: a few fields with few values.",
)
@click.option(
    "--themes",
    type=click.IntRange(min=0),
    help="How many, or 0 for none. Default: as the text suggests.",
)
@click.option("--heading", metavar="TEXT", help="The report's title.")
@click.option("--language", type=click.Choice(LANGUAGES), default="ja", show_default=True)
@options.where_option
@options.reading
@click.option("--output", "-o", type=options.TARGET, default="report.html", show_default=True)
def report(
    job: Job,
    output: Path,
    by: tuple[str, ...],
    themes: int | None,
    heading: str | None,
    language: str,
    where: Where,
) -> None:
    """Themes, keywords, groups and trends, as one HTML file.

    \b
    Examples:
      jtfidf report survey.xlsx --text 自由記述
      jtfidf report survey.csv --by 満足度 --by 年代 --heading 利用者アンケート -o survey.html
    """
    check_no_workbook(output, ".html")
    job.corpus().report(
        output,
        list(dict.fromkeys(by)) or None,
        where=where,
        title=heading,
        language=language,
        themes=themes,
    )
    say(f"{output}: written. It quotes the texts, so read it before you share it.")
