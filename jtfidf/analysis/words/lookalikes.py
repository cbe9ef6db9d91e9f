"""Characters that were typed or recognised in place of one that looks the same."""

import re
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis.words import background
from jtfidf.analysis.words.folding import LONG_VOWEL, term_keys
from jtfidf.core.regex import regex

# ⻑期計画, ⼾籍: PDFs hold radicals that NFKC leaves alone, or folds to a Chinese form.
RADICALS = dict(
    zip(
        "⺎⺐⺒⺓⺔⺝⺞⺟⺠⺩⺫⺬⺮⺯⺰⺼⻁⻂⻃⻄⻅⻆⻉⻊⻑⻒⻗⻘⻝⻞⻟⻡⻣⻤⻨⻩⻫⻭⻯⻱⻲⺁⺇⺊⺌⺍⺏⺜⺶⺷⼾⿈⿊⾭",
        "兀尢巳幺彑月歺母民王罒示竹糸纟肉虎衣覀西见角贝足長镸雨青食食食首骨鬼麦黄斉歯竜龜亀厂几卜小小尣日羊羊戸黄黒青",
        strict=True,
    )
)

_DASHES = "-‒–—―─━一"
"""The hyphen comes first, so that this can open a class of a pattern."""
_AS_KATAKANA = str.maketrans(
    f"へべぺり力工口夕卜二{_DASHES}", "ヘベペリカエロタトニ" + "ー" * len(_DASHES)
)
_AS_HIRAGANA = str.maketrans("ヘベペリ", "へべぺり")
_KATAKANA, _KANJI, _HIRAGANA = "ァ-ヶー", "一-鿿々", "ぁ-ん"

_IN_KATAKANA = regex(
    rf"""
      (?<=[ァ-ヶべぺ])[{_DASHES}]                                    # デ-タ, ラ一メン
        (?![{_DASHES}{_KANJI}つA-Za-z0-9]|[カヵケヶ][国所月])        # but not ユーザ一覧
    | (?<![{_KANJI}])[べぺ力工口夕卜](?=[{_DASHES}{_KATAKANA}])      # ぺージ, not 出力バー
    | (?<![{_KANJI}{_HIRAGANA}])(?<![{_HIRAGANA}]ー)[へり](?=[{_KATAKANA}])  # アプりケーション
    | (?<=[{_KATAKANA}])二(?=[{_KATAKANA}])                          # コミュ二ティ
    """,
    re.VERBOSE,
)
# 食ベる, 取リ組み, 東京ヘの, すベて
_IN_HIRAGANA = regex(
    rf"(?<=[{_KANJI}])[ヘベリ](?![{_DASHES}{_KATAKANA}・])|(?<=[{_HIRAGANA}])[ヘベペリ](?=[{_HIRAGANA}])"
)
_STRETCH = regex(f"[{_DASHES}{_KATAKANA}へべぺり力工口夕卜二]*")
_REACH = 12
"""How many characters on each side may belong to the word."""
_UNKNOWN_CHARACTER = 700
"""The rarity of a character that is part of no known word."""
_DASH = 50
"""The rarity of a dash that is meant as one."""

_IS_KATAKANA, _MAY_BE_KATAKANA, _MAY_BE_HIRAGANA = 1, 2, 4
_ROLES = np.zeros(0x10000, np.uint8)
_ROLES[ord("ァ") : ord("ヶ") + 1] = _ROLES[ord(LONG_VOWEL)] = _IS_KATAKANA
_ROLES[list(_AS_KATAKANA)] |= _MAY_BE_KATAKANA
_ROLES[list(_AS_HIRAGANA)] |= _MAY_BE_HIRAGANA


def corrections(text: str, codes: NDArray[np.uint32]) -> dict[int, int]:
    """The code point that belongs at each place where the text has a look-alike."""
    roles = _ROLES.take(codes, mode="clip")
    places = (roles > _IS_KATAKANA).nonzero()[0]
    before, after = (roles.take(places + step, mode="wrap") for step in (-1, 1))
    is_katakana = roles[places] & _IS_KATAKANA > 0
    has_katakana_beside = (before | after) & _IS_KATAKANA > 0
    found = {}
    for place in places[is_katakana != has_katakana_beside].tolist():
        if _IN_HIRAGANA.match(text, place):
            found[place] = _AS_HIRAGANA[ord(text[place])]
        elif _IN_KATAKANA.match(text, place):
            left = _run(text[max(place - _REACH, 0) : place][::-1])[::-1]
            if _is_part_of_a_word(left, _run(text[place : place + _REACH])):
                found[place] = _AS_KATAKANA[ord(text[place])]
    return found


def _run(text: str) -> str:
    return match[0] if (match := _STRETCH.match(text)) else ""


@lru_cache(maxsize=1 << 14)
def _is_part_of_a_word(left: str, rest: str) -> bool:
    """Whether the first character of `rest` is read better as katakana, inside a known word.

    デ-タ is one word, but パリ-ロンドン and サイトへアクセス are made of commoner ones.
    """
    place, written = len(left), left + rest
    mended = written.translate(_AS_KATAKANA)
    # 二カ国: two characters spell some word by chance. But キ- is キー.
    shortest = 2 if rest[0] in _DASHES and place == 1 else 3
    spans = [
        (start, end)
        for start in range(place + 1)
        for end in range(max(place + 1, start + shortest), len(mended) + 1)
    ]
    words = _rarities([mended[start:end] for start, end in spans])
    known = [(*span, cost) for span, cost in zip(spans, words, strict=True) if cost is not None]
    if not known:
        return False
    as_word = min(_cost(mended[:start]) + cost + _cost(mended[end:]) for start, end, cost in known)
    return as_word < _cost(mended[:place] + rest[0] + mended[place + 1 :])


def _rarities(words: list[str]) -> list[int | None]:
    """None for what is no word. A final ー counts where it is usual: コーヒー, not データー."""
    rarities = background.rarity(term_keys(words)).tolist()
    return [
        None
        if rarity == background.UNLISTED
        or (word.endswith(LONG_VOWEL) and not background.ends_long(word))
        else rarity
        for word, rarity in zip(words, rarities, strict=True)
    ]


@lru_cache(maxsize=1 << 14)
def _cost(text: str) -> int:
    """The summed rarity of the likeliest way to cut a text into words."""
    spans = [(start, end) for end in range(1, len(text) + 1) for start in range(end)]
    best = [_UNKNOWN_CHARACTER * size for size in range(len(text) + 1)]
    for (start, end), rarity in zip(spans, _rarities([text[a:b] for a, b in spans]), strict=True):
        if end - start == 1 and text[start] in _DASHES:
            rarity = _DASH
        unknown = _UNKNOWN_CHARACTER * (end - start)
        best[end] = min(best[end], best[start] + (unknown if rarity is None else rarity))
    return best[-1]
