"""Telling the line breaks of hard-wrapped text from those that the author meant.

Lines of one length prove nothing, since answers and headlines may be alike too. A text counts as
wrapped only if many of its breaks fall where no answer or headline could begin or end.
"""

from collections.abc import Callable, Sequence

from jtfidf.core.regex import regex
from jtfidf.reading.breaks import (
    CONTINUES,
    is_hyphenated,
    is_in_brackets,
    is_inside_sentence,
    is_inside_term,
    is_inside_word,
)

STARTS_ITEM = regex(r"\s*(?:[・●○■□◆◇▼▲★☆※①-⑳]|[-*+•]\s|\(?（?\d{1,2}[.．)）](?!\d))")
# A heading with #, a row with bars or tabs, or a fence.
_WHOLE_LINE = regex(r"#{1,6} |\||```|\s*+[^\t]++\t++\S")
# 第3条　, 司会：
_OPENS_LINE = regex(
    r"第[\d一二三四五六七八九十百]+[章節条][\s（]|(?!ー)[^\s\dぁ-ん、。：]{1,8}(?:さん)?："
)
_ENDS_SENTENCE = regex(r"(?:[。．！？!?」』]|[^\x00-\x7f]\.)\Z")
_WORDS = regex(r"[ぁ-ヶ一-鿿]|[a-z] [a-z]")
_FULL_STOP = regex(r"[。．]|[ぁ-ん]\.")
# 政府は⏎ may also be the end of a headline.
_ENDS_PHRASE = regex(r"(?:[、，をがはにでとのてもやへ]|から|まで|より)\Z")
_HEADING_MARKS = "■□◆◇●○▼▲★☆—―"
# ■外観はどうなの, 生成AIとは, 納期について
_HEADING = regex(rf"\A[{_HEADING_MARKS}]|(?:とは|について)\Z")
_SUBJECT = regex("[ァ-ヶー一-鿿A-Za-z]{4}")
_IN_ONE_SCRIPT = regex("[ァ-ヶー]{2}|[!-~]{2}")
# 〜です。（佐藤）, 【速報】, うれしい♪
_CLOSED = regex(r"(?:[】＞♪☆★]|[。」！？] ?[（(][^（()）]*[）)]|[（(]笑[）)])\Z")
# 【関連情報】, メモリ: 4GB, https://
_OPENED = regex(r"[【＜]|[^\s\dぁ-ん、。：:]{1,8} *(?:：|: )|https?://|[-=─━＝*]{4}")
# the price of⏎electricity, govern-⏎ment
_ENGLISH_BREAK = regex(r"(?:[A-Za-z,]|[A-Za-z][-‐])\n[a-z]+[ ,.]")
# well-⏎known, COVID-⏎19
_ENDS_IN_HYPHEN = regex(r"\w-\Z")
# What moves to the next line as one: a Latin word, and a character with the signs that cling to it.
_UNBREAKABLE = regex(
    r"[「『（]*(?:[!-~]+|.)[、。，．・）」』！？ーぁぃぅぇぉっゃゅょァィゥェォッャュョ]*"
)
_NARROWEST, _WIDEST, _WIDEST_MAIL = 10, 200, 90
_FULL = 0.85
"""A line this near the usual width may have been ended by the margin."""


def wrapped_lines(lines: Sequence[str]) -> list[bool]:
    """For each line, whether it runs on into the next."""
    lines = [line.rstrip() for line in lines]
    breaks = [place for place in range(len(lines) - 1) if _may_run_on(*lines[place : place + 2])]
    if len(breaks) < 2:
        return [False] * len(lines)
    # Editors wrap at a number of columns and programs at a number of characters.
    cuts = [_cut_by_margin(lines, breaks, width) for width in (_columns, len)]
    runs_on = {*_unmarked(lines, max(cuts, key=len)), *_cut_by_hand(lines, breaks)}
    return [place in runs_on for place in range(len(lines))]


def _columns(line: str) -> int:
    return 2 * len(line) - len(line.encode("ascii", "ignore"))


def _quoting(line: str) -> str:
    """The > marks of a quoted mail."""
    return line[: len(line) - len(line.lstrip("> "))].strip()


def _unquoted(line: str) -> str:
    return line.lstrip("> ").lstrip()


def _may_run_on(line: str, following: str) -> bool:
    return bool(
        _WORDS.search(line)
        and _unquoted(following)
        and (
            not _ENDS_SENTENCE.search(line[-2:])
            or (line[-1] in "」』" and CONTINUES.match(following))
        )
        and (line.startswith("　") or not following.startswith("　"))
        and _quoting(line) == _quoting(following)
        and (not is_laid_out(line, following) or is_in_brackets(line, following))
    )


def is_laid_out(line: str, following: str) -> bool:
    """Whether a heading, an item, a row or a new speaker explains the break between them."""
    return bool(
        STARTS_ITEM.match(following)
        or _OPENS_LINE.match(following)
        or _WHOLE_LINE.match(line)
        or _WHOLE_LINE.match(following)
    )


def _is_mid_sentence(lines: Sequence[str], place: int) -> bool:
    end, following = lines[place][-2:], _unquoted(lines[place + 1])
    return bool(
        is_inside_sentence(end, following)
        or _ENGLISH_BREAK.search(f"{end}\n{following}")
        or (_ENDS_PHRASE.search(end) and _reaches_full_stop(lines[place + 1 : place + 9]))
    )


