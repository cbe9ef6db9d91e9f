"""Which part of speech a word has, and which traits it has: by its tag, and for a few by its spelling."""

import re
from functools import cache

from jtfidf.analysis.words.pos import Pos, Script, Tag, Trait
from jtfidf.analysis.words.tagger import parts_of_speech

# The first entry that a part of speech starts with gives its `Pos`.
_BY_PART_OF_SPEECH = {
    "名詞,普通名詞,サ変": Pos.VERBAL_NOUN,
    "名詞,普通名詞,形状詞可能": Pos.ADJECTIVAL_NOUN,
    "名詞,普通名詞,副詞可能": Pos.ADVERBIAL_NOUN,
    "名詞,普通名詞,助数詞可能": Pos.UNIT_NOUN,
    "名詞,普通名詞": Pos.NOUN,
    "名詞,固有名詞,人名,姓": Pos.SURNAME,
    "名詞,固有名詞,人名,名": Pos.GIVEN_NAME,
    "名詞,固有名詞,人名": Pos.PERSON,
    "名詞,固有名詞,地名": Pos.PLACE,
    "名詞,固有名詞": Pos.NAME,
    "名詞,数詞": Pos.NUMERAL,
    "接頭辞": Pos.PREFIX,
    "接尾辞,名詞的,サ変可能": Pos.VERBAL_SUFFIX,
    "接尾辞,名詞的,副詞可能": Pos.ADVERBIAL_SUFFIX,
    "接尾辞,名詞的,助数詞": Pos.UNIT_SUFFIX,
    "接尾辞,名詞的": Pos.SUFFIX,
    "接尾辞,形状詞的": Pos.ADJECTIVAL_SUFFIX,
    "形状詞,助動詞語幹": Pos.OTHER,
    "形状詞": Pos.ADJECTIVAL,
    "動詞": Pos.VERB,
    "形容詞": Pos.ADJECTIVE,
    "副詞": Pos.ADVERB,
    "助詞": Pos.PARTICLE,
    "記号": Pos.SYMBOL,
    "補助記号": Pos.SYMBOL,
}
_BY_TAG = {
    Tag.GLUED: Pos.LATIN,
    Tag.ADDRESS: Pos.ADDRESS,
    Tag.LISTED: Pos.LISTED,
    Tag.LISTED_ALONE: Pos.LISTED_ALONE,
    Tag.REMAINDER: Pos.OTHER,
    Tag.LINE_END: Pos.LINE_END,
}


def _each(words: str, value: int) -> dict[str, int]:
    return dict.fromkeys(words.split(), value)


