"""The order in which a reader expects groups."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from jtfidf.core.regex import regex
from jtfidf.explore.metadata import number_in
from jtfidf.reading.dates import parse_date, settled_order

# Steps are parted by spaces, and the spellings of one step by |.
_SCALES = [
    "◎ ○|〇|◯ □ △|▲ ×|✕|✖",
    "秀 優 良 可 不可",
    "高|高い|大|上|多い 中|普通|ふつう 低|低い|小|下|少ない",
    "月|月曜|月曜日 火|火曜|火曜日 水|水曜|水曜日 木|木曜|木曜日 金|金曜|金曜日 土|土曜|土曜日"
    " 日|日曜|日曜日",
    "春 夏 秋 冬",
    "朝|午前 昼 午後 夕|夕方 夜 深夜",
    "北海道 青森 岩手 宮城 秋田 山形 福島 茨城 栃木 群馬 埼玉 千葉 東京 神奈川 新潟 富山 石川 福井"
    " 山梨 長野 岐阜 静岡 愛知 三重 滋賀 京都 大阪 兵庫 奈良 和歌山 鳥取 島根 岡山 広島 山口 徳島"
    " 香川 愛媛 高知 福岡 佐賀 長崎 熊本 大分 宮崎 鹿児島 沖縄",
    "北海道 東北 関東 北関東 南関東 東京 甲信越 中部 東海 北陸 近畿|関西 中国 四国 九州 沖縄",
]
_STEPS = [
    {word: step for step, words in enumerate(scale.split()) for word in words.split("|")}
    for scale in _SCALES
]
_PREFECTURE = regex("(?<=..)[都府県]$")
_LAST = regex("その他.*|不明|[無未]回答|[わ分]か[らり](?:ない|ません)|該当なし|回答しない|others?")

# とても満足, 満足, やや満足, どちらともいえない, やや不満, 不満; そう思う, あまりそう思わない
_NEUTRAL = regex("どちら(?:とも|でも).*|普通|ふつう|変わらない|中立|neutral|neither.*|average|fair")
_STRONG = regex(
    "とても|非常に|大変|たいへん|かなり|強く|全く|まったく|全然|最[良悪]"
    "|very|strongly|extremely|completely|at all|excellent"
)
_WEAK = regex("やや|少し|まあ|どちらかと|あまり|somewhat|slightly|not very")
_AGAINST = regex("不満(?!足)|不便|悪|嫌い|反対|いいえ|negative|bad|poor|^no$")
_FOR = regex(
    "満足|良|よ[いく]|よかった|賛成|はい|思[ういわ]|[当あ]てはま|好き|便利|十分|適切|必要|重要"
    "|satisf|agree|positive|good|excellent|likely|happy|important|helpful|^yes$"
)
# 不良, 良くない and unsatisfied turn their word round, as does 悪くない.
_DENIED = regex(r"不(?!満(?!足)|便)|ない$|ません$|なかった$|\b(?:un|dis|not\b)")


def in_natural_order(labels: Iterable[Any]) -> list[Any]:
    """Numbers by value, dates in time, scales in order, the rest sorted, and その他 last."""
    texts = {label: unicodedata.normalize("NFKC", str(label)).strip().lower() for label in labels}
    last = [label for label, text in texts.items() if _LAST.fullmatch(text)]
    ordered = sorted(texts.keys() - last, key=lambda label: (_pieces(texts[label]), repr(label)))
    places = dict(zip(ordered, _places([texts[label] for label in ordered]), strict=True))
    return sorted(ordered, key=places.__getitem__) + sorted(last, key=str)


def _pieces(text: str) -> list[Any]:
    """問2 comes before 問10, and 20歳未満 and ~19歳 before 20代."""
    pieces: list[Any] = re.split(r"(\d{1,18})", re.sub(r"^[~〜](?=\d)|^(?=\d+.?未満)", "0~", text))
    pieces[1::2] = map(int, pieces[1::2])
    return pieces


def _places(texts: list[str]) -> list[Any]:
    """Each text's place on the first scale that has them all."""
    order = settled_order(texts)
    scales = [
        lambda text: None if "未満" in text else number_in(text),
        lambda text: (date := parse_date(text.upper(), order)) and str(date),
        *(lambda text, steps=steps: steps.get(_PREFECTURE.sub("", text)) for steps in _STEPS),
        _disagreement,
    ]
    for scale in scales:
        if all(scale(text) is not None for text in texts):
            return list(map(scale, texts))
    return list(range(len(texts)))


def _disagreement(text: str) -> int | None:
    # 1. 不満 has its place in its number.
    if text[:1].isdigit():
        return None
    if _NEUTRAL.fullmatch(text):
        return 0
    strength = 1 if _WEAK.search(text) else 3 if _STRONG.search(text) else 2
    if _DENIED.search(text):
        # 悪くない is faint praise.
        return -1 if _AGAINST.search(text) else strength
    return strength if _AGAINST.search(text) else -strength if _FOR.search(text) else None
