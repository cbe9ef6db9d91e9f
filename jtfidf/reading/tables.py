"""Rows to records, for CSV and workbooks."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import TypeAlias

from jtfidf.core.errors import InputError, InputWarning
from jtfidf.core.regex import regex
from jtfidf.reading.columns import Columns, plain_name
from jtfidf.reading.continued import counts_up, rejoined
from jtfidf.reading.fields import SAMPLE_ROWS, RecordMaker
from jtfidf.reading.filldown import as_label, block_columns
from jtfidf.reading.headers import Header, filled, find_header, no_header
from jtfidf.reading.records import Record
from jtfidf.reading.side_by_side import IDENTIFIES, Part, side_by_side

Row: TypeAlias = tuple[str, list[str] | InputError]
"""Its place, such as "line 7", and its cells, without spaces around them."""
Found: TypeAlias = tuple[str, Record | InputError | InputWarning]
Merged: TypeAlias = Mapping[str, Mapping[int, str]]
"""For a row's place, the values of the cells that are merged down into it."""

# （－：回答なし、＊：非公表） or 出典：…, alone in its row
_LEGEND = regex(
    r"[(（※\s]*[-－―*＊×…][:：].{0,12}(?:回答|該当|公表|秘匿|不詳|数値|データ)"
    r"|[(（]?(?:注\d*|出典|出所|凡例)[:：)）]"
)
# ※複数回答, or the heading ２．東北: alone in its row and outside the text column
_NOTE = regex(r"[※＊*`■●【]|[(（]?(?:注|出典|出所|資料|備考|以上)|\d+[.．]\s*[^\d\s]")
# ※複数回答 and ※無回答を除く speak of the table, but ※トイレが汚い is an answer.
_ABOUT_THE_TABLE = regex(
    r"※.*(?:複数(?:回答|選択)|[nNｎＮ] ?[=＝] ?\d|単位[:：]|原文(?:の?まま|ママ)|四捨五入|順不同"
    r"|(?:を除く|[はを].+を[示表](?:す|します)|\d[年月日]末?(?:現在|時点)"
    r"|(?:抜粋|要約|集計|割愛|省略|伏せ字に)(?:し(?:た|ました|て(?:いる|います|おります)))?)\W*$)"
)
_TOTAL = regex(r"(?i)[合小総]?\s*計|平均|(?:grand |sub)?total")
# （円）, [kg] or a dash, under a column's name
_UNIT = regex(r"[(（\[].{1,8}[)）\]]|[-－]|")
_PLACEHOLDERS = {mark * count for mark in "-－―ー—‐−─*＊" for count in (1, 2, 3)}


def opening_of(rows: Iterator[Row]) -> list[Row]:
    """The first rows, from the first that is not blank."""
    first = next((row for row in rows if isinstance(row[1], InputError) or any(row[1])), None)
    return [first, *islice(rows, SAMPLE_ROWS)] if first else []


def cells_of(rows: Iterable[Row]) -> list[list[str]]:
    return [[] if isinstance(cells, InputError) else cells for _, cells in rows]


def read_rows(
    rows: Iterable[Row], columns: Columns, merged: Merged | None = None
) -> Iterator[Found]:
    rows = iter(rows)
    if not (opening := opening_of(rows)):
        return
    table = cells_of(opening)
    if (header := find_header(table, columns)) is None:
        raise no_header(table, columns)
    if parts := side_by_side(header, table, columns):
        body = [*opening[header.end - len(header.rows) :], *rows]
        for part in parts:
            yield from _read_part(body, part, columns, merged or {}, is_first=part is parts[0])
        return
    reader = _RowReader(header, table[header.end :], columns, merged or {})
    yield from reader.unread
    # With one column, a blank row is an empty answer, unless every other row is blank.
    keeps_blanks = filled(header.names) == 1 and any(map(any, table[header.end :: 2]))
    keeps_blanks |= filled(header.names) == 1 and not all(map(any, table[header.end + 1 :: 2]))
    blanks: list[str] = []
    for place, cells in reader.whole_rows(chain(opening[header.end :], rows)):
        try:
            if isinstance(cells, InputError):
                raise cells
            # A line of "" is an answer even at the end of the file.
            if not any(cells) and not (keeps_blanks and cells == [""]):
                blanks += [place] * (keeps_blanks and len(blanks) < SAMPLE_ROWS)
                continue
            if record := reader.record(place, cells):
                if len(blanks) < SAMPLE_ROWS:
                    yield from ((blank, Record(None, "", "")) for blank in blanks)
                yield place, record
            blanks.clear()
        except InputError as error:
            yield place, error


def _read_part(
    rows: list[Row], part: Part, columns: Columns, merged: Merged, *, is_first: bool
) -> Iterator[Found]:
    """A broken row is named with the first part only."""
    own = [
        (place, cells if isinstance(cells, InputError) else part.cells(cells))
        for place, cells in rows
        if is_first or not isinstance(cells, InputError)
    ]
    return read_rows(own, columns, {place: part.placed(cells) for place, cells in merged.items()})


