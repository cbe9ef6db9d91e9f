"""Lines to paragraphs. A line runs on if the edge of its column ended it, and not its author."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

from jtfidf.reading.pdf.columns import Column
from jtfidf.reading.pdf.geometry import JAPANESE, MARKER, Run

_ENDS_SENTENCE = re.compile(r"(?:[。．！？!?]|[a-zぁ-ん]\.)[」』）)]*$")
_FULL_STOP = re.compile(r"[。．](?!\d)|[a-zぁ-ん]\.(?: |$)|[ぁ-ん]\.")
_CLAUSE = re.compile("[ぁ-ん][、，]")
# No headline ends in 、 or opens with を, ー or っ.
_CANNOT_END = re.compile(r"[、，「（(]$")
_CANNOT_START = re.compile(
    r"[をんーっゃゅょッャュョァィゥェォン、。，）」]|[のがにはでと][一-鿿ァ-ヶ、]"
)
_LATIN_WORD = re.compile(r"[!-~]*")
_HAS_JAPANESE = re.compile(f"[{JAPANESE}]").search
_SLACK = 1.6
"""How many characters short a full line may be: 。 takes the one before it to the next line."""


@dataclass(slots=True)
class Paragraph:
    lines: list[Run]

    @property
    def size(self) -> float:
        """Of its font, in points."""
        return median_low(line.size for line in self.lines)

    @property
    def text(self) -> str:
        parts = [self.lines[0].text]
        for line, following in pairwise(self.lines):
            # English is wrapped at a space or a hyphen. Japanese is cut anywhere.
            if re.search(r"[a-z]{2}-$", line.text) and following.text[0].islower():
                parts[-1] = parts[-1][:-1]
            elif (line.text[-1] + following.text[0]).isascii() and _is_spaced(line, following):
                parts.append(" ")
            parts.append(following.text)
        return "".join(parts)


def _is_spaced(line: Run, following: Run) -> bool:
    around = line.text[-12:] + following.text[:12]
    return line.text[-1] not in "-/" and (" " in around or not _HAS_JAPANESE(around))


def paragraphs_of(columns: Iterable[Column]) -> list[Paragraph]:
    paragraphs: list[Paragraph] = []
    # Those that a column's end, a figure or a footnote has interrupted, each with its page.
    waiting: list[tuple[Paragraph, int]] = []
    for column in columns:
        edges = _Edges(column)
        for stack in _stacks(column):
            chains, is_open = _chains(stack, edges)
            found = [Paragraph(chain) for chain in chains]
            waiting = [each for each in waiting[-3:] if column.page - each[1] <= 2]
            last = found[-1]
            for place, (earlier, _) in enumerate(waiting):
                if _resumes(earlier, found[0], stack, is_next=earlier is paragraphs[-1]):
                    earlier.lines += found.pop(0).lines
                    last = found[-1] if found else earlier
                    del waiting[place]
                    break
            if len(stack) > 2 and _FULL_STOP.search("".join(line.text for line in stack)):
                # The body has gone on without them.
                waiting = [
                    each for each in waiting if not stack[0].is_sized_like(each[0].lines[-1])
                ]
            paragraphs += found
            if is_open:
                waiting.append((last, column.page))
    return paragraphs


def _resumes(earlier: Paragraph, later: Paragraph, stack: list[Run], is_next: bool) -> bool:
    last, first = earlier.lines[-1], later.lines[0]
    if last.turn != first.turn or not last.is_sized_like(first) or MARKER.match(first.text):
        return False
    if len(stack) > 1 and (first.start - stack[1].start) / first.size > 0.7:
        return False
    if is_next and 0 < first.middle - last.middle < 1.9 * first.size:
        return not _is_indented(first, last)
    is_as_wide = abs(first.width - last.width) < 3 * first.size
    is_prose = _FULL_STOP.search(later.text) or _CANNOT_START.match(first.text) or _is_quoting(last)
    return bool(is_prose and (is_next or is_as_wide or len(later.lines) == 1)) or (
        is_as_wide and len(later.lines) > 1
    )


class _Edges:
    """Where the lines of a column stop, for each size of type."""

    def __init__(self, column: Column) -> None:
        self._column = column
        self._left = min(line.start for line in column.lines)
        self._known: dict[int, tuple[float, int, bool]] = {}

    def _measure(self, line: Run) -> tuple[float, int, bool]:
        """The edge, the length of a full line, and whether many lines agree on them."""
        if (size := round(line.size)) not in self._known:
            alike = [each for each in self._column.lines if line.is_sized_like(each)]
            # 。 may hang over the edge, and so may one long address.
            ends = sorted((x.end - x.size * (x.text[-1] in "、。") for x in alike), reverse=True)
            enough = max(2, len(alike) // 4)
            shared = [
                end
                for end, lower in zip(ends[: 1 + len(ends) // 5], ends[enough - 1 :], strict=False)
                if end - lower < 1.1 * line.size
            ]
            length, count = Counter(len(each.text) for each in alike).most_common(1)[0]
            is_counted = count >= enough and length == max(len(each.text) for each in alike)
            self._known[size] = (shared or ends)[0], length * is_counted, bool(shared) or is_counted
        return self._known[size]

    def is_reached(self, line: Run, following: Run | None = None) -> bool:
        edge, length, _ = self._measure(line)
        # A Latin word moves to the next line whole.
        word = _LATIN_WORD.findall(following.text)[0] if following else ""
        slack = _SLACK + 0.55 * len(word) if _HAS_JAPANESE(line.text) else 3 + 0.55 * len(word)
        # Some programs wrap at a number of characters, whatever their widths.
        return -2.5 < (edge - line.end) / line.size < slack or len(line.text) == length

    def is_shared(self, line: Run) -> bool:
        return self._measure(line)[2]

    def is_walled(self, line: Run) -> bool:
        """Whether the page's margin or a cell's border leaves no room for one more character."""
        paper = self._column.paper
        margin = paper.right - (self._left - paper.left)
        is_wide = line.width > 0.65 * (paper.right - paper.left)
        return (is_wide and abs(margin - line.end) < 1.05 * line.size) or self.is_fenced(line)

    def is_fenced(self, line: Run) -> bool:
        return line.width > 3.5 * line.size and any(
            rule.top < line.middle < rule.bottom and -1 < rule.left - line.end < line.size + 5
            for rule in self._column.rules
            if rule.right - rule.left < 1
        )


def _stacks(column: Column) -> Iterator[list[Run]]:
    """Lines of one size at the usual spacing, with no rule between them."""
    steps = [b.middle - a.middle for a, b in pairwise(column.lines) if a.is_sized_like(b)]
    usual = median_low(steps or [0])
    stack = column.lines[:1]
    for line, following in pairwise(column.lines):
        step = following.middle - line.middle
        # An underline is close to its text, and no longer than it.
        is_ruled = any(
            line.middle < rule.top <= rule.bottom < following.middle
            and rule.left < line.start - 1
            and rule.right > line.end + 1
            for rule in column.rules
        )
        is_near = 0.5 * line.size < step < min(max(1.35 * usual, 1.9 * line.size), 3.5 * line.size)
        if is_ruled or not is_near or abs(line.size - following.size) > 0.12 * line.size:
            yield stack
            stack = []
        stack.append(following)
    yield stack


def _chains(stack: list[Run], edges: _Edges) -> tuple[list[list[Run]], bool]:
    """The lines of each paragraph, and whether the last one stops in mid-sentence."""
    flush = _flush(stack)
    has_indents = any(_is_indented(b, a) for a, b in pairwise(stack))
    candidates = [stack[:1]]
    for line, following in pairwise(stack):
        is_first = len(candidates[-1]) == 1
        if (
            (line in flush or edges.is_reached(line, following))
            and not _opens_paragraph(following, line, is_first)
            and (has_indents or not _ENDS_SENTENCE.search(line.text))
        ):
            candidates[-1].append(following)
        else:
            candidates.append([following])
    last = stack[-1]
    is_cut = (last in flush or edges.is_reached(last)) and not _ENDS_SENTENCE.search(last.text)
    chains: list[list[Run]] = []
    is_prose = False
    for lines in candidates:
        # Headlines and short answers may be of one length too, but they are not sentences.
        text = "".join(line.text for line in lines)
        is_finished = bool(
            _ENDS_SENTENCE.search(text)
            or (text[-1] in "」』" and ("。" in text or _is_quoting(lines[0])))
        )
        is_prose = is_finished or (_has_clauses(text, len(lines)) and _is_justified(lines, is_cut))
        is_prose &= lines[0].width > 4 * lines[0].size
        has_edge = edges.is_shared(lines[0]) or lines[0] in flush
        has_edge |= is_finished and len(stack) <= 4 and lines[0].width > 15 * lines[0].size
        chains.append(lines[:1])
        for line, following in pairwise(lines):
            hangs = MARKER.match(chains[-1][0].text) and _is_indented(following, chains[-1][0])
            is_broken = _CANNOT_END.search(line.text) or _CANNOT_START.match(following.text)
            if (is_prose and has_edge) or hangs or is_broken or edges.is_walled(line):
                chains[-1].append(following)
            else:
                chains.append([following])
    is_prose = any(_FULL_STOP.search(line.text) or "、" in line.text for line in stack[-5:])
    is_body = edges.is_shared(last) and (
        len(chains[-1]) > 1 or is_prose or last.width > 15 * last.size
    )
    is_body &= is_prose or len(stack) == 1
    return chains, is_cut and (is_body or edges.is_walled(last)) and not edges.is_fenced(last)


def _has_clauses(text: str, lines: int) -> bool:
    """One sentence may fill a short column: …を置き、…を開き、…"""
    return bool(_FULL_STOP.search(text)) or (lines > 2 and len(_CLAUSE.findall(text)) > 1)


def _is_quoting(line: Run) -> bool:
    return line.text.rfind("「") > line.text.rfind("」")


def _is_justified(lines: list[Run], is_cut: bool) -> bool:
    """Whether lines that end without a full stop are alike enough to have been wrapped."""
    full = lines if is_cut else lines[:-1]
    alike = sum(
        abs(a.end - b.end) < 0.6 * a.size or len(a.text) == len(b.text) for a, b in pairwise(full)
    )
    return alike > 0 and 2 * alike >= len(full) - 1


def _flush(stack: list[Run]) -> set[Run]:
    """Lines with an edge of their own, as in a quotation or beside a picture."""
    groups = [stack[:1]]
    for line, following in pairwise(stack):
        if abs(line.end - following.end) < 0.15 * line.size and line.width > 8 * line.size:
            groups[-1].append(following)
        else:
            groups.append([following])
    enough = 2 if len(stack) == 3 else 3
    return {line for group in groups if len(group) >= enough for line in group}


def _is_indented(line: Run, other: Run) -> bool:
    return line.start - other.start > 0.7 * line.size


def _opens_paragraph(line: Run, before: Run, before_is_first: bool) -> bool:
    if _is_indented(line, before) and (
        _ENDS_SENTENCE.search(before.text) or before.text[-1] in "」』"
    ):
        return not (before_is_first and MARKER.match(before.text))
    if MARKER.match(line.text):
        # ドナルド⏎・トランプ
        return (
            not re.fullmatch("[ァ-ー]・[ァ-ー]", before.text[-1] + line.text[:2])
            or before.text[0] == "・"
        )
    # Only the first line of an item may hang out.
    is_dialogue = before.text[-1] == "」" and line.text[0] == "「"
    return is_dialogue or (
        line.start - before.start < 1.5 * line.size
        and _is_indented(line, before)
        and not before_is_first
    )
