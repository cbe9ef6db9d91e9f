"""Dates and amounts are no keywords, so a number belongs to a phrase only as part of a name."""

import numpy as np

from jtfidf.analysis.phrases.context import COMPOUNDING, Context
from jtfidf.analysis.words.pos import NAMES, NUMBERS, SUFFIXES, Pos, Script, Trait, any_of
from jtfidf.core.arrays import Bools, Ints, ranges, run_bounds

_UNITS = any_of(Pos.UNIT_NOUN, Pos.UNIT_SUFFIX)
_PRODUCTS = any_of(Pos.LATIN, Pos.NAME, Pos.UNKNOWN, Pos.LISTED)
_LONGEST_VERSION = 7


def admit_numbers(context: Context) -> None:
    pos, inside = context.pos, context.inside
    numbers = NUMBERS.take(pos).nonzero()[0]
    bounds = run_bounds(numbers - np.arange(len(numbers)))
    first, after = numbers[bounds[:-1]], numbers[bounds[1:] - 1] + 1
    # 300万 + 円, 3 + か + 月
    counts = context.has(Trait.COUNTS, after) | context.has(Trait.FOLLOWS_AMOUNT, after + 1)
    has_unit = counts | context.is_a(_UNITS | SUFFIXES, after)
    end = after + has_unit
    end += has_unit & (context.is_a(_UNITS, end) | context.has(Trait.FOLLOWS_AMOUNT, end))
    goes_on = context.is_a(COMPOUNDING, end) & (context.gap[end] == 0)

    # 二 + 酸化炭素, ゼロ + 代 + 名詞
    is_named = (pos[first] == Pos.NUMERAL) & goes_on & ~counts
    # 3 + 次元
    is_named |= context.has(Trait.TAKES_NUMBER, after) & (context.size(first) == 1)
    # 台風 + 10 + 号
    is_named |= context.has(Trait.NUMBERS_A_NAME, after) & context.is_a(COMPOUNDING, first - 1)
    # 2024 + 年 + 問題
    is_named |= has_unit & context.has(Trait.TAKES_AMOUNT, end)
    is_named |= ~has_unit & _is_version(context, first, goes_on)
    is_named &= after - first == 1
    # 第 + 3 + 四半期, 第 + 二 + 次 + 世界大戦, but not 第 + 6 + 回
    is_named |= (pos[first - 1] == Pos.ORDINAL) & goes_on
    inside[ranges(first, end - first)] = is_named.repeat(end - first)

    # 午後 + 3時, 天正 + 10年: the word before a date belongs to it.
    is_era = context.is_a(NAMES, first - 1) & (context.script[first - 1] == Script.KANJI)
    is_era &= (
        context.has(Trait.YEAR, after) & (context.size(first - 1) == 2) & (context.size(first) <= 2)
    )
    inside[first[~is_named & (is_era | context.has(Trait.OPENS_DATE, first - 1))] - 1] = False
    # 令和 + 元年
    first_years = context.where_has(Trait.FIRST_YEAR)
    first_years = first_years[context.is_a(any_of(Pos.NAME), first_years - 1)]
    inside[first_years] = inside[first_years - 1] = False
    # 3年 + 間, 5日 + 付: so does a single character after it.
    tails = end[~is_named & has_unit & goes_on]
    is_tail = (context.size(tails) == 1) & ~context.is_a(COMPOUNDING | SUFFIXES, tails + 1)
    inside[tails[is_tail]] = False


def _is_version(context: Context, numbers: Ints, goes_on: Bools) -> Bools:
    """iPhone + 15, プレイステーション + 3, but not ポイント + 5 + % or Amazon + 1,000"""
    follows_katakana = (context.script[numbers - 1] == Script.KATAKANA) & (
        context.gap[numbers] == 0
    )
    follows_name = context.is_a(_PRODUCTS, numbers - 1) | (follows_katakana & ~goes_on)
    is_plain = (context.script[numbers] == Script.DIGIT) & (
        context.size(numbers) <= _LONGEST_VERSION
    )
    is_plain &= ~context.has(Trait.IS_FIGURE, numbers)
    is_percent = context.tokens.normal.codes[context.tokens.end[numbers]] == ord("%")
    result: Bools = follows_name & is_plain & ~is_percent
    return result
