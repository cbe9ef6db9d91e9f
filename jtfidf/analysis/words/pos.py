"""The parts of speech and the scripts that the rules tell apart."""

from itertools import count

import numpy as np

from jtfidf.core.arrays import Bools

_numbers = count()


class Pos:
    """Plain integers, which NumPy compares faster than members of an enum. Any order will do."""

    # Words that are nouns wherever they stand.
    NOUN = next(_numbers)  # 猫
    VERBAL_NOUN = next(_numbers)  # 導入
    ADJECTIVAL_NOUN = next(_numbers)  # 安全
    ADVERBIAL_NOUN = next(_numbers)  # 結果
    UNIT_NOUN = next(_numbers)  # メートル
    NAME = next(_numbers)  # トヨタ
    SURNAME = next(_numbers)  # 夏目
    GIVEN_NAME = next(_numbers)  # 漱石
    PERSON = next(_numbers)  # ドナルド
    PLACE = next(_numbers)  # 東京
    LATIN = next(_numbers)  # Python
    UNKNOWN = next(_numbers)  # スマホ, which the dictionary lacks
    LISTED = next(_numbers)  # a user's term
    LISTED_ALONE = next(_numbers)  # a user's term that is more than nouns, or a hashtag
    SYNONYM = next(_numbers)  # a spelling that a user counts under another name
    LOOSE = next(_numbers)  # 昨日

    # Words that belong to a phrase in some places.
    PREFIX = next(_numbers)  # 非
    POLITE_PREFIX = next(_numbers)  # お
    SUFFIX = next(_numbers)  # 者
    VERBAL_SUFFIX = next(_numbers)  # 化
    ADVERBIAL_SUFFIX = next(_numbers)  # 中
    UNIT_SUFFIX = next(_numbers)  # 個
    ADJECTIVAL_SUFFIX = next(_numbers)  # 的
    HONORIFIC = next(_numbers)  # さん
    ADJECTIVAL = next(_numbers)  # 可能
    DIGITS = next(_numbers)  # 15
    NUMERAL = next(_numbers)  # 十
    ORDINAL = next(_numbers)  # 第
    DOT = next(_numbers)  # ・
    VERB_STEM = next(_numbers)  # 働き
    VERB = next(_numbers)  # 走る
    ADJECTIVE = next(_numbers)  # 高い

    # Words that stand between phrases.
    ADVERB = next(_numbers)  # ゆっくり
    DO = next(_numbers)  # する
    COPULA = next(_numbers)  # だ
    TOPIC = next(_numbers)  # は
    SUBJECT = next(_numbers)  # が
    OBJECT = next(_numbers)  # を
    OF = next(_numbers)  # の
    AND = next(_numbers)  # と
    PARTICLE = next(_numbers)  # から
    OTHER = next(_numbers)  # この
    QUOTE = next(_numbers)  # 「
    UNQUOTE = next(_numbers)  # 」
    BRACKET = next(_numbers)  # (
    UNBRACKET = next(_numbers)  # )
    COMMA = next(_numbers)  # 、
    PERIOD = next(_numbers)  # 。
    SYMBOL = next(_numbers)  # ※
    ADDRESS = next(_numbers)  # a URL
    LINE_END = next(_numbers)  # empty


POS_COUNT = next(_numbers)


class Script:
    """Bits, so that a phrase's scripts are those of its words together."""

    KANJI, HIRAGANA, KATAKANA, LOWER, UPPER, DIGIT = (1 << bit for bit in range(6))
    LATIN = LOWER | UPPER


class Tag:
    """Stand-ins for a left context id, for words that MeCab did not cut."""

    SYNONYM, GLUED, ADDRESS, LISTED, LISTED_ALONE, REMAINDER, LINE_END = range(-7, 0)


def any_of(*parts: int) -> Bools:
    """A set of parts of speech: a table to index with an array of them. Combine with | & ~."""
    table = np.zeros(POS_COUNT, bool)
    table[list(parts)] = True
    return table


COMMON_NOUNS = any_of(
    Pos.NOUN, Pos.VERBAL_NOUN, Pos.ADJECTIVAL_NOUN, Pos.ADVERBIAL_NOUN, Pos.UNIT_NOUN
)
PEOPLE = any_of(Pos.SURNAME, Pos.GIVEN_NAME, Pos.PERSON)
LISTED = any_of(Pos.LISTED, Pos.LISTED_ALONE, Pos.SYNONYM)
PROPER_NOUNS = PEOPLE | LISTED | any_of(Pos.NAME, Pos.PLACE)
NOUNS = COMMON_NOUNS | PROPER_NOUNS | any_of(Pos.LATIN, Pos.UNKNOWN, Pos.LOOSE)
ALONE = any_of(Pos.LOOSE, Pos.LISTED_ALONE)
COMPOUNDING = NOUNS & ~ALONE
PREFIXES = any_of(Pos.PREFIX, Pos.POLITE_PREFIX, Pos.ORDINAL)
SUFFIXES = any_of(Pos.SUFFIX, Pos.VERBAL_SUFFIX, Pos.ADVERBIAL_SUFFIX, Pos.UNIT_SUFFIX) | any_of(
    Pos.ADJECTIVAL_SUFFIX, Pos.HONORIFIC
)
NUMBERS = any_of(Pos.DIGITS, Pos.NUMERAL)
CASE_PARTICLES = any_of(Pos.TOPIC, Pos.SUBJECT, Pos.OBJECT, Pos.OF)
PARTICLES = CASE_PARTICLES | any_of(Pos.AND, Pos.PARTICLE)
NOMINAL = NOUNS | PREFIXES | SUFFIXES | NUMBERS | any_of(Pos.ADJECTIVAL, Pos.DOT, Pos.VERB_STEM)
"""What compounds are made of."""
CONTENT = NOMINAL | any_of(Pos.VERB, Pos.ADJECTIVE, Pos.ADVERB)
