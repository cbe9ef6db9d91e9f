"""Where sentences end in text that has no full stops, as speech recognition writes it."""

import re
from collections.abc import Iterator

from jtfidf.core.regex import regex

_POLITE = r"(?:(?<!ます)ます(?!ます)|です|ません(?:でした)?+|[まで]した|[まで]しょう|ください)"
# ますか, but not ますから or ますよろしく
_ASKING = r"(?:か(?![らなし])|かな(?!り)|よ(?![うろくりっ])|ね)*+"
# 決めましたが, ありますので. But しかし, ところで and がんばり begin the next sentence.
_GOES_ON = (
    r" ?(?:[、，,」』）)…ー〜]|が(?!ん)|け(?:れ)?ど|から|の|し(?![かたっば])"
    r"|と(?!ころ|ても|りあえ|にかく|くに|いうわけ|いうことで)"
    r"|っ|ら|り|を|よう(?!やく|こそ)|もの|ま[すせし]|でしょう|みたい|なんて|どうか)"
)
_END = regex(
    # 今日はですね is a filler.
    rf"(?!(?<=[はがをにもでとて])ですね)(?:{_POLITE}{_ASKING}|(?:んだ|だ|[るたい])よね|んだよ(?!ね))(?!{_GOES_ON})"
    # 雨が降った␣試合は延びた. Spaces between single words tell nothing.
    rf"|(?<=\S{{5}})(?:[うくすつむるいただねよ]|かな)(?=[ 　])(?!{_GOES_ON})"
    # 雨が降ったそれで
    r"|[たるねよ](?=そして|それで|それから|しかし|ところで|だから|じゃあ|えー|えっと)"
)
_SHORTEST_TEXT, _SHORTEST, _LONGEST = 60, 6, 200


def spoken_ends(text: str, start: int, end: int) -> Iterator[int]:
    """Inside what would otherwise be one sentence."""
    size = end - start
    if size < _SHORTEST_TEXT or _is_punctuated(text[start:end]):
        return
    for stop in (*(match.end() for match in _END.finditer(text, start, end)), end):
        # With no such form for so long, a pause has to do.
        while stop - start > _LONGEST and (pause := _pause(text, start, stop)):
            yield (start := pause)
        if start + _SHORTEST <= stop < end - 1:
            yield (start := stop)


def _is_punctuated(stretch: str) -> bool:
    """A transcript may have one 。 at its very end, but then it has no 、 either."""
    if stretch[-1] in "。．.｡！？!?」』":
        return len(stretch) < _LONGEST or "、" in stretch or "，" in stretch or "," in stretch
    return "。" in stretch or "「" in stretch


def _pause(text: str, start: int, end: int) -> int | None:
    found = re.compile(r"[ぁ-ヶー一-鿿](?=[ 　])").search(
        text, start + _LONGEST // 2, end - _SHORTEST
    )
    return found.end() if found else None
