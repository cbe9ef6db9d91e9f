"""Words to lines, without ruby and line numbers. A line stops at a gutter or a cell's border."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import partial
from itertools import groupby, pairwise
from statistics import median

from jtfidf.core.regex import regex
from jtfidf.reading.pdf.geometry import JAPANESE, MARKER, Box, Page, Rows, Run
from jtfidf.reading.pdf.tables import rows_of
from jtfidf.reading.pdf.upright import with_columns_turned

_IS_JAPANESE = regex(f"[{JAPANESE}]").match
# Readings, and the dots of emphasis.
_RUBY = regex(r"[ぁ-ヿ﹅﹆•●○◦、\s]+")
_PARTICLES = frozenset("のをにはがでと。、")


def lines_of(page: Page) -> list[Run]:
    words = with_columns_turned(page.runs)
    rows = Rows(words)
    words = [word for word in words if not _is_ruby(word, rows)]
    is_ocr = _is_ocr(page, words)
    table_rows, words = rows_of(page, words, partial(_lines, rules=[], is_ocr=is_ocr))
    numbers = _line_numbers(words, rows)
    return _lines([word for word in words if word not in numbers], page.rules, is_ocr) + table_rows


def _lines(words: list[Run], rules: list[Box], is_ocr: bool) -> list[Run]:
    borders = {
        turn: [box for rule in rules if (box := rule.turned(turn)).is_upright]
        for turn in {word.turn for word in words}
    }
    lines: dict[Run, list[Run]] = {}
    begun = Rows()
    for word in sorted(words, key=lambda word: word.start):
        for line in sorted(begun.near(word, 0.8), key=lambda line: abs(line.middle - word.middle)):
            last = lines[line][-1]
            if _continues(line, last, word, is_ocr) and not _is_fenced(last, word, borders):
                line.text += _separator(last, word, is_ocr) + word.text
                line.end = max(line.end, word.end)
                lines[line].append(word)
                break
        else:
            lines[line := replace(word)] = [word]
            begun.add(line)
    for line, members in lines.items():
        # A bullet or a footnote mark does not set the size of its line.
        letters = sorted((w for w in members for _ in w.text), key=lambda word: word.size)
        line.size, line.middle = letters[len(letters) // 2].size, letters[len(letters) // 2].middle
    return list(lines)


def _is_ocr(page: Page, words: list[Run]) -> bool:
    """再生 可能 エネルギー の 導入 を: people do not put spaces around particles."""
    spaced = sum(bool(word.space) and word.text in _PARTICLES for word in words)
    letters = sum(len(word.text) for word in words)
    return 2 * page.hidden > letters or (spaced > 2 and 20 * spaced > letters)


def _continues(line: Run, last: Run, word: Run, is_ocr: bool) -> bool:
    small, large = sorted((last.size, word.size))
    if abs(line.middle - word.middle) > 0.55 * large or large > 2.5 * small:
        return False
    gap = (word.start - line.end) / large
    if MARKER.fullmatch(line.text):
        return gap < 3
    if gap > 0.5 and not word.space:
        # Half of 」 and of 「 is blank, and that half may lie in the gutter.
        gap += 0.5 * (last.text[-1] in "、。，．」』）】") + 0.5 * (word.text[0] in "「『（【")
    # 目　次 is spread out, and so is the number of 1　はじめに.
    is_spread = len(last.text) == len(word.text) == 1 and line.width > 1.4 * large * len(line.text)
    if is_ocr or is_spread or word.space or len(line.text) == 1:
        return gap < 1.35
    return gap < 0.9


def _is_fenced(last: Run, word: Run, borders: dict[int, list[Box]]) -> bool:
    return word.start - last.end > 0.12 * word.size and any(
        last.end - 1 <= border.left <= word.start + 1 and border.top < word.middle < border.bottom
        for border in borders[word.turn]
    )


def _separator(last: Run, word: Run, is_ocr: bool) -> str:
    gap = (word.start - last.end) / max(last.size, word.size)
    is_spread = len(last.text) == len(word.text) == 1
    if _IS_JAPANESE(last.text[-1]) or _IS_JAPANESE(word.text):
        is_space = not is_ocr and ((word.space > 0 and gap > 0.1) or (gap > 0.6 and not is_spread))
    else:
        is_space = word.space > 0 or gap > (0.4 if is_spread else 0.14)
    return " " * is_space


def _is_ruby(word: Run, rows: Rows) -> bool:
    """ひなん, small and hard against the top of 避難."""
    return bool(_RUBY.fullmatch(word.text)) and any(
        word.size < 0.72 * base.size
        and 0.45 * base.size < base.middle - word.middle < 0.75 * base.size + 0.6 * word.size
        and base.start - word.size < word.end
        and word.start < base.end + word.size
        for base in rows.near(word, 3.5)
    )


def _line_numbers(words: list[Run], rows: Rows) -> set[Run]:
    """Numbers that count up, one under another, beside lines of one length."""
    numbers = [word for word in words if word.text.isdecimal() and len(word.text) <= 4]
    found: set[Run] = set()
    for side in ("start", "end"):
        aligned = defaultdict(list)
        for number in sorted(numbers, key=lambda word: word.middle):
            aligned[number.turn, round(getattr(number, side))].append(number)
        for column in aligned.values():
            for step, group in groupby(pairwise(column), lambda p: int(p[1].text) - int(p[0].text)):
                series = {number for pair in group for number in pair}
                if step in (1, 2, 5, 10) and _counts_lines(series, step, rows):
                    found |= series
    return found


def _counts_lines(series: set[Run], step: int, rows: Rows) -> bool:
    beside = [[w for w in rows.near(number, 0.7) if w is not number] for number in series]
    if len(series) < (2 if step >= 5 else 3) or not all(beside):
        return False
    for number, row in zip(series, beside, strict=True):
        touching = (
            w for w in row if max(w.start - number.end, number.start - w.end) < 0.3 * w.size
        )
        if any(not (word.space or number.space) for word in touching):
            return False
    texts = ["".join(word.text for word in row) for row in beside]
    if median(map(len, texts)) < 8 or not re.search("[。、．，]|[a-z][.,]", "".join(texts)):
        return False
    ends = [max((w.end for w in row if not w.text.isdecimal()), default=0) for row in beside]
    size = beside[0][0].size
    flush = max(sum(abs(end - other) < size for other in ends) for end in ends)
    return flush >= max(2, len(series) / 3)
