"""Rows that may have tags in a column of their own, and the tags that each still lacks."""

from collections import defaultdict
from contextlib import suppress
from typing import Any, NamedTuple

from jtfidf.analysis.words.named_keys import literal_keys
from jtfidf.core.errors import InputError
from jtfidf.reading.records import Record
from jtfidf.reading.tag_cells import tag_columns, tags_of
from jtfidf.tagging.tagger import TagCells
from jtfidf.tagging.tags import Tags


class Tagged(NamedTuple):
    records: list[Record]
    tags: list[list[str]]
    has_column: bool

    @classmethod
    def of(cls, records: list[Record], cells: TagCells) -> "Tagged":
        """Every column that `cells` names must be there."""
        columns = tag_columns(records, cells.columns)
        return cls(records, tags_of(records, columns, cells.separator), bool(columns))

    @classmethod
    def like_archive(cls, records: list[Record], cells: TagCells) -> "Tagged":
        """New articles need not have the archive's columns."""
        present = []
        for column in cells.columns:
            with suppress(InputError):
                present += tag_columns(records, [column])
        return cls.of(records, cells._replace(columns=present))


def lacking_tags(
    tags: Tags, given: Tagged, taught: Tagged | None, top: int, least: float, jobs: int | None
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


def _held_out(tags: Tags, taught: Tagged, least: float) -> dict[object, list[dict[str, Any]]]:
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
    held = set(keys[len(found) :])
    return [each for each, key in zip(found, keys, strict=False) if key not in held]
