"""WebVTT and SubRip subtitles: what is said, as sentences."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from jtfidf.core.errors import InputError
from jtfidf.core.regex import regex
from jtfidf.reading.breaks import is_inside_word
from jtfidf.reading.columns import Columns
from jtfidf.reading.decoding import Source
from jtfidf.reading.records import Record

_TIME = r"(?:\d+:)?\d\d?:\d\d?[.,]\d{1,3}"
TIMING = regex(rf"\s*({_TIME}) *--> *({_TIME})")
_VOICE = regex(r"<v(?:\.[^\s<>]*)?\s+([^<>]+)>")
# Ruby, tags, times within a cue, and SubRip's positions such as {\an8}.
_MARKUP = regex(r"<rt>[^<]*|</?[a-zA-Z][^<>]*>|<[\d:.]+>|\{\\[^{}]*\}")
# （田中）, 田中：, - and [音楽] begin another's words.
_NEW_TURN = regex(r"[-－―≫＞>♪（(\[［]|[^\s：:、。]{1,10}(?:：|: )")
_FULL_STOP = regex(r"[。．！？!?♪\]］）)]$|\.$")
# Many subtitles have no 。, so 急いでいます, そうですね and a lone はい end a sentence too.
_SPOKEN_END = regex(
    r"(?:ます|です|ません|[まで]した|しょう|ください|[っいし]た|だ)[かねよ]*$"
    r"|(?:^|[、 ）)：])(?:はい|いいえ|ええ|うん|なるほど|こんにちは|こんばんは)$"
)
# 導入を⏎進める goes on, however long the pause.
_GOES_ON = regex(r"[、，,をがはにのともでてへや]$")
# 運動会⏎弁当
_BETWEEN_NOUNS = regex("[一-鿿々ァ-ヶー]{2}")
_CONTINUATION_MARK = "→➡"
_PAUSE_SECONDS = 1.5


class _Line(NamedTuple):
    speaker: str
    text: str
    pause: float
    is_rolling: bool


def read_subtitles(source: Source, columns: Columns) -> Iterator[Record]:
    pieces: list[str] = []
    last = None
    lines = list(_lines(source.text()))
    # Full stops show where sentences end, and rolling captions are cut anywhere.
    is_phrased = 10 * sum(each.is_rolling or "。" in each.text for each in lines) < len(lines)
    for line in lines:
        if last is None or line.speaker != last.speaker or _is_break(last.text, line, is_phrased):
            pieces.append(f"\n{line.speaker}：" if line.speaker else "\n")
        elif last.text[-1].isascii() and line.text[0].isascii():
            pieces.append(" ")
        pieces.append(line.text.rstrip(_CONTINUATION_MARK))
        last = line
    yield Record(None, "", "".join(pieces).lstrip("\n"))


def _is_break(before: str, line: _Line, is_phrased: bool) -> bool:
    if _NEW_TURN.match(line.text) or _FULL_STOP.search(before):
        return True
    if before[-1] in _CONTINUATION_MARK:
        return False
    if _SPOKEN_END.search(before):
        # 決めました⏎が、…
        return not re.match(r"[。、]|(?:が|けど|ので|から|と)[、 ]", line.text)
    if is_phrased and _BETWEEN_NOUNS.match(before[-1] + line.text[0]):
        return not is_inside_word(before, line.text)
    return line.pause >= _PAUSE_SECONDS and not _GOES_ON.search(before)


def _lines(text: str) -> Iterator[_Line]:
    shown: list[tuple[str, str]] = []
    last_end = 0.0
    for start, end, rows in _cues(text):
        said = list(_said(rows))
        new = _after_repeat(shown, said) if round(start - last_end, 3) < 0.1 else said
        for number, (speaker, words) in enumerate(new):
            yield _Line(speaker, words, 0 if number else start - last_end, new != said)
        shown, last_end = said or shown, end


def _after_repeat(
    shown: list[tuple[str, str]], said: list[tuple[str, str]]
) -> list[tuple[str, str]]:
    """Rolling captions show the last lines again, or the last line grown longer."""
    for count in range(min(len(shown), len(said), 5), 0, -1):
        (speaker, old), (again, new) = shown[-1], said[count - 1]
        if shown[-count:-1] == said[: count - 1] and speaker == again and new.startswith(old):
            rest = new.removeprefix(old).strip()
            return [(speaker, rest)] * bool(rest) + said[count:]
    return said


def _said(rows: list[str]) -> Iterator[tuple[str, str]]:
    speaker = ""
    for row in rows:
        for place, part in enumerate(_VOICE.split(row)):
            words = html.unescape(_MARKUP.sub("", part)).strip().strip("\u200e\u200f\u202a\u202c")
            if place % 2:
                speaker = words
            elif words:
                yield speaker, words


def _cues(text: str) -> Iterator[tuple[float, float, list[str]]]:
    rows = text.split("\n")
    timings = [(place, found) for place, row in enumerate(rows) if (found := TIMING.match(row))]
    if not timings and text.strip() and not text.startswith("WEBVTT"):
        raise InputError("it has no subtitle timings. If it is plain text, name it .txt.")
    ends = [*(place for place, _ in timings[1:]), len(rows)]
    for (place, timing), end in zip(timings, ends, strict=False):
        own = rows[place + 1 : end]
        # The next cue's number or name stands just above its timing.
        if end < len(rows) and own and (own[-1].strip().isdigit() or own[-2:-1] == [""]):
            own.pop()
        own = re.split(r"\n\n(?:NOTE|STYLE|REGION)\b", "\n".join(["", *own]))[0].split("\n")
        yield _seconds(timing[1]), _seconds(timing[2]), own


def _seconds(time: str) -> float:
    parts = reversed(time.replace(",", ".").split(":"))
    return sum(float(part) * unit for part, unit in zip(parts, (1, 60, 3600), strict=False))