def _reaches_full_stop(lines: Sequence[str]) -> bool:
    """Whether the sentence that goes on in these lines ends as prose does."""
    for line in lines:
        if _FULL_STOP.search(line):
            return True
        if not _ENDS_PHRASE.search(line[-2:]):
            break
    return False


def _keeps_within(lines: Sequence[str], margin: float, width: Callable[[str], int]) -> bool:
    """Where paragraphs are left whole, a short line is a heading and was not wrapped."""
    widths = [width(line) for line in lines if _WORDS.search(line)]
    return 10 * sum(size > margin for size in widths) <= len(widths)


def _cut_by_margin(
    lines: Sequence[str], breaks: list[int], width: Callable[[str], int]
) -> list[int]:
    widths = {place: width(lines[place]) for place in breaks}
    # A line with an address may be longer than the margin.
    longest = sorted(widths.values())[len(widths) * 9 // 10] if widths else 0
    full = [place for place in breaks if _FULL * longest <= widths[place] <= longest / _FULL]
    if len(full) < 2 or not _NARROWEST <= longest <= _WIDEST:
        return []
    if not _keeps_within(lines, longest / _FULL, width):
        return []
    margin = sorted(widths[place] for place in full)[len(full) // 2]
    inside = {place for place in full if _is_mid_sentence(lines, place)}
    is_exact = 3 * sum(abs(widths[place] - margin) <= 1 for place in full) >= 2 * len(full)
    enough = max(len(full) / (8 if is_exact else 4), 1 if is_exact and len(full) < 4 else 2)
    if is_exact and len(inside) < enough:
        # A short text has few breaks to judge by. Only then are the words looked up.
        inside |= {place for place in full if is_inside_term(*lines[place : place + 2])}
    if len(inside) < enough:
        return []
    if not is_exact:
        # Proportional type cuts words at uneven widths. A person cuts between phrases.
        in_words = sum(not _ENDS_PHRASE.search(lines[place][-2:]) for place in inside)
        return full if in_words >= max(len(full) / 6, 2) else []

    def reaches_margin(place: int) -> bool:
        line, pushed_down = lines[place], _UNBREAKABLE.findall(_unquoted(lines[place + 1])[:40])[0]
        # A sign may hang in the margin, and beside a Latin word a space may have been dropped.
        space = " " * (line[-1].isascii() or pushed_down[0].isascii())
        return widths[place] - width("。」") <= margin < widths[place] + width(space + pushed_down)

    return [place for place in full if place in inside or reaches_margin(place)]


def _unmarked(lines: Sequence[str], cuts: list[int]) -> list[int]:
    """Without the headings, items and last lines of paragraphs that only happen to be full."""
    kept: list[int] = []
    for place in cuts:
        line, following = lines[place : place + 2]
        is_heading = kept[-1:] != [place - 1] and _is_heading(line, following)
        is_opened = _OPENED.match(following) and not is_in_brackets(line, following)
        is_marked = is_heading or is_opened or _CLOSED.search(line)
        is_indented = following[:2] == "  " and not (line[0] == " " or STARTS_ITEM.match(line))
        if not (is_marked or is_indented) or is_inside_sentence(line, following):
            kept.append(place)
    return kept


def _is_heading(line: str, following: str) -> bool:
    """■電池の持ち⏎満充電で, or 防犯灯の概要⏎防犯灯は, where the next line repeats the subject."""
    if "。" in line or "、" in line or _IN_ONE_SCRIPT.match(line[-1] + following[0]):
        return False
    subject = _SUBJECT.match(following)
    is_named = line[0] in _HEADING_MARKS or bool(subject and subject[0] in line)
    return is_named and not is_inside_word(line, following)


def _cut_by_hand(lines: Sequence[str], breaks: list[int]) -> list[int]:
    """Mail is wrapped between phrases, at any width. Each break has to show that by itself."""
    if not _keeps_within(lines, _WIDEST_MAIL, _columns):
        return []
    inside = [
        place
        for place in breaks
        if _is_mid_sentence(lines, place) and not _HEADING.search(lines[place])
    ]
    return inside if len(inside) >= 2 and 4 * len(inside) >= len(breaks) else []


def unwrap(text: str) -> str:
    """再生可能エネ⏎ルギー → 再生可能エネルギー"""
    lines = text.split("\n")
    runs_on = wrapped_lines(lines)
    for place in (place for place, wrapped in enumerate(runs_on) if wrapped):
        line, following = lines[place].rstrip(), _unquoted(lines[place + 1])
        # English is wrapped at a space, but Japanese is cut anywhere, also inside a Latin word.
        was_space = line[-1].isascii() and (line != lines[place] or line[-20:].isascii())
        if is_hyphenated(line, following):
            line = line[:-1]
        elif was_space and following[0].isascii() and not _ENDS_IN_HYPHEN.search(line[-2:]):
            line += " "
        lines[place], lines[place + 1] = line, following
    return "".join(line + "\n" * (not on) for line, on in zip(lines, runs_on, strict=True))[:-1]
