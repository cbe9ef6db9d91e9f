"""The structure of a text, from the text alone: headings, items, rows, speakers and sentences."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple, TypeAlias

from jtfidf.analysis.speakers import Label, labels
from jtfidf.analysis.words.sentences import running_on, sentences_between
from jtfidf.core.regex import regex

Span: TypeAlias = tuple[int, int]
Kind: TypeAlias = Literal["sentence", "heading", "item", "row", "header"]


class Unit(NamedTuple):
    span: Span
    """A label or marker is part of the first unit of its turn or item."""
    kind: Kind
    """Each sentence of an item is an "item". A line of code is a "row" with no header."""
    headings: tuple[Span, ...]
    """Those above it, outermost first. A heading is not among its own."""
    speaker: Span | None
    """The label of whoever says it, as written: 司会：, 【田中】, ――"""
    marker: Span | None
    """The number or bullet of its item."""
    header: Span | None
    """Of a row, its table's header."""
    block: int
    """The running number of its paragraph, item, row or heading."""

    @property
    def is_body(self) -> bool:
        return self.kind not in ("heading", "header")


_SHAPES = "■□◆◇●○〇◎▼▽▶►★☆"
_NUMBER = r"[\d一二三四五六七八九十百千〇]+"
# The name of the group that matches is the mark's style.
_MARK = regex(
    r"(?P<hashes>#{1,6})[ 　]"
    rf"|(?P<division>第 ?{_NUMBER} ?(?P<rank>[編部章節款条])(?:の{_NUMBER})?"
    rf"|(?P<annex>[附付][ 　]?則|別[表紙]第?(?:{_NUMBER})?))"
    r"(?:[ 　]?(?P<caption>[（(【][^()（）【】。]{1,30}[)）】])(?![ぁ-ん、])|(?=\s|\Z))"
    r"|(?P<article>第\d{1,3}(?=　.*。))"
    r"|(?P<agenda>議題\d*|議案\d+|第\d+号議案)(?=[ 　])"
    r"|(?P<dotted>\d{1,2}(?:[.．-]\d{1,2})+[.．]?)(?=\s)"
    r"|(?P<number>\d{1,3}(?:[.．](?!\d)|[)）]|(?=　)))"
    r"|(?P<enclosed>[（(](?:\d{1,2}|[a-zア-ン一二三四五六七八九十])[)）])"
    r"|(?P<circled>[①-⒇])"
    r"|(?P<letter>[一二三四五六七八九十ア-コ](?=　)"
    r"|[一二三四五六七八九十]、(?![一二三四五六七八九十])"
    r"|(?:[a-zア-ン]|[ivx]{2,4}|[IVXⅠ-Ⅻ]{1,4})[.．)）](?=\s|[^\0-\x7f]))"
    r"|(?P<step>(?i:step|手順|ステップ) ?\d{1,2}[.．:：\s])"
    r"|(?P<bullet>・(?!・)|[•‣※✓✔✅➢\ue000-\uf8ff]|[-*+](?=\s))"
    rf"|(?P<shape>[{_SHAPES}])"
)
_BULLET = regex(r"\A(?:[-*+]\s+|[・•]\s*)")
# 〔採決〕 heads a part of the minutes, but 〔拍手〕 is a note.
_BRACKETED = regex(
    r"【[^【】]+】|[＜〈《<［\[][^＜〈《<［\[]+[＞〉》>］\]]|〔\w{0,4}(?:説明|質疑|応答|討論|採決|意見|結果)〕"
)
_CAPTION = regex(r"[（(][^()（）。]{1,30}[)）]")
_FENCE = regex(r"```|~~~")
_TABLE_RULE = regex(r"(?=.*\|)[|:\s]*-[-|:\s]*")
# 4,000円, △18.1
_FIGURE = regex(r"[△▲+＋－-]?\d[\d,.]*[^\d\sぁ-ん]{0,3}")
_AMOUNT = regex(r"\d[万千]?[名人件円個台日時]")
_FULL_STOP = regex(r"[。｡]|[ぁ-ん][．.]|[a-z]{2}\.(?:\s|\Z)")
# ありがとうございました, 次の通り：, 「…」, （写真＝本社）
_NO_HEADING = regex(
    r"(?:[、，,：:！!…）)♪]|です|ます|ません|[まで]した|ください|です[ねよ])\Z|\A[「（(―—…〔]|://|(?<!単位)：|[=＝]|\A\W*\Z"
    r"|\s[＞>|｜]\s"
)
_LONGEST_HEADING, _LONGEST_BARE_HEADING = 60, 30
# Styles with a known order, outermost first. Any other lies under the style that came before it.
_RANKS = {
    style: rank for rank, style in enumerate([*("#" * n for n in range(1, 7)), *"編部章節款条"])
}


