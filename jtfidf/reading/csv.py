"""CSV and TSV. The separator is the one that makes a header of some row."""

import csv
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from jtfidf.core.errors import InputError
from jtfidf.core.regex import regex
from jtfidf.reading import limits
from jtfidf.reading.columns import Columns
from jtfidf.reading.decoding import Source, check_decoded
from jtfidf.reading.headers import HEADER_ROWS, filled, find_header, names_of
from jtfidf.reading.tables import Found, Row, read_rows

_SEPARATORS = ",\t;|"
_BARE_QUOTE = regex(r'(?:^(?=.*\t)|\t)"[^"\t]++"[^"\t\n]')


def read_csv(source: Source, columns: Columns, separators: str = _SEPARATORS) -> Iterator[Found]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_CHARACTERS))
    lines = source.lines()
    opening = [line.lstrip("\ufeff") for line in islice(lines, 4 * HEADER_ROWS)]

    def fitness(separator: str) -> tuple[bool, int]:
        rows = [
            cells for _, cells in _rows(opening, separator) if not isinstance(cells, InputError)
        ]
        header = find_header(rows, columns)
        if header is not None and header.rows:
            return True, len(header.names)
        # Without a header, a separator is in most rows.
        split = sum(filled(cells) > 1 for cells in rows)
        return False, split if 2 * split > sum(map(any, rows)) else 0

    separator = max(separators, key=fitness)
    # Excel quotes the cells of a TSV file, but databases leave "神対応"と評判 as it is.
    has_bare_quotes = separator == "\t" and any(map(_BARE_QUOTE.search, opening))
    return read_rows(
        _rows(chain(opening, lines), separator, is_quoted=not has_bare_quotes), columns
    )


def read_tsv(source: Source, columns: Columns) -> Iterator[Found]:
    return read_csv(source, columns, "\t" + _SEPARATORS)


def _rows(lines: Iterable[str], separator: str, *, is_quoted: bool = True) -> Iterator[Row]:
    # Strict, or one stray quote would swallow the rest of the file in silence.
    quote = '"' if is_quoted else None
    reader = csv.reader(
        lines, delimiter=separator, quotechar=quote, strict=True, skipinitialspace=True
    )
    while True:
        place = f"line {reader.line_num + 1}"
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            cause = f"a quote is not closed or not doubled, up to line {reader.line_num} ({error})."
            yield place, limits.too_long() if "field limit" in str(error) else InputError(cause)
            continue
        try:
            check_decoded("".join(cells).replace("\n", ""))
        except InputError as error:
            yield place, error
        else:
            yield place, names_of(cells)
