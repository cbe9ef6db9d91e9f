"""Dates and amounts are no keywords, so a number belongs to a phrase only as part of a name."""

from collections.abc import Callable

import numpy as np

from jtfidf.analysis.phrases.context import Context
from jtfidf.analysis.words.pos import (
    COMPOUNDING,
    NUMBERS,
    PROPER_NOUNS,
    SUFFIXES,
    Pos,
    Script,
    any_of,
)
from jtfidf.analysis.words.tokens import Spans
from jtfidf.core.arrays import Bools, run_bounds

_UNITS = any_of(Pos.UNIT_NOUN, Pos.UNIT_SUFFIX)
_PRODUCTS = any_of(Pos.LATIN, Pos.NAME, Pos.UNKNOWN, Pos.LISTED, Pos.SYNONYM)
_LONGEST_VERSION = 7


class Amounts:
    """Each run of numbers, from `first` to `after`, and its unit up to `end`."""

    def __init__(self, context: Context) -> None:
        numbers = NUMBERS.take(context.pos).nonzero()[0]
        bounds = run_bounds(numbers - np.arange(len(numbers)))
        self.first, self.after = numbers[bounds[:-1]], numbers[bounds[1:] - 1] + 1
        self.is_one_word = self.after - self.first == 1
        # 300万 + 円, 3 + か + 月, 2 + 試合 + 連続
        self.counts = context.is_among("counter", self.after)
        self.counts |= context.is_among("follows an amount", self.after + 1)
        self.has_unit = self.counts | context.is_a(_UNITS | SUFFIXES, self.after)
        end = self.after + self.has_unit
        has_more = context.is_a(_UNITS, end) | context.is_among("follows an amount", end)
        self.end = end + (self.has_unit & has_more)
        self.spans = Spans(self.first, self.end)
        self.goes_on = context.is_a(COMPOUNDING, self.end) & (context.gap[self.end] == 0)
        """Whether a noun follows."""


def _amounts(context: Context) -> Amounts:
    if Amounts not in context.shared:
        context.shared[Amounts] = Amounts(context)
    found: Amounts = context.shared[Amounts]
    return found


def leave_out_amounts(context: Context) -> None:
    context.leave_out(_amounts(context).spans.tokens())


def _admits(is_named: Callable[[Context, Amounts], Bools]) -> Callable[[Context], None]:
    def apply(context: Context) -> None:
        amounts = _amounts(context)
        if len(amounts.first) and len(named := is_named(context, amounts).nonzero()[0]):
            context.admit(amounts.spans.where(named).tokens())

    return apply


@_admits
def admit_numeral_words(context: Context, amounts: Amounts) -> Bools:
    # 二 + 酸化炭素, ゼロ + 代 + 名詞
    is_numeral: Bools = context.pos[amounts.first] == Pos.NUMERAL
    is_numeral &= amounts.is_one_word & amounts.goes_on & ~amounts.counts
    return is_numeral


@_admits
def admit_named_numbers(context: Context, amounts: Amounts) -> Bools:
    first, after = amounts.first, amounts.after
    # 3 + 次元
    is_named: Bools = context.is_among("takes a number", after) & (context.size(first) == 1)
    # 3.9 + 世代 + 移動通信
    is_named |= context.is_a(COMPOUNDING, after + 1) & context.is_among("generation", after)
    # 台風 + 10 + 号
    is_named |= context.is_among("numbers a name", after) & context.is_a(COMPOUNDING, first - 1)
    # 2024 + 年 + 問題
    is_named |= amounts.has_unit & context.is_among("takes an amount", amounts.end)
    is_named &= amounts.is_one_word
    return is_named


@_admits
def admit_versions(context: Context, amounts: Amounts) -> Bools:
    # iPhone + 15, プレイステーション + 3, but not ポイント + 5 + % or Amazon + 1,000
    first, tokens = amounts.first, context.tokens
    follows_katakana = (context.script[first - 1] == Script.KATAKANA) & (context.gap[first] == 0)
    is_version: Bools = context.is_a(_PRODUCTS, first - 1) | (follows_katakana & ~amounts.goes_on)
    is_version &= tokens.words.is_plain_number[tokens.word[first]]
    is_version &= context.size(first) <= _LONGEST_VERSION
    is_version &= tokens.normal.codes[tokens.end[first]] != ord("%")
    is_version &= amounts.is_one_word & ~amounts.has_unit
    return is_version


@_admits
def admit_ordinals(context: Context, amounts: Amounts) -> Bools:
    # 第 + 3 + 四半期, 第 + 二 + 次 + 世界大戦, but not 第 + 6 + 回
    is_ordinal: Bools = (context.pos[amounts.first - 1] == Pos.ORDINAL) & amounts.goes_on
    return is_ordinal


def leave_out_date_words(context: Context) -> None:
    amounts = _amounts(context)
    first, is_amount = amounts.first, ~context.inside[amounts.first]
    if not len(first):
        return
    # 午後 + 3時, 天正 + 10年: the word before a date belongs to it.
    is_era = context.is_a(PROPER_NOUNS, first - 1) & (context.script[first - 1] == Script.KANJI)
    is_era &= context.is_among("year", amounts.after)
    is_era &= (context.size(first - 1) == 2) & (context.size(first) <= 2)
    context.leave_out(first[is_amount & (is_era | context.is_among("opens a date", first - 1))] - 1)
    # 3年 + 間, 5日 + 付: so does a single character after it.
    tails = amounts.end[is_amount & amounts.has_unit & amounts.goes_on]
    is_tail = (context.size(tails) == 1) & ~context.is_a(COMPOUNDING | SUFFIXES, tails + 1)
    context.leave_out(tails[is_tail])
