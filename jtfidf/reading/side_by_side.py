"""A table that is folded to fit a page: 番号, ご意見, 番号, ご意見."""

from collections.abc import Mapping
from typing import NamedTuple

from jtfidf.core.regex import regex
from jtfidf.reading.columns import Columns, plain_name
from jtfidf.reading.headers import Header, Table, find_header

# No., 整理番号, 回答者ID, 氏名
IDENTIFIES = regex(r"no\.?|#|.*(?:id|番号|[^a-z]no\.?)|[連通項]番|回答者名?|氏名|お?名前")


class Part(NamedTuple):
    shared: int
    """How many columns on the left belong to every part."""
    start: int
    end: int | None

    def cells(self, row: list[str]) -> list[str]:
        own = row[self.start : self.end]
        return row[: self.shared] + own if any(own) else []

    def placed(self, cells: Mapping[int, str]) -> dict[int, str]:
        """Cells by their column in the table, to cells by their column in this part."""
        numbers = [*range(self.shared), *range(self.start, self.end or max(cells) + 1)]
        return {place: cells[number] for place, number in enumerate(numbers) if number in cells}


def side_by_side(header: Header, table: Table, columns: Columns) -> list[Part]:
    """The parts that repeat the same columns, each with an id and a text of its own, if any."""
    if not header.rows:
        return []
    names = [plain_name(header.headings[name][0]) if name else "" for name in header.names]
    first = next((name for name in names if name and names.count(name) > 1), None)
    if first is None:
        return []
    starts = [number for number, name in enumerate(names) if name == first]
    parts = [Part(starts[0], *span) for span in zip(starts, [*starts[1:], None], strict=True)]
    own, *others = (list(filter(None, names[part.start : part.end])) for part in parts)
    # The last part may be followed by a column such as 備考.
    if any(other[: len(own)] != own for other in others):
        return []
    if not any(IDENTIFIES.fullmatch(name) or name == columns.id for name in own):
        return []
    found = find_header([row[starts[0] : starts[1]] for row in table], columns)
    return parts if found and found.rows else []