# 昨日 + 首相, 導入 + 以降, 当該 + ページ: these point at a time or a thing, and join no compound.
_LOOSE = _each(
    """今日 本日 昨日 明日 今朝 今夜 今晩 昨夜 先日 後日 当日 前日 翌日 同日 今週 先週 来週 今月
    先月 来月 前月 同月 今年 本年 昨年 去年 来年 前年 翌年 同年 例年 一昨年 今年度 昨年度 来年度
    今春 今夏 今秋 今冬 今季 昨季 今期 毎日 毎週 毎月 毎年 毎回 今回 前回 次回 今度 今後 今 いま
    現在 最近 近年 当時 当初 従来 以前 以後 以降 以来 以上 以下 以内 以外 未満 程度 前後 頃 ころ
    ごろ こと もの ため 為 とき ところ ほか 他 際 たび うち わけ はず まま とおり 通り 自体 自身
    同士 全て すべて 全部 多く 多数 一部 大半 ほとんど それぞれ 各々 各種 当該 上記 下記 前述 後述
    前記 実際 一方 結局 本来 普段 是非 ぜひ 一番 一切 大変 早速 同様 同社 当社 弊社 当店
    同氏 前年度 前々年 多少 徐々 所々 時々 日々 年々 きのう きょう あす あした
    少々 若干 適量 大さじ 小さじ あり なし""",
    Pos.LOOSE,
)
_PUNCTUATION = {
    **_each('「 『 “ 〈 《 〝 "', Pos.QUOTE),
    **_each("」 』 ” 〉 》 〟", Pos.UNQUOTE),
    **_each("( [ 【 〔", Pos.BRACKET),
    **_each(") ] 】 〕", Pos.UNBRACKET),
    **_each("、 ,", Pos.COMMA),
    **_each("。 . ! ?", Pos.PERIOD),
    **_each("・ =", Pos.DOT),
}
# 協会 + 内, 増税 + 前, 企業 + 等: these may link two nouns (まん延防止等重点措置) but end no name.
_RELATIONS = _each("前 後 時 中 内 外 間 上 下 共 別 等", Pos.ADVERBIAL_SUFFIX)
_COMMON_NOUNS = _LOOSE | _RELATIONS | _each("同 各", Pos.OTHER)
_AFTER_NOUN = _RELATIONS | {
    # 夏目漱石 + 氏, 子ども + たち
    **_each("さん さま 様 氏 ちゃん くん 君 殿 たち 達 ら ども", Pos.HONORIFIC),
    # 地域 + ごと, 三年 + ぶり
    **_each("ごと 毎 ぶり ずつ づつ あたり 当たり だらけ っぷり ぐらい", Pos.OTHER),
}
_BY_SURFACE: dict[int, dict[str, int]] = {
    Pos.NOUN: _COMMON_NOUNS | _each("氏", Pos.HONORIFIC),
    Pos.VERBAL_NOUN: _LOOSE,
    Pos.ADJECTIVAL_NOUN: _LOOSE,
    Pos.ADVERBIAL_NOUN: _COMMON_NOUNS,
    Pos.UNIT_NOUN: _COMMON_NOUNS,
    Pos.ADJECTIVAL: dict.fromkeys(_LOOSE, Pos.ADVERB),
    Pos.SUFFIX: _AFTER_NOUN,
    Pos.ADVERBIAL_SUFFIX: _AFTER_NOUN,
    Pos.PREFIX: {
        # 本 + 研究, 各 + 地域, 約 + 300: these pick a thing out and are no part of its name.
        **_each("本 各 同 当 約 計 該 今 翌 昨 毎 某", Pos.OTHER),
        **_each("お ご 御", Pos.POLITE_PREFIX),
        "第": Pos.ORDINAL,
    },
    Pos.PARTICLE: {
        "は": Pos.TOPIC,
        "が": Pos.SUBJECT,
        "を": Pos.OBJECT,
        "の": Pos.OF,
        **_each("と や", Pos.AND),
    },
    Pos.VERB_STEM: _each("引き続き 引続き", Pos.ADVERB),
    Pos.VERB: _each("する し さ せ す すれ でき できる 出来 出来る", Pos.DO),
    Pos.OTHER: _each("な に だ で です だっ でし", Pos.COPULA),
}