def _reads_as_note(cell: str) -> bool:
    return bool(_LEGEND.match(cell) or _NOTE.match(cell))


class _RowReader:
    """Reads the rows below one header, in order."""

    def __init__(
        self, header: Header, sample: list[list[str]], columns: Columns, merged: Merged
    ) -> None:
        self._header, self._merged = header, merged
        self._headers = [list(filter(None, row)) for row in header.rows]
        names = header.names
        rows = [row for row in sample if any(row) and not self._is_header(row)]
        # In a table whose rows have other cells, ※… alone in the text column may be a note.
        self._is_full = 2 * sum(filled(row) > 1 for row in rows) > len(rows)
        rows = [row for row in rows if filled(row) > 1 or not _reads_as_note("".join(row))]
        fields = [dict(zip(names, row, strict=False)) for row in rows]
        maker = RecordMaker(columns, fields, header.headings)
        roles = maker.roles(tuple(filter(None, names)))
        self.unread = list(maker.unread())
        # Every row takes the same columns, whichever of its cells are blank.
        self._maker = RecordMaker(columns._replace(text=tuple(roles.text)), fields)
        taken = [*roles.text, roles.title, roles.id]
        self._texts = [names.index(name) for name in roles.text]
        self._title = names.index(roles.title) if roles.title else None
        self._taken = [number for number, name in enumerate(names) if name in taken]
        self._blocks = dict.fromkeys([] if merged else block_columns(names, rows, taken), "")
        self._has_unnamed = "" in names
        self._is_first = True
        ids = (name for name in names if name == roles.id or IDENTIFIES.fullmatch(plain_name(name)))
        self._id = next(map(names.index, ids), None)
        self._is_numbered = self._id is not None and counts_up(rows, self._id)

    def whole_rows(self, rows: Iterable[Row]) -> Iterable[Row]:
        if self._id is None or not self._is_numbered:
            return rows
        return rejoined(rows, self._id, self._texts)

    def _is_header(self, cells: list[str]) -> bool:
        """Printed reports repeat the header on every page."""
        return any(
            row[0] in cells and list(filter(None, cells)) == row for row in self._headers if row
        )

    def _is_note(self, cells: list[str]) -> bool:
        """Of a row with one cell."""
        cell = "".join(cells)
        number = cells.index(cell)
        if number in self._texts:
            return bool(_LEGEND.match(cell) or (self._is_full and _ABOUT_THE_TABLE.match(cell)))
        if number == self._title:
            return cell.startswith("※") or bool(_LEGEND.match(cell))
        is_outside = self._header.names[number : number + 1] == [""]
        return is_outside or _reads_as_note(cell)

    def _has_text(self, cells: list[str]) -> bool:
        return any(cells[number] for number in self._texts)

    def _is_about_figures(self, cells: list[str], is_first: bool) -> bool:
        """A row of totals, or of units below the header. Neither has a text."""
        if self._has_text(cells):
            return False
        is_units = is_first and self._is_full and all(map(_UNIT.fullmatch, cells))
        return is_units or bool(_TOTAL.fullmatch(next(filter(None, cells), "")))

    def record(self, place: str, cells: list[str]) -> Record | None:
        names = self._header.names
        if self._is_header(cells) or (filled(cells) == 1 and self._is_note(cells)):
            return None
        if len(cells) != len(names):
            if any(cells[len(names) :]):
                raise InputError(
                    f"the row has {len(cells)} cells but the header has {len(names)}."
                    " Put quotes around a cell that holds the separator."
                )
            cells = (cells + [""] * len(names))[: len(names)]
        is_first, self._is_first = self._is_first, False
        if self._is_about_figures(cells, is_first):
            return None
        for number in self._texts:
            if (mark := cells[number]) in _PLACEHOLDERS:
                cells = ["" if cell == mark else cell for cell in cells]
        if merged := self._merged.get(place):
            # A text counts again only for another respondent.
            has_id = self._id is not None and bool(cells[self._id])
            for number, value in merged.items():
                is_shared = number not in self._taken or (has_id and number in self._texts)
                if is_shared and number < len(cells):
                    cells[number] = (
                        "" if number in self._texts and value in _PLACEHOLDERS else value
                    )
            if not has_id and any(map(merged.get, self._texts)) and not self._has_text(cells):
                return None
        for number in self._blocks:
            if cells[number]:
                self._blocks[number] = as_label(cells[number])
            cells[number] = self._blocks[number]
        if not self._has_unnamed:
            return self._maker.record(dict(zip(names, cells, strict=True)))
        named = enumerate(zip(names, cells, strict=True), 1)
        return self._maker.record(
            {name or f"column {number}": cell for number, (name, cell) in named if name or cell}
        )
