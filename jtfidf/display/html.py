"""HTML views. Colours are translucent or inherited, so they suit light and dark themes."""

import html
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from jtfidf.display.text import UNSAFE, text_under

_TABLE = "border-collapse:collapse;color:inherit;font-variant-numeric:tabular-nums"
_RULE = "border-bottom:1px solid rgba(128,128,128,.35)"
_CELL = "padding:.15em .7em;background:none;vertical-align:top"
_UNWRAPPED = 20
_BAR = "score"
_COLOURS = {
    "term": "255,179,0",
    "person": "233,30,99",
    "organization": "66,133,244",
    "place": "52,168,83",
    "name": "156,39,176",
}


class Mark(NamedTuple):
    start: int
    end: int
    strength: float
    """From 0 to 1."""
    label: str
    kind: str = "term"


def escaped(text: str) -> str:
    # In a notebook, two dollar signs would start a formula.
    return html.escape(UNSAFE.sub("", text)).replace("$", "<span>$</span>")


def note(text: str) -> str:
    return (
        f'<div style="opacity:.7;font-size:.9em;margin:.3em 0">{escaped(text)}</div>'
        if text
        else ""
    )


def table(header: Sequence[str], rows: Sequence[Sequence[Any]], footnote: str) -> str:
    """Scores get bars behind them."""
    aligns = [
        "right" if name == "left" or (rows and isinstance(rows[0][place], int | float)) else "left"
        for place, name in enumerate(header)
    ]
    longest = max((row[header.index(_BAR)] for row in rows), default=0) if _BAR in header else 0

    def cell(name: str, align: str, value: Any) -> str:
        text, style = text_under(name, value), f"{_CELL};text-align:{align}"
        if len(text) <= _UNWRAPPED:
            style += ";white-space:nowrap"
        if name == "term" and "left" in header:
            style += ";font-weight:bold"
        if name == _BAR and longest > 0:
            share = f"{100 * max(value, 0) / longest:.0f}%"
            stops = f"rgba(66,133,244,.35) {share},transparent {share}"
            style += f";min-width:6em;background:linear-gradient(90deg,{stops})"
        return f'<td style="{style}">{escaped(text)}</td>'

    head = "".join(
        f'<th style="{_CELL};{_RULE};text-align:{align}">{escaped(name)}</th>'
        for name, align in zip(header, aligns, strict=True)
    )
    body = "".join(f"<tr>{''.join(map(cell, header, aligns, row))}</tr>" for row in rows)
    return (
        f'<div lang="ja" style="overflow-x:auto"><table style="{_TABLE}">'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>{note(footnote)}</div>"
    )


def pieces(text: str, marks: Iterable[Mark]) -> Iterator[tuple[str, Mark | None]]:
    """The whole text in order. Of overlapping marks, the first and longest is kept."""
    reached = 0
    for mark in sorted(marks, key=lambda mark: (mark.start, -mark.end)):
        if reached <= mark.start < len(text):
            yield text[reached : mark.start], None
            yield text[mark.start : mark.end], mark
            reached = mark.end
    yield text[reached:], None


def marked(text: str, marks: Iterable[Mark]) -> str:
    return "".join(
        _mark(piece, mark) if mark else escaped(piece) for piece, mark in pieces(text, marks)
    )


def _mark(text: str, mark: Mark) -> str:
    colour = f"rgba({_COLOURS[mark.kind]},{0.2 + 0.3 * mark.strength:.2f})"
    hint = html.escape(UNSAFE.sub("", mark.label))
    style = f"background:{colour};color:inherit;border-radius:.2em"
    return f'<mark style="{style}" title="{hint}">{escaped(text)}</mark>'


def article(title: str, body: str, footnote: str = "") -> str:
    """`title` and `body` are HTML already."""
    heading = f'<div style="font-weight:bold;margin-bottom:.4em">{title}</div>' if title else ""
    return (
        f'<div lang="ja" style="line-height:1.8;max-width:46em">{heading}'
        f'<div style="white-space:pre-wrap;overflow-wrap:anywhere">{body}</div>'
        f"{note(footnote)}</div>"
    )
