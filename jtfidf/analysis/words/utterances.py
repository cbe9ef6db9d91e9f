"""Speech that was written down without punctuation, cut where the speaker finishes a sentence."""

import re
from collections.abc import Iterator

from jtfidf.core.regex import regex

_SHORTEST = 80
"""A shorter line with no full stop is a heading, an item or one sentence."""
_PIECE_FROM, _PIECE_UP_TO = 6, 120
_PUNCTUATED = regex(r"[。｡．！？!?「]|\.(?:\s|\Z)")
_END = regex(
    # 始めます|今日は, but not 始めますが or ますます
    r"(?:(?<!ます)(?:です|ます)(?!ます)|[でま]した|ません|[でま]しょう|ください|んだ(?=[よね]))(?:よね|[ねよ](?!ろし|く|う)|か(?![らなも]))?+"
    r"(?![、，,]|\s?(?:が|けど|けれど|の[でに]|んで|から|し(?!かし|たが)|っ|でし|ら|り|よう|と(?!ころ|ても|りあえず|にかく)))"
    # 決めた␣それで
    r"|[ぁ-ん一-鿿](?:[ただるねよ]|ない)(?=\s(?!と|って|の|ん|こと|けど|から))"
)
# 建てる予定で␣費用は, 足りなくて|えー
_PAUSE = regex(r".{30,}(?:\S(?=\s)|けど|ので|(?=えー|あのー|それで|そして))", re.DOTALL)


def utterances(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The parts of a long stretch of Japanese that has no full stop. Any other stays whole."""
    stretch = text[start:end]
    if end - start < _SHORTEST or _PUNCTUATED.search(stretch[:-1]) or stretch.isascii():
        yield start, end
        return
    # One stop at the end closes a long sentence, unless several end before it.
    stops = [match.end() for match in _END.finditer(text, start, end - _PIECE_FROM)]
    is_closed = bool(_PUNCTUATED.match(stretch[-1]))
    if len(stops) < (3 if is_closed else 1) and (is_closed or end - start < 3 * _PIECE_UP_TO):
        yield start, end
        return
    for stop in (*stops, end):
        if stop - start < _PIECE_FROM and stop < end:
            continue
        while start < stop:
            pause = stop - start > _PIECE_UP_TO and _PAUSE.match(text, start, start + _PIECE_UP_TO)
            cut = pause.end() if pause else stop
            yield start, cut
            start = cut
            while start < end and text[start].isspace():
                start += 1
