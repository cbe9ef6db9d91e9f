"""Tags in the user's own vocabulary: `tag`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from jtfidf.cli import options
from jtfidf.cli.console import say
from jtfidf.cli.job import Job
from jtfidf.cli.options import COUNT, EXISTING, TARGET
from jtfidf.cli.output import Output
from jtfidf.cli.rows import with_all_columns, write_beside
from jtfidf.cli.targets import check_not_input
from jtfidf.display.text import table_lines
from jtfidf.reading.records import Record
from jtfidf.reading.tag_cells import no_tag_column
from jtfidf.reading.values import numbered
from jtfidf.tagging.rows import Tagged, lacking_tags
from jtfidf.tagging.tagger import TagCells
from jtfidf.tagging.tags import Tags

_LIKELY = 0.5


@click.command()
@click.option("--tags", "listed", type=EXISTING, help="Choose from this list of tags, one a line.")
@click.option(
    "--archive",
    type=click.Path(exists=True, path_type=Path),
    multiple=True,
    help="Learn from this file or folder. Default: the rows of PATH that have tags.",
)
@click.option("--model", type=EXISTING, help="Use what --save wrote.")
@click.option("--save", type=TARGET, help="Keep what was learnt in this file.")
@click.option(
    "--tag-column",
    metavar="COLUMN",
    multiple=True,
    help="The column or field of tags. Default: tags, タグ, keywords or キーワード.",
)
@click.option("--separator", metavar="TEXT", help="What alone stands between tags, such as ' '.")
@click.option("--closed", is_flag=True, help="Suggest only tags that the archive has.")
@click.option("--missing", is_flag=True, help="List what the tagged rows lack, likeliest first.")
@click.option("--top", type=COUNT, default=5, show_default=True, help="How many for each at most.")
@click.option(
    "--threshold",
    type=click.FloatRange(0, 1),
    help=f"The least confidence. Default: 0, or {_LIKELY} with --missing.",
)
@options.reading
@options.writing
def tag(
    job: Job,
    output: Output,
    listed: Path | None,
    archive: tuple[Path, ...],
    model: Path | None,
    save: Path | None,
    tag_column: tuple[str, ...],
    separator: str | None,
    closed: bool,
    missing: bool,
    top: int,
    threshold: float | None,
) -> None:
    """Suggest tags from your list or archive, beside each row.

    A row is offered only tags that it lacks.

    \b
    Examples:
      jtfidf tag articles.xlsx --output tagged.csv
      jtfidf tag drafts/ --archive posts/ --save blog.tags
      jtfidf tag draft.md --model blog.tags --threshold 0.3
      jtfidf tag articles/ --tags tags.txt
      jtfidf tag posts/ --missing
    """
    if sum(map(bool, (listed, archive, model))) > 1:
        raise click.UsageError("Give only one of --tags, --archive and --model.")
    if model and (closed or job.analysis.keys() - {"user_dictionary"}):
        raise click.UsageError(
            "A --model keeps --closed and the options of terms that it learnt with."
        )
    if save and output.path and save.resolve() == output.path.resolve():
        raise click.UsageError("--save and --output need a file each.")
    inputs: list[str | Path] = [*job.paths, *archive, *filter(None, [listed, model])]
    for target in filter(None, [save, output.path]):
        check_not_input(target, inputs)

    records, cells, taught = _records(job), TagCells(tag_column, separator), None
    if listed:
        given, tags = Tagged.of(records, cells), Tags(listed, analyzer=job.analyzer())
    elif model:
        tags = Tags.load(model, user_dictionary=job.analysis.get("user_dictionary"))
        cells = TagCells(tag_column or tags.cells.columns, separator or tags.cells.separator)
        given = (Tagged.of if tag_column else Tagged.like_archive)(records, cells)
    elif archive:
        given = Tagged.like_archive(records, cells)
        taught = Tagged.of(_records(replace(job, paths=tuple(map(str, archive)))), cells)
        tags = _learnt(taught, job, closed=closed)
    else:
        given = taught = Tagged.of(records, cells)
        tags = _learnt(taught, job, closed=closed)
    if missing and not any(given.tags):
        raise ValueError("--missing is about rows that have tags, and none has any.")

    least = _LIKELY * missing if threshold is None else threshold
    found = lacking_tags(tags, given, taught, top, least, job.jobs)
    if save:
        tags.cells = cells
        tags.save(save)
        say(f"{save}: saved {len(tags.terms):,} tags.")
    if missing:
        _write_missing(output, given, found)
    else:
        _write_suggested(output, given, found)


def _records(job: Job) -> list[Record]:
    return list(numbered(with_all_columns(job).records()))


def _learnt(taught: Tagged, job: Job, *, closed: bool) -> Tags:
    if not taught.has_column:
        raise no_tag_column(taught.records)
    tags = Tags.fit(
        taught.records, taught.tags, closed=closed, analyzer=job.analyzer(), jobs=job.jobs
    )
    documents = sum(map(bool, taught.tags))
    say(f"learnt {len(tags.terms):,} tags from {documents:,} documents. Cross-validated:")
    if table := tags.validation:
        click.echo("\n".join(table_lines(table.columns, list(table.rows()))), err=True)
    return tags


def _write_suggested(output: Output, given: Tagged, found: list[list[dict[str, Any]]]) -> None:
    rows = (
        ([each["term"] for each in own], [f"{each['confidence']:.2f}" for each in own])
        for own in found
    )
    objects = ({"suggested": own} for own in found)
    write_beside(output, given.records, ("suggested", "confidence"), rows, objects)


def _write_missing(output: Output, given: Tagged, found: list[list[dict[str, Any]]]) -> None:
    lacking = [
        (record, (each["term"], each["confidence"]))
        for record, own, suggested in zip(given.records, given.tags, found, strict=True)
        for each in suggested
        if own
    ]
    lacking.sort(key=lambda pair: -pair[1][1])
    records, rows = [record for record, _ in lacking], [row for _, row in lacking]
    write_beside(output, records, ("missing", "confidence"), rows)
