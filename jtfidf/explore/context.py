"""Every use of a term, with the text around it."""

from dataclasses import dataclass

from jtfidf.core.arrays import Bools
from jtfidf.core.errors import check_count
from jtfidf.display.table import Table
from jtfidf.explore.finding import Finder
from jtfidf.index.collection import Collection
from jtfidf.reading.records import Id


@dataclass(frozen=True, slots=True)
class Occurrence:
    id: Id | None
    left: str
    term: str
    """As it is written there."""
    right: str
    span: tuple[int, int] | None
    """None in the title."""


class Concordance(Table[Occurrence]):
    columns = ("id", "left", "term", "right", "span")


def context(collection: Collection, chosen: Bools, term: str, width: int) -> Concordance:
    check_count("width", width)
    records, places = collection.records, Finder(collection).places(term, chosen)
    return Concordance(
        [
            Occurrence(
                records[place.document].id,
                *place.around(records, width),
                None if place.in_title else (place.start, place.end),
            )
            for place in places
        ]
    )
