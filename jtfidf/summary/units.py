"""The units that a summary chooses from: the outline's, without what has run into a sentence."""

from jtfidf.analysis.outline import Unit, outline
from jtfidf.core.regex import regex

_RUN_IN = regex(
    # 【ロンドン＝共同】, ［東京　4日　ロイター］ -
    r"(?:[【［\[（(][^。【［\[（(\n]{0,30}(?:[＝=]|通信|時事|共同|新聞|ニュース|新華社|ロイター|CNN|ＣＮＮ)"
    r"[^。】］\]）)\n]{0,30}[】］\]）)](?:\s*-\s)?"
    # 【この記事の動画を見る】, 【ランキング】人気の検査
    r"|【[^。】\n]{1,15}(?:見る】|】[^。\n]{1,60}?[^！？!?\s]　(?!\S{0,12}　))"
    # ＜論争は議会へ＞, ―［連載］―, By Rawpixel
    r"|＜[^。＞\n]{8,80}＞|―［[^。］\n]{1,60}］―|[Bb]y [A-Z][A-Za-z ]{2,30}(?![A-Za-z ])"
    # 2024/10/07 05:23
    r"|\d{4}/\d\d?/\d\d? \d\d?:\d\d "
    # 開業した新駅（写真：編集部）
    r"|[^。\n]{0,80}[（(](?:写真|画像|撮影|デザイン|文)[：:＝=／][^（()）\n]{1,40}[）)]"
    # ◆深まる対立　, 広がる被害　: a heading, and the indent of the paragraph that was below it.
    r"|(?:[◆◇■▼＊][^。\n]{0,60}|(?<=[。」])[^。、「（(\n]{2,30}[ぁ-ん][^。、「（(\n]{1,20})"
    r"(?<![はがをにでとものへやて、，！？!?\s])　(?!\S{0,12}　)"
    r")\s*(?![、，。はがをにでのも])(?=.{12})"
)


def units_of(text: str) -> list[Unit]:
    """A dateline, a caption or a heading at the front of a sentence is a unit of its own."""
    units = []
    lost_marker = None
    for unit in outline(text):
        start, end = unit.span
        is_plain = (
            unit.kind in ("sentence", "item") and not unit.speaker and text[end - 1] in "。」？！"
        )
        if is_plain and (front := _RUN_IN.match(text, start, end)):
            units.append(unit._replace(span=(start, start + len(front[0].rstrip()))))
            unit = unit._replace(span=(front.end(), end))
            lost_marker = unit.marker if text[start] in "◆◇■▼" else None
        if lost_marker and unit.marker == lost_marker:
            # The ◆ was the heading's, and no bullet.
            unit = unit._replace(kind="sentence", marker=None)
        units.append(unit)
    return units
