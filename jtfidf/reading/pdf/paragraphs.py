"""Lines to paragraphs. A line runs on if the edge of its column ended it, and not its author."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

from jtfidf.core.regex import regex
from jtfidf.reading.breaks import is_hyphenated
from jtfidf.reading.pdf.columns import Column
from jtfidf.reading.pdf.edges import HAS_JAPANESE, PROSE_WIDTH, Edges, edges_of, is_broken
from jtfidf.reading.pdf.geometry import MARKER, Run

_ENDS_SENTENCE = regex(r"(?:[。．！？!?]|[a-zぁ-ん]\.)[」』）)]*$")
_ENDS_IN_FULL_STOP = regex(r"(?:[。．]|[a-zぁ-ん]\.)[」』）)]*$")
_FULL_STOP = regex(r"[。．](?!\d)|[a-zぁ-ん]\.(?: |$)|[ぁ-ん]\.")
# …を置き、…を開き、
_CLAUSE = regex("[ぁ-ん][、，]")
# 減っている, as an answer ends without its 。
_PREDICATE = regex("(?:[いあなす]る|ない|[まで]す|ません|[しっいれ]た)$")
# 分かる, 多い, 言えず, （東京都）: every way in which an answer may end.
_MAY_END = regex("[うくぐすずつぬぶむるいただん）)]$")
# ドナルド⏎・トランプ, 社会・経済⏎・文化, （図⏎6）
_FALSE_MARKER = regex(r"[ァ-ー]\n・[ァ-ー]|・\w+\n・|\w\n・\w{1,4}・|[（(「][^）)」]*\n")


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
            if is_hyphenated(line.text, following.text):
                parts[-1] = parts[-1][:-1]
            elif (line.text[-1] + following.text[0]).isascii() and _is_spaced(line, following):
                parts.append(" ")
            parts.append(following.text)
        return "".join(parts)


def _is_spaced(line: Run, following: Run) -> bool:
    around = line.text[-12:] + following.text[:12]
    return line.text[-1] not in "-/" and (" " in around or not HAS_JAPANESE(around))


def paragraphs_of(columns: Iterable[Column]) -> list[Paragraph]:
    paragraphs: list[Paragraph] = []
    # Those that a column's end, a figure or a footnote has interrupted.
    waiting: list[tuple[Paragraph, Edges]] = []
    for edges in edges_of(columns):
        for lines in _stacks(edges.column):
            if lines[0].is_row:
                paragraphs.append(Paragraph(lines))
                continue
            stack = _Stack(lines, edges)
            found = stack.paragraphs()
            is_open = stack.is_open(last := found[-1])
            waiting = [(p, e) for p, e in waiting[-3:] if edges.column.page - e.column.page <= 2]
            for place, (earlier, its_edges) in enumerate(waiting):
                if stack.resumes(earlier, its_edges, found[0], earlier is paragraphs[-1]):
                    earlier.lines += found.pop(0).lines
                    last = found[-1] if found else earlier
                    del waiting[place]
                    break
            if len(lines) > 2 and any(_FULL_STOP.search(line.text) for line in lines):
                # The body has gone on without them.
                waiting = [(p, e) for p, e in waiting if not lines[0].is_sized_like(p.lines[-1])]
            paragraphs += found
            if is_open:
                waiting.append((last, edges))
    return paragraphs


def _stacks(column: Column) -> Iterator[list[Run]]:
    """Lines of one size at the usual spacing, with no rule between them."""
    steps = [
        b.middle - a.middle
        for a, b in pairwise(column.lines)
        if a.is_sized_like(b) and not a.is_row
    ]
    usual = median_low(steps or [0])
    stack = column.lines[:1]
    for line, following in pairwise(column.lines):
        step = following.middle - line.middle
        # An underline is no longer than its text.
        is_ruled = (
            line.is_row
            or following.is_row
            or any(
                line.middle < rule.top <= rule.bottom < following.middle
                and rule.left < line.start - 1
                and rule.right > line.end + 1
                for rule in column.rules
            )
        )
        is_near = 0.5 * line.size < step < min(max(1.35 * usual, 1.9 * line.size), 3.5 * line.size)
        if is_ruled or not is_near or abs(line.size - following.size) > 0.12 * line.size:
            yield stack
            stack = []
        stack.append(following)
    yield stack


class _Stack:
    """Decides which of its lines run on, and whether its ends belong to other stacks."""

    def __init__(self, lines: list[Run], edges: Edges) -> None:
        self._lines, self._edges = lines, edges
        self._flush, self._set_right = _flush(lines), _set_right(lines, edges.left)
        self._right = max(line.end for line in lines)
        self._is_bulleted = 2 * sum(bool(MARKER.match(line.text)) for line in lines) > len(lines)
        unfinished = [line for line in lines if not _ENDS_SENTENCE.search(line.text)]
        full = sum(map(self._is_full, unfinished))
        # In prose, few lines stop short in mid-sentence. In a list, most do.
        answers = sum(bool(_PREDICATE.search(line.text)) for line in unfinished)
        self._is_list = len(unfinished) - full > max(1, full) or (
            answers > 1 and 2 * answers > len(unfinished)
        )
        # Headlines may end in ！ or ？, and some of them fill their line by chance.
        closed = sum(bool(_ENDS_IN_FULL_STOP.search(line.text)) for line in lines)
        short = [line for line in lines[:-1] if not self._is_full(line)]
        # Prose has dialogue, exclamations and ragged lines that stop short, too.
        items = [
            line
            for line in short
            if not (closed and (edges.is_nearly_reached(line) or line.text[-1] in "」』！？!?"))
        ]
        self._has_items = sum(not _ENDS_IN_FULL_STOP.search(x.text) for x in items) > closed
        self._is_body = closed > 0 and not (self._has_items or self._is_list)
        self._has_answers = len(short) > 1 and all(_MAY_END.search(x.text) for x in short)
        self._is_cut = lines[-1] in unfinished[-1:] and self._is_full(lines[-1])

    def paragraphs(self) -> list[Paragraph]:
        found: list[Paragraph] = []
        for lines in self._candidates():
            is_prose = self._is_prose(lines)
            found.append(Paragraph(lines[:1]))
            for line, following in pairwise(lines):
                first = found[-1].lines[0]
                hangs = MARKER.match(first.text) and _is_indented(following, first)
                is_cut = is_broken(line, following) or self._is_wrapped_item(line, following)
                if is_prose or hangs or is_cut or self._is_forced(line):
                    found[-1].lines.append(following)
                else:
                    found.append(Paragraph([following]))
        return found

    def is_open(self, last: Paragraph) -> bool:
        """Whether its last paragraph goes on somewhere else."""
        line = last.lines[-1]
        if not self._is_cut or self._edges.is_in_cell(line):
            return False
        is_prose = any(_FULL_STOP.search(x.text) or "、" in x.text for x in self._lines[-5:])
        is_body = is_prose and not self._is_list and self._edges.measure(line).is_shared
        return is_body or self._is_forced(line)

    def resumes(self, earlier: Paragraph, edges: Edges, later: Paragraph, is_next: bool) -> bool:
        last, first = earlier.lines[-1], later.lines[0]
        if last.turn != first.turn or not last.is_sized_like(first) or MARKER.match(first.text):
            return False
        second = self._lines[min(1, len(self._lines) - 1)]
        if _is_indented(first, second) and not MARKER.match(second.text):
            return False
        is_below = edges.column.page == self._edges.column.page and first.start < last.end
        if is_next and is_below and 0 < first.middle - last.middle < 1.9 * first.size:
            return not _is_indented(first, last)
        is_prose = _FULL_STOP.search(later.text) or is_broken(last, first) or _is_quoting(last)
        if abs(first.width - last.width) < 3 * first.size:
            return bool(is_prose) or len(later.lines) > 1
        if is_prose:
            return is_next or len(later.lines) == 1
        # The few characters that are left of an item, at the top of the next column.
        return is_next and first.middle < last.middle and edges.is_walled(last)

    def _is_full(self, line: Run, following: Run | None = None) -> bool:
        is_reached = line in self._flush or self._edges.is_reached(line, following)
        return is_reached and line not in self._set_right

    def _is_wrapped_item(self, line: Run, following: Run) -> bool:
        """Among bullets, the longest goes on in a line that has none."""
        is_longest = line.end > self._right - line.size and line.width > PROSE_WIDTH * line.size
        is_cut = MARKER.match(line.text) and not MARKER.match(following.text)
        return bool(is_longest and is_cut and self._is_bulleted)

    def _is_forced(self, line: Run) -> bool:
        is_answer = self._is_list and _PREDICATE.search(line.text)
        is_item = self._has_items and (not self._has_answers or _MAY_END.search(line.text))
        return self._edges.is_walled(line) and not (is_answer or is_item)

    def _candidates(self) -> list[list[Run]]:
        """Full lines in a row, each with the line that ends them."""
        has_indents = any(_is_indented(b, a) for a, b in pairwise(self._lines))
        found = [self._lines[:1]]
        for line, following in pairwise(self._lines):
            # Amid prose, rules that we do not know may have moved one more character down.
            is_amid = len(found[-1]) > 1 and has_indents and self._is_body
            is_open = line.text[-1] not in "。．！？」』"
            is_cut = is_amid and is_open and self._edges.is_nearly_reached(line)
            # The only wrapped item of a list stands out beyond the edge of the others.
            is_cut |= line.end > self._edges.measure(line).edge and is_broken(line, following)
            is_cut |= self._is_wrapped_item(line, following)
            if (
                (is_cut or self._is_full(line, following))
                and not _opens_paragraph(following, line, before_is_first=len(found[-1]) == 1)
                and (has_indents or not _ENDS_SENTENCE.search(line.text))
            ):
                found[-1].append(following)
            else:
                found.append([following])
        return found

    def _is_prose(self, lines: list[Run]) -> bool:
        """Headlines and short answers may be of one length too, but they are not sentences."""
        first, text = lines[0], "".join(line.text for line in lines)
        is_quotation = text[-1] in "」』" and ("。" in text or _is_quoting(first))
        is_finished = is_quotation or bool(_ENDS_SENTENCE.search(text))
        has_clauses = _FULL_STOP.search(text) or (len(lines) > 2 and len(_CLAUSE.findall(text)) > 1)
        full = lines if self._is_cut and lines[-1] is self._lines[-1] else lines[:-1]
        has_sentences = _ENDS_IN_FULL_STOP.search(text) or (
            len(lines) > 2 and _FULL_STOP.search(text)
        )
        if self._has_items and not has_sentences:
            # Only the wording can tell a wrapped item from several long ones.
            return False
        if self._is_list:
            is_sentence = is_finished and _FULL_STOP.search(text[-2:])
            if _PREDICATE.search(first.text) or not (is_sentence or first in self._flush):
                return False
        has_edge = self._edges.measure(first).is_shared or first in self._flush
        has_edge |= is_finished and len(self._lines) <= 4 and first.width > 15 * first.size
        is_long = self._is_body and len(lines) > 4
        is_wrapped = is_finished or bool(has_clauses and (is_long or _is_justified(full)))
        return is_wrapped and has_edge and first.width > 4 * first.size


def _is_quoting(line: Run) -> bool:
    return line.text.rfind("「") > line.text.rfind("」")


def _is_justified(lines: list[Run]) -> bool:
    alike = sum(
        abs(a.end - b.end) < 0.6 * a.size or len(a.text) == len(b.text) for a, b in pairwise(lines)
    )
    return alike > 0 and 2 * alike >= len(lines) - 1


def _flush(stack: list[Run]) -> set[Run]:
    """Lines with an edge of their own, as in a quotation or beside a picture."""
    groups = [stack[:1]]
    for line, following in pairwise(stack):
        if abs(line.end - following.end) < 0.15 * line.size and line.width > 8 * line.size:
            groups[-1].append(following)
        else:
            groups.append([following])
    enough = 2 if len(stack) == 3 else 3 if len(stack) < 12 else 4
    return {line for group in groups if len(group) >= enough for line in group}


def _set_right(stack: list[Run], left: float) -> set[Run]:
    """A letter's date and sender end at the margin, but each starts at a place of its own."""
    starts = Counter(round(line.start) for line in stack)
    return {x for x in stack if x.start - left > x.width and starts[round(x.start)] == 1}


def _is_indented(line: Run, other: Run) -> bool:
    return line.start - other.start > 0.7 * line.size


def opens_item(line: Run, before: Run) -> bool:
    across = f"{before.text[1:][-20:]}\n{line.text[:8]}"
    is_false = not MARKER.match(before.text) and _FALSE_MARKER.search(across)
    return bool(MARKER.match(line.text)) and not is_false


def _opens_paragraph(line: Run, before: Run, before_is_first: bool) -> bool:
    if MARKER.match(line.text):
        return opens_item(line, before)
    if _is_indented(line, before):
        # The first line of an item hangs out.
        if before_is_first and MARKER.match(before.text):
            return False
        is_finished = _ENDS_SENTENCE.search(before.text) or before.text[-1] in "」』"
        is_by_one = line.start - before.start < 1.5 * line.size
        return bool(is_finished) or (is_by_one and not before_is_first)
    return before.text[-1] == "」" and line.text[0] == "「"
