"""Which part of speech a word has: by its tag, and for a few by its spelling."""

import re
from functools import cache

from jtfidf.analysis.words.pos import Pos, Script, Tag
from jtfidf.analysis.words.tagger import parts_of_speech
from jtfidf.core.regex import regex
from jtfidf.data.loader import word_lists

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
    Tag.SYNONYM: Pos.SYNONYM,
    Tag.REMAINDER: Pos.OTHER,
    Tag.LINE_END: Pos.LINE_END,
}


def _each(words: str, value: int) -> dict[str, int]:
    return dict.fromkeys(words.split(), value)


def _listed(name: str, value: int) -> dict[str, int]:
    return dict.fromkeys(word_lists()[name], value)


_LOOSE = _listed("loose", Pos.LOOSE)
_PUNCTUATION = {
    **_each('「 『 “ 〈 《 〝 "', Pos.QUOTE),
    **_each("」 』 ” 〉 》 〟", Pos.UNQUOTE),
    **_each("( [ 【 〔", Pos.BRACKET),
    **_each(") ] 】 〕", Pos.UNBRACKET),
    **_each("、 ,", Pos.COMMA),
    **_each("。 . ! ?", Pos.PERIOD),
    **_each("・ =", Pos.DOT),
}
_RELATIONS = _listed("relation", Pos.ADVERBIAL_SUFFIX)
_COMMON_NOUNS = _LOOSE | _RELATIONS | _each("同 各", Pos.OTHER)
_AFTER_NOUN = _RELATIONS | _listed("honorific", Pos.HONORIFIC) | _listed("loose suffix", Pos.OTHER)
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
        **_listed("pointing prefix", Pos.OTHER),
        **_listed("polite prefix", Pos.POLITE_PREFIX),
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
    Pos.VERB: _listed("do", Pos.DO),
    Pos.OTHER: _listed("copula", Pos.COPULA),
}

LONGEST_WORD = 60
"""Anything longer is data, such as a digest or Base64."""

# 16GB, 3.5mm, 1,000, 2024-03-05, 10:30, v1.2, vol.3, 3rd
_AMOUNT = regex(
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