@dataclass(slots=True)
class _Line:
    start: int
    text: str
    """Without the space around it."""
    follows_blank: bool
    is_indented: bool
    runs_on: bool
    kind: Kind = "sentence"
    style: str = ""
    mark: int = 0
    """The size of its number, bullet or 第3条（交際費）."""
    label: Label | None = None

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def outline(text: str) -> list[Unit]:
    """The units of a text, in order, with only space between them.

    >>> text = "# 旅費\\n1. 申請する。\\n司会：始めます。どうぞ。"
    >>> [(unit.kind, text[slice(*unit.span)]) for unit in outline(text)][:3]
    [('heading', '# 旅費'), ('item', '1. 申請する。'), ('sentence', '司会：始めます。')]
    """
    lines = _lines(text)
    _find_tables(lines)
    _find_aligned_tables(lines)
    _find_marks(lines)
    _find_headings(lines)
    return list(_units(text, _joined(text, lines)))


def heading_text(text: str, span: Span) -> str:
    """A heading as it is shown, without Markdown's marks."""
    return re.sub(r"\A#{1,6}\s+", "", text[span[0] : span[1]])


def _lines(text: str) -> list[_Line]:
    raw = text.splitlines(keepends=True)
    lines, start, follows_blank = [], 0, False
    for line, runs_on in zip(raw, running_on(raw), strict=True):
        if stripped := line.strip():
            indent = len(line) - len(line.lstrip())
            # ―――― is a rule, and no part of the sentence below it.
            goes_on = runs_on and bool(stripped.strip("―—─━-=＝"))
            lines.append(_Line(start + indent, stripped, follows_blank, line[0] in " \t", goes_on))
        start, follows_blank = start + len(line), not stripped
    return lines


def _find_tables(lines: list[_Line]) -> None:
    """Rows with bars or tabs, and lines of code."""
    fence = ""
    for place, line in enumerate(lines):
        above = lines[place - 1] if place and not line.follows_blank else None
        if fence or (_FENCE.match(line.text) and line.text[:3] not in line.text.lstrip("`~")):
            line.kind, line.style = "row", "code"
            fence = line.text[:3] if not fence else "" if line.text.startswith(fence) else fence
        elif above and "|" in above.text and _TABLE_RULE.fullmatch(line.text):
            above.kind, above.style, line.kind, line.style = "header", "bars", "row", "rule"
        elif "|" in line.text and (
            line.text[0] == line.text[-1] == "|" or (above and above.style in ("bars", "rule"))
        ):
            line.kind, line.style = "row", "bars"
        elif _has_cells(line.text) and (
            "。" not in line.text[:-1]
            or any(
                _has_cells(each.text)
                for each in lines[max(place - 1, 0) : place + 2]
                if each is not line
            )
        ):
            line.kind, line.style = "row", "tabs"
            if (
                above
                and above.style == "tabs"
                and (place == 1 or above.follows_blank or lines[place - 2].style != "tabs")
            ):
                # 日時⇥4月1日 is a row like those below it, and names no columns.
                cells = above.text.split("\t")
                is_data = len(cells) == 2 and re.search(r"[\d。]", cells[1])
                above.kind = "row" if is_data else "header"


