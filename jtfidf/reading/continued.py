"""An answer that a printed table continues on the next row, which has no number."""

from collections.abc import Iterable, Iterator
from itertools import pairwise, zip_longest

from jtfidf.core.errors import InputError
from jtfidf.core.regex import regex
from jtfidf.reading.breaks import is_inside_sentence, is_inside_term
from jtfidf.reading.choosing import is_prose

_LAST_NUMBER = regex(r"\d{1,9}\Z")


def counts_up(rows: list[list[str]], column: int) -> bool:
    """Only a serial number is never left blank. A name or a telephone number may be."""
    ids = ["".join(row[column : column + 1]) for row in rows]
    numbers = [int(found[0]) for each in ids if (found := _LAST_NUMBER.search(each))]
    is_serial = all(following - number == 1 for number, following in pairwise(numbers))
    return is_serial and len(numbers) == len(ids) - ids.count("")


def rejoined(
    rows: Iterable[tuple[str, list[str] | InputError]], id_column: int, texts: list[int]
) -> Iterator[tuple[str, list[str] | InputError]]:
    held: list[tuple[str, list[str] | InputError]] = []
    above: list[str] = []
    for place, cells in rows:
        own = [] if isinstance(cells, InputError) else cells
        has_id = any(own[id_column : id_column + 1])
        if above and not has_id and _continues(above, own, texts):
            above = [
                upper + "\n" * bool(upper and lower and not _is_cut(upper, lower)) + lower
                for upper, lower in zip_longest(above, own, fillvalue="")
            ]
            held = [(held[0][0], above)]
        else:
            yield from held
            held, above = [(place, cells)], own if has_id else []
    yield from held


def _is_cut(upper: str, lower: str) -> bool:
    """朝は自転⏎車を止める"""
    if not upper or upper[-1] in "。．！？!?":
        return False
    return is_inside_sentence(upper, lower) or is_inside_term(upper, lower)


def _continues(above: list[str], cells: list[str], texts: list[int]) -> bool:
    """A text is cut, and the row has no label or date of its own."""
    pairs = enumerate(zip_longest(above, cells, fillvalue=""))
    cuts = {number: _is_cut(upper, lower) for number, (upper, lower) in pairs if lower}
    return any(map(cuts.get, texts)) and all(
        is_cut or number in texts or is_prose([cells[number]]) for number, is_cut in cuts.items()
    )
