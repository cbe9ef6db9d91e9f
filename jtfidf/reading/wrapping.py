"""Telling the line breaks of hard-wrapped text from those that the author meant."""

import re
from collections.abc import Callable, Sequence

_ENDS_SENTENCE = re.compile(r"[。．！？!?」』]\s*$|[^\x00-\x7f]\.\s*$")
_FULL_STOP = re.compile(r"[。．]|[a-zぁ-ん]\.(?!\w)|[ぁ-ん]\.")
_WORDS = re.compile(r"[ぁ-ヶ一-鿿]|[a-z] [a-z]")
STARTS_ITEM = re.compile(r"\s*(?:[・●○■□◆◇▼▲★☆※①-⑳]|[-*+•]\s|\(?（?\d{1,2}[.．)）](?!\d))")
_NARROWEST, _WIDEST = 10, 200
_FULL = 0.85
"""A line this near the usual width was ended by the margin."""


def _columns(line: str) -> int:
    return 2 * len(line) - len(line.encode("ascii", "ignore"))


def _quoting(line: str) -> str:
    """The > marks of a quoted mail."""
    return line[: len(line) - len(line.lstrip("> "))].strip()


def wrapped_lines(lines: Sequence[str]) -> list[bool]:
    """For each line, whether it runs on into the next."""
    # Editors wrap at a number of columns and programs at a number of characters.
    return max((_wrapped(lines, width) for width in (_columns, len)), key=sum)


def _wrapped(lines: Sequence[str], width: Callable[[str], int]) -> list[bool]:
    widths = [width(line.rstrip()) for line in lines]
    # A rule or an address may be longer than the margin.
    filled = sorted(size for size, line in zip(widths, lines, strict=True) if _WORDS.search(line))
    margin = filled[len(filled) * 9 // 10] if filled else 0
    if not _NARROWEST <= margin <= _WIDEST:
        return [False] * len(lines)
    full = [place for place, size in enumerate(widths) if _FULL * margin <= size <= margin / _FULL]
    cut = [
        place
        for place in full
        if place + 1 < len(lines)
        and lines[place + 1].lstrip("> ").strip()
        and not _ENDS_SENTENCE.search(lines[place][-8:])
        and (lines[place].startswith("　") or not lines[place + 1].startswith("　"))
        and _quoting(lines[place]) == _quoting(lines[place + 1])
        and not STARTS_ITEM.match(lines[place + 1])
    ]
    # A list of headlines may have lines of about one length too, but it has few full stops.
    stops = sum(
        bool(_FULL_STOP.search(lines[place])) for place in {*cut, *(each + 1 for each in cut)}
    )
    is_exact = 3 * sum(abs(widths[place] - margin) <= 1 for place in cut) >= 2 * len(cut)
    is_exact &= filled[-1] <= margin + 4
    is_prose = (10 if is_exact else 4) * stops >= len(cut)
    is_wrapped = (
        len(cut) >= 2
        and 2 * len(cut) >= len(full)
        and (10 if is_exact else 4) * len(cut) >= len(filled)
    )
    runs_on = set(cut) if is_wrapped and is_prose else set()
    return [place in runs_on for place in range(len(lines))]


def unwrap(text: str) -> str:
    """再生可能エネ⏎ルギー → 再生可能エネルギー"""
    lines = text.split("\n")
    runs_on = wrapped_lines(lines)
    for place in (place for place, wrapped in enumerate(runs_on) if wrapped):
        line, following = lines[place].rstrip(), lines[place + 1].lstrip("> ").lstrip()
        # English is wrapped at a space, but Japanese is cut anywhere, also inside a Latin word.
        was_space = line[-1].isascii() and (line != lines[place] or line[-20:].isascii())
        lines[place], lines[place + 1] = (
            line + " " * (was_space and following[0].isascii()),
            following,
        )
    return "".join(line + "\n" * (not on) for line, on in zip(lines, runs_on, strict=True))[:-1]