def _find_aligned_tables(lines: list[_Line]) -> None:
    """Two or more rows of figures that spaces or ｜ set apart, and the line that names them."""
    for is_table, run in groupby(enumerate(lines), lambda each: _has_figures(each[1])):
        places, rows = zip(*run, strict=True)
        if not is_table or len(rows) < 2:
            continue
        for row in rows:
            row.kind, row.style = "row", "aligned"
        above = lines[places[0] - 1]
        if places[0] and not rows[0].follows_blank and above.kind == "sentence":
            has_names = 0 <= len(_cells(rows[0])) - len(_cells(above)) <= 1
            above.kind = "header" if has_names and not _MARK.match(above.text) else above.kind


def _cells(line: _Line) -> list[str]:
    return [] if "。" in line.text else line.text.replace("｜", " ").split()


def _has_figures(line: _Line) -> bool:
    cells = _cells(line)[1:] if line.kind == "sentence" else []
    return len(cells) > 1 and all(map(_FIGURE.fullmatch, cells))


def _has_cells(line: str) -> bool:
    """One tab may also follow a number or a speaker."""
    first, tab, rest = line.partition("\t")
    return bool(tab) and ("\t" in rest or not (_MARK.fullmatch(first) or first.endswith("：")))


def _find_marks(lines: list[_Line]) -> None:
    spoken = labels(
        [_BULLET.sub("", line.text) if line.kind == "sentence" else "" for line in lines]
    )
    for place, line in enumerate(lines):
        if line.kind != "sentence":
            continue
        match = _MARK.match(line.text)
        if place in spoken and (bullet := _BULLET.match(line.text)):
            # - 田中：… is an item too, and the next item is not his.
            line.kind, line.style, line.mark = "item", "bullet", len(bullet[0].rstrip())
            size = spoken[place].size
            line.label = Label(size and bullet.end() + size, lasts=False)
        elif place in spoken and not (match and (match["division"] or match["step"])):
            line.label = spoken[place]
        elif match:
            line.kind, line.mark = "item", len(match[0].rstrip())
            line.style = match["hashes"] or match["rank"] or match["shape"] or match.lastgroup or ""
            if match["annex"] or match["article"]:
                line.style = "編" if match["annex"] else "条"
            if match["dotted"]:
                line.style += str(len(re.findall(r"\d+", match[0])))
            if match["hashes"] or match["caption"]:
                line.kind = "heading"
                line.mark = line.mark if match["caption"] else 0


def _find_headings(lines: list[_Line]) -> None:
    """Those that only their shape and their neighbours tell from items and sentences."""
    # Where headings have marks, a short line without one is a caption.
    has_marks = sum(line.style.startswith("#") for line in lines) > 1
    for place, line in enumerate(lines[:-1]):
        if line.kind not in ("sentence", "item") or line.label or len(line.text) > _LONGEST_HEADING:
            continue
        above, below = lines[place - 1] if place else None, lines[place + 1]
        if _FULL_STOP.search(line.text, line.mark) or (above and _is_open(above, line)):
            continue
        if line.kind == "item":
            if _is_marked_heading(above, line, below):
                line.kind, line.mark = "heading", 0
                # 決定事項 below 議題2 is no part of it, whatever its mark.
                line.style = "bare" if line.style == "agenda" else line.style
                has_marks |= line.style in _SHAPES
        elif below.style == "条" and _CAPTION.fullmatch(line.text):
            line.kind, line.style = "heading", "条"
        elif _BRACKETED.fullmatch(line.text):
            line.kind, line.style = "heading", line.text[0]
        elif not has_marks and _is_bare_heading(above, line, below):
            line.kind, line.style = "heading", "bare"


def _is_open(above: _Line, line: _Line) -> bool:
    """Whether this line goes on with the one above, or is the first of a speaker's words."""
    if above.label and above.label.size == len(above.text):
        return True
    return (
        above.runs_on
        and above.kind in ("sentence", "item")
        and line.kind == "sentence"
        and not line.label
        and line.text[0] not in "→⇒"
    )


