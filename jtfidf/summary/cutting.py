"""Where to cut a text, so that each part fits a budget and ends at the strongest structure."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import NamedTuple

from jtfidf.analysis.outline import Span, Unit, outline
from jtfidf.core.regex import regex
from jtfidf.summary.budget import Budget

# How good a place is for a cut, worst first. A heading loses a point for each one above it.
_AFTER_HEADING, _IN_WORD, _WORD, _CLAUSE, _CELL, _BEFORE_PROVISO = range(6)
_SENTENCE, _IN_LIST, _IN_TURN, _PARAGRAPH = range(6, 10)
_HEADING, _END = 100, 101
_TINY = 0.2
"""Of the most that would fit."""
_PROVISO = regex("ただし|但し|この場合|※")
# 導入を|進める、|再生可能エネルギーの
_PHRASE = regex(r"(?=\S)[^\sぁ-ん、，。]{0,30}[ぁ-ん]{0,20}[、，。]{0,3}[\u3099\u309a\ufe0f]?")


class Part(NamedTuple):
    span: Span
    units: list[Unit]
    """Those that it has, whole or in part."""


class _Piece(NamedTuple):
    """What is never cut: a unit, or a few characters of one that is too long."""

    start: int
    end: int
    strength: int
    """Of a cut before it."""
    unit: Unit


def cut(text: str, budget: Budget) -> Iterator[Part]:
    """Parts in order, with only space between them."""
    budget = budget.for_text(len(text))
    pieces = list(_pieces(text, budget))
    sections = [piece.start for piece in pieces if piece.strength > _PARAGRAPH] + [len(text)]

    def fits(first: int, after: int) -> bool:
        return after <= len(pieces) and budget.fits(
            text[pieces[first].start : pieces[after - 1].end]
        )

    first = 0
    while first < len(pieces):
        ends = _best_first(pieces, first, _reach(fits, first), sections)
        # A shorter text may have more tokens, so the one that is chosen is counted too.
        after = next((end for end in ends if fits(first, end)), first + 1)
        own = pieces[first:after]
        yield Part((own[0].start, own[-1].end), [piece.unit for piece in own])
        first = after


def _reach(fits: Callable[[int, int], bool], first: int) -> int:
    """How far the pieces fit. Steps double and then halve, so little text is counted."""
    after, step = first + 1, 1
    while fits(first, after + step):
        after, step = after + step, 2 * step
    while step := step // 2:
        after += step * fits(first, after + step)
    return after


def _best_first(pieces: list[_Piece], first: int, reach: int, sections: list[int]) -> list[int]:
    start, opening = pieces[first].start, pieces[first].strength
    tiny = _TINY * (pieces[reach - 1].end - start)

    def merit(after: int) -> tuple[bool, bool, bool, int, int]:
        if after == len(pieces):
            return True, True, True, _END, after
        at, _, strength, _ = pieces[after]
        is_section = strength > _PARAGRAPH
        leaves_enough = sections[bisect_right(sections, at)] - at >= tiny
        if is_section:
            leaves_enough = sections[-1] - at >= tiny
        # The rest of a section is not run together with the next one.
        is_early = is_section and strength > opening
        is_enough = pieces[after - 1].end - start >= tiny
        return (
            strength > _AFTER_HEADING,
            is_enough,
            leaves_enough,
            strength,
            -after if is_early else after,
        )

    return sorted(range(first + 1, reach + 1), key=merit, reverse=True)


def _pieces(text: str, budget: Budget) -> Iterator[_Piece]:
    before = None
    for unit in outline(text):
        strength = _strength(text, before, unit) if before else _END
        for start, end in _fitting(text, unit.span, budget):
            if start > unit.span[0]:
                strength = _strength_inside(text[start - 1], text[start])
            yield _Piece(start, end, strength, unit)
        before = unit


def _fitting(text: str, span: Span, budget: Budget) -> Iterator[Span]:
    """The unit itself, or else its phrases, or else their characters."""
    if budget.fits(text[span[0] : span[1]]):
        yield span
        return
    for phrase in _PHRASE.finditer(text, *span):
        if budget.fits(phrase[0]):
            yield phrase.span()
            continue
        for place in range(*phrase.span()):
            if not budget.fits(text[place]):
                raise ValueError(f"tokens={budget.tokens} is too few even for {text[place]!r}.")
            yield place, place + 1


def _strength(text: str, before: Unit, unit: Unit) -> int:
    is_below = before.span in unit.headings or (before.kind, unit.kind) == ("header", "row")
    if is_below:
        return _AFTER_HEADING
    if unit.kind == "heading":
        return _HEADING - len(unit.headings)
    if _PROVISO.match(text, unit.span[0]):
        return _BEFORE_PROVISO
    if unit.block == before.block:
        return _SENTENCE
    # A list belongs with the sentence that introduces it.
    if unit.kind == "item" or (unit.kind == before.kind == "row"):
        return _IN_LIST
    return _IN_TURN if unit.speaker and unit.speaker == before.speaker else _PARAGRAPH


def _strength_inside(before: str, after: str) -> int:
    if before in "\t|。":
        return _CELL
    if before in "、，" or before.isspace():
        return _CLAUSE
    return _WORD if "ぁ" <= before <= "ん" and not "ぁ" <= after <= "ん" else _IN_WORD
