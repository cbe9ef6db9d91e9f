"""Vertical writing that is made of horizontal glyphs, placed one under another."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

from jtfidf.core.regex import regex
from jtfidf.reading.pdf.geometry import Rows, Run

_LETTER = regex("[ぁ-ゖァ-ヺ一-鿿]")


def with_columns_turned(words: list[Run]) -> list[Run]:
    """The same words, with each upright glyph of a column in the frame of vertical writing."""
    turned = {
        word: _turned(word) for word in words if word.width < 1.3 * word.size or _is_pair(word)
    }
    in_rows = {word for pair in pairwise(words) if _is_beside(*pair) for word in pair}
    stacked = _stacked(words, turned, in_rows)
    letters: Counter[int] = Counter()
    for word in words:
        letters[(turned[word] if word in stacked else word).turn] += len(word.text)
    result: list[Run] = []
    for word in words:
        # Amid vertical text, a lone glyph or the 12 of 12月 belongs to a column too.
        is_amid = word in turned and word not in in_rows
        if is_amid:
            vertical = letters[turned[word].turn]
            is_amid = vertical > letters[word.turn] or (
                vertical > 2 and _follows(result, turned[word])
            )
        placed = turned[word] if word in stacked or is_amid else word
        # 。 and small kana are moved to the upper right of their square.
        if word in turned and _follows(result, placed) and placed.turn % 2:
            placed = replace(placed, middle=result[-1].middle)
            if placed.text in "、。，．" and placed.start < result[-1].end:
                placed.start, placed.end = result[-1].end, result[-1].end + placed.size
        result.append(placed)
    return result


def _is_pair(word: Run) -> bool:
    return word.text.isdigit() and len(word.text) <= 3 and word.width < 1.8 * word.size


def _turned(word: Run) -> Run:
    turn = (word.turn + 1) % 4
    box = word.box(turn)
    return Run(word.text, box.left, box.right, (box.top + box.bottom) / 2, word.size, turn)


def _is_beside(word: Run, following: Run) -> bool:
    return (
        word.turn == following.turn
        and word.is_sized_like(following)
        and abs(word.middle - following.middle) < 0.2 * word.size
        and word.start < following.start < word.end + 2.5 * word.size
    )


def _follows(before: list[Run], run: Run) -> bool:
    """Whether the run comes next in the line of the last of those before."""
    if not before:
        return False
    last = before[-1]
    return (
        last.turn == run.turn
        and last.is_sized_like(run)
        and abs(last.middle - run.middle) < 0.8 * run.size
        and -0.8 * run.size < run.start - last.end < 0.7 * run.size
    )


def _stacked(words: list[Run], turned: dict[Run, Run], in_rows: set[Run]) -> set[Run]:
    """Glyphs in stacks of three or more, printed in that order or too close to be lines."""
    below = {
        word: following
        for word, following in pairwise(words)
        if word in turned and following in turned and following not in in_rows
        if _follows([turned[word]], turned[following])
    }
    upright = {run: word for word, run in turned.items()}
    columns = Rows(upright)
    for word, run in turned.items():
        if word not in below:
            for other in columns.near(run, 0.3):
                if abs(other.start - run.end) < 0.1 * run.size and run.is_sized_like(other):
                    below[word] = upright[other]
    stacked: set[Run] = set()
    for top in below.keys() - set(below.values()):
        stack = [top]
        while stack[-1] in below and len(stack) <= len(below):
            stack.append(below[stack[-1]])
        if len(stack) >= 3 and 2 * sum(bool(_LETTER.search(w.text)) for w in stack) >= len(stack):
            stacked.update(stack)
    # The last line of a paragraph may be shorter, but it is level with the line before it.
    for word in sorted(turned.keys() - stacked, key=lambda word: turned[word].middle):
        run = turned[word]
        if any(
            upright[other] in stacked and abs(other.start - run.start) < 0.1 * run.size
            for other in columns.near(run, 2.1)
            if other.middle < run.middle and run.is_sized_like(other)
        ):
            stacked.add(word)
    return stacked