def _is_marked_heading(above: _Line | None, line: _Line, below: _Line) -> bool:
    """1. 概要 is a heading above its text, and an item beside 2. 目的."""
    if line.style in _RANKS:
        return not line.runs_on or len(line.text) <= _LONGEST_BARE_HEADING
    if line.style == "bullet" or below.style == line.style or below.style.startswith("#"):
        return False
    if above and above.kind == "item" and (above.style == line.style or above.is_indented):
        return False
    if len(line.style) == 1 or line.style == "agenda":
        return True
    is_short = len(line.text) <= _LONGEST_BARE_HEADING
    return (
        is_short
        and not below.is_indented
        and not _NO_HEADING.search(line.text.rstrip("）)")[line.mark :])
    )


def _is_bare_heading(above: _Line | None, line: _Line, below: _Line) -> bool:
    if len(line.text) > _LONGEST_BARE_HEADING or _NO_HEADING.search(line.text):
        return False
    if above and below.text[0] in _SHAPES + "【" and not below.label:
        return False
    # 会員1,246名分の氏名, right below 2．漏えいした情報, is what that section says.
    if above and above.kind == "heading" and not line.follows_blank and _AMOUNT.search(line.text):
        return False
    if line.runs_on and not line.text.endswith(("について", "とは")):
        return False
    # The last of several short lines ends a list.
    is_apart = (
        not above
        or line.follows_blank
        or above.kind != "sentence"
        or above.text[-1] in "。．.！？!?」）"
    )
    is_above_text = (
        below.kind != "sentence" or below.label or below.runs_on or _FULL_STOP.search(below.text)
    )
    return bool(is_apart and is_above_text)


def _joined(text: str, lines: list[_Line]) -> Iterator[tuple[_Line, int]]:
    """The first line of each block, and where the block ends."""
    first = 0
    for place, line in enumerate(lines):
        below = lines[place + 1] if place + 1 < len(lines) else None
        if below and (
            below.style == "rule"
            or (below.kind == "sentence" and not below.label and _is_open(line, below))
        ):
            continue
        yield lines[first], line.end
        first = place + 1


def _units(text: str, blocks: Iterator[tuple[_Line, int]]) -> Iterator[Unit]:
    above: list[tuple[str, Span]] = []
    headings: tuple[Span, ...] = ()
    turn = header = marker = None
    follows_heading = False
    for block, (line, end) in enumerate(blocks):
        start, kind = line.start, line.kind
        if kind == "heading" or (line.style == "条" and not follows_heading):
            _close_sections(above, line.style)
            headings, turn = tuple(span for _, span in above), None
        follows_heading = kind == "heading"
        if kind == "heading":
            # 第3条（交際費）　上限は…: the text may follow on the same line.
            span = (start, start + line.mark if line.mark else end)
            yield Unit(span, kind, headings, None, None, None, block)
            above.append((line.style, span))
            headings, start, kind = (*headings, span), span[1], "sentence"
            follows_heading = start == end
        if kind in ("row", "header"):
            header = None if kind == "header" or line.follows_blank else header
            yield Unit((start, end), kind, headings, turn, None, header, block)
            header = (start, line.end) if kind == "header" else header
            continue
        header, speaker, opening = None, turn, 0
        if line.label:
            opening = line.label.size
            speaker = (start + _after_mark(line), start + opening) if opening else None
            turn = speaker if line.label.lasts else None
        if kind == "item":
            marker, opening = (start, start + line.mark), max(line.mark, opening)
        elif marker and line.is_indented and line.kind == "sentence" and not line.label:
            kind = "item"
        else:
            marker = None
        spans = sentences_between(text, start + opening, end)
        if opening:
            spans[:1] = [(start, spans[0][1] if spans else end)]
        for span in spans:
            yield Unit(span, kind, headings, speaker, marker, None, block)


def _after_mark(line: _Line) -> int:
    return len(line.text) - len(line.text[line.mark :].lstrip())


def _close_sections(above: list[tuple[str, Span]], style: str) -> None:
    """Leaves the headings that a new one of this style lies under."""
    for depth, (other, _) in enumerate(above):
        if style in _RANKS:
            is_closed = _RANKS.get(other, len(_RANKS)) >= _RANKS[style]
        else:
            is_closed = other in (style, "bare")
        if is_closed:
            del above[depth:]
            return