_TRAITS = {
    # 3 + 次元, 2 + 進数: the number is part of the name.
    **_each("次元 進 進数 値 輪 極 軸 相 足 重 原則 要素 連 大 者 級 冠 死", Trait.TAKES_NUMBER),
    # 2024年 + 問題, 一戸 + 建て, 100円 + ショップ: the amount is part of the name.
    **_each(
        """問題 戦争 計画 条約 体制 危機 建て 制 式 法 生 世代 暮らし ショップ 玉 札 走 リレー
        方程式 関数 産業 電池 感染 営業""",
        Trait.TAKES_AMOUNT,
    ),
    # 十 + 年, 五 + 人: an amount, whatever follows.
    **_each(
        """月 日 時 分 秒 週 週間 時間 年間 日間 分間 年代 世紀 円 人 名 歳 回 度 個 件 倍 割 番 位
        点 本 枚 台 つ 種類 万 億 項 章 節 弾 話 巻
        mg g kg ml mL dL mm cm km KB MB GB TB Hz MHz GHz kW kWh ms min mmHg kcal""",
        Trait.COUNTS,
    ),
    **_each("年 年度", Trait.COUNTS | Trait.YEAR),
    # 台風 + 10 + 号, 憲法 + 9 + 条
    **_each("号 条", Trait.COUNTS | Trait.NUMBERS_A_NAME),
    # 2 + 試合 + 連続: whatever stands between is a unit.
    "連続": Trait.FOLLOWS_AMOUNT,
    # 2 + 型 + 糖尿病, 3世代 + 型
    "型": Trait.TAKES_NUMBER | Trait.TAKES_AMOUNT,
    "元年": Trait.FIRST_YEAR,
    # 我が + 国
    **_each("我が わが", Trait.TAKES_TAIL),
    # 比較 + 的 + 好調
    "比較": Trait.MAKES_ADVERB,
    # 見える + 化, 正し + さ
    **_each("化 さ", Trait.NOMINALIZES),
    # 令和 + 6年, 午後 + 3時
    **_each(
        "令和 平成 昭和 大正 明治 西暦 紀元前 午前 午後 最大 最低 合計 全 月額", Trait.OPENS_DATE
    ),
    # お客 + 様, 奥 + さん
    **_each("様 さま さん ちゃん", Trait.COMPLETES_WORD),
    # Internet + of + Things
    **_each("of for on to", Trait.LINKS_NAME),
}

LONGEST_WORD = 60
"""Anything longer is data, such as a digest or Base64."""

# 16GB, 3.5mm, 1,000, 2024-03-05, 10:30, v1.2, vol.3, 3rd
_AMOUNT = re.compile(
    r"(?:v|(?:ver|vol|no|part|ch|fig|pp?)\.|ver|vol)(?=\d)[\d.]+"
    r"|\d[\d.,:/x-]*(?:[kmgtp]i?(?:b|bps|hz|w|wh)|[kcmn]m|[km]g|ml"
    r"|mah|mmhg|bps|hz|dpi|ppi|fps|px|pt|ms|sec|min|kcal|cc|db|bit|st|nd|rd|th|am|pm|(?-i:[gmsltWV]))?",
    re.IGNORECASE,
)


@cache
def _pos_of_tag(tag: int) -> int:
    if tag < 0:
        return _BY_TAG[tag]
    part = parts_of_speech()[tag]
    if part.startswith("動詞,一般") and "連用形-一般" in part:
        return Pos.VERB_STEM
    matches = (pos for start, pos in _BY_PART_OF_SPEECH.items() if part.startswith(start))
    return next(matches, Pos.OTHER)


def pos_of(surface: str, tag: int, script: int) -> int:
    pos = _pos_of_tag(tag)
    if tag < 0 and tag != Tag.GLUED:
        return pos
    # MeCab guesses at symbols, digits and Latin letters, so their spelling decides.
    if not script:
        return _PUNCTUATION.get(surface, Pos.SYMBOL)
    if len(surface) > LONGEST_WORD:
        return Pos.OTHER
    if script & (Script.LATIN | Script.DIGIT) and not script & ~(Script.LATIN | Script.DIGIT):
        is_amount = not script & Script.LATIN or (
            script & Script.DIGIT and _AMOUNT.fullmatch(surface)
        )
        return Pos.DIGITS if is_amount else Pos.LATIN
    if pos == Pos.SYMBOL and surface.isalpha() and not script & Script.HIRAGANA:
        # 𠮷 + 野家: MeCab takes rare kanji for symbols.
        return Pos.UNKNOWN
    if pos in _BY_SURFACE:
        return _BY_SURFACE[pos].get(surface, pos)
    return pos


def traits_of(surface: str, pos: int) -> int:
    # 1,000 and 10:30 and 3/5 are never a product's version.
    if pos == Pos.DIGITS and not surface.replace(".", "").isdigit():
        return Trait.IS_FIGURE
    return _TRAITS.get(surface, 0)
