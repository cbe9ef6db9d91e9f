"""Tags in the user's own vocabulary: `tag`."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import click

from jtfidf.analysis.words.named_keys import literal_keys
from jtfidf.cli import options
from jtfidf.cli.job import Job, check_not_input, say
from jtfidf.cli.options import COUNT, EXISTING, TARGET
from jtfidf.cli.output import Output
from jtfidf.cli.rows import with_all_columns, write_beside
from jtfidf.display.text import table_lines
from jtfidf.reading.records import Record
from jtfidf.reading.tag_cells import no_tag_column, tag_columns, tags_of
from jtfidf.reading.values import numbered
from jtfidf.tagging.tags import Tags

_LIKELY = 0.5


class _Tagged(NamedTuple):
    records: list[Record]
    tags: list[list[str]]
    has_column: bool

    @classmethod
    def read(cls, job: Job, wanted: tuple[str, ...], separator: str | None) -> "_Tagged":
        records = list(numbered(with_all_columns(job).records()))
        columns = tag_columns(records, wanted)
        return cls(records, tags_of(records, columns, separator), bool(columns))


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

    # New articles need not have the archive's column.
    given = _Tagged.read(job, () if archive else tag_column, separator)
    if archive and (own := [name for name in tag_column if _has(given.records, name)]):
        given = given._replace(
            tags=tags_of(given.records, tag_columns(given.records, own), separator)
        )
    taught = None
    if listed:
        tags = Tags(listed, analyzer=job.analyzer())
    elif model:
        tags = Tags.load(model, user_dictionary=job.analysis.get("user_dictionary"))
    else:
        source = replace(job, paths=tuple(map(str, archive)))
        taught = _Tagged.read(source, tag_column, separator) if archive else given
        tags = _learnt(taught, job, closed=closed)
    if missing and not any(given.tags):
        raise ValueError("--missing is about rows that have tags, and none has any.")

    least = _LIKELY * missing if threshold is None else threshold
    found = _suggested(tags, given, taught, top, least, job.jobs)
    if save:
        tags.save(save)
        say(f"{save}: saved {len(tags.terms):,} tags.")
    if missing:
        _write_missing(output, given, found)
    else:
        _write_suggested(output, given, found)


def _has(records: list[Record], column: str) -> bool:
    return any(column in record.metadata for record in records)


def _learnt(taught: _Tagged, job: Job, *, closed: bool) -> Tags:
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


def _suggested(
    tags: Tags, given: _Tagged, taught: _Tagged | None, top: int, least: float, jobs: int | None
) -> list[list[dict[str, Any]]]:
    """The tags that each row lacks. A row that was learnt from is judged as if it had not been."""
    held_out = _held_out(tags, taught, least) if taught else {}
    identities = list(map(_identity, given.records, given.tags))
    new = [
        record
        for record, identity in zip(given.records, identities, strict=True)
        if identity not in held_out
    ]
    spare = max(map(len, given.tags), default=0)
    fresh = iter(tags.suggest_many(new, top + spare, least, jobs=jobs))
    return [
        _without(
            held_out[identity] if identity in held_out else next(fresh).to_dict()["tags"], own
        )[:top]
        for identity, own in zip(identities, given.tags, strict=True)
    ]


def _identity(record: Record, tags: list[str]) -> tuple[str, ...]:
    """Not the id: two files may both count their rows from 0."""
    return record.title, record.text, *tags


def _held_out(tags: Tags, taught: _Tagged, least: float) -> dict[object, list[dict[str, Any]]]:
    lacking: dict[object, list[dict[str, Any]]] = defaultdict(list)
    for identifier, term, confidence in tags.missing(least):
        lacking[identifier].append({"term": term, "confidence": confidence})
    return {
        _identity(record, own): lacking[record.id]
        for record, own in zip(taught.records, taught.tags, strict=True)
        if own
    }


def _without(found: list[dict[str, Any]], own: list[str]) -> list[dict[str, Any]]:
    """Java is no news to a row that has java."""
    if not (found and own):
        return found
    keys = literal_keys([*(each["term"] for each in found), *own]).tolist()
    return [each for each, key in zip(found, keys, strict=False) if key not in keys[len(found) :]]


def _write_suggested(output: Output, given: _Tagged, found: list[list[dict[str, Any]]]) -> None:
    rows = (
        ([each["term"] for each in own], [f"{each['confidence']:.2f}" for each in own])
        for own in found
    )
    objects = ({"suggested": own} for own in found)
    write_beside(output, given.records, ("suggested", "confidence"), rows, objects)


def _write_missing(output: Output, given: _Tagged, found: list[list[dict[str, Any]]]) -> None:
    lacking = [
        (record, (each["term"], each["confidence"]))
        for record, own, suggested in zip(given.records, given.tags, found, strict=True)
        for each in suggested
        if own
    ]
    lacking.sort(key=lambda pair: -pair[1][1])
    records, rows = [record for record, _ in lacking], [row for _, row in lacking]
    write_beside(output, records, ("missing", "confidence"), rows)
