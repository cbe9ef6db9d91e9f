"""Superscripts and subscripts in plain text."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import TypeAlias

from jtfidf.core.regex import regex

Run: TypeAlias = tuple[str, str]
"""A text, and "sup" or "sub" if it is raised or lowered."""

_PLAIN = "0123456789０１２３４５６７８９+-−()"
_SHIFTED = {
    "sup": str.maketrans(_PLAIN, 2 * "⁰¹²³⁴⁵⁶⁷⁸⁹" + "⁺⁻⁻⁽⁾"),
    "sub": str.maketrans(_PLAIN, 2 * "₀₁₂₃₄₅₆₇₈₉" + "₊₋₋₍₎"),
}
_NUMBER = regex(r"[-+−(]?\d")


def text_of_runs(runs: Iterable[Run]) -> str:
    """10³ must not become 103. Where no digit is beside it, CO₂ is CO2, as people type it."""
    groups = groupby(filter(itemgetter(0), runs), itemgetter(1))
    merged = [("".join(text for text, _ in group), shift) for shift, group in groups]
    pieces = [""]
    for place, (text, shift) in enumerate(merged, 1):
        if shift in _SHIFTED:
            after = "".join(each[:1] for each, other in merged[place : place + 1] if not other)
            follows_digit = pieces[-1][-1:].isdecimal() and _NUMBER.match(text)
            if follows_digit or (text[-1].isdecimal() and after.isdecimal()):
                text = text.translate(_SHIFTED[shift])
        pieces.append(text)
    return "".join(pieces)
