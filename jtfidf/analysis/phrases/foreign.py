"""Foreign names and English words in Japanese text."""

import numpy as np

from jtfidf.analysis.phrases.context import Context
from jtfidf.analysis.words.pos import COMMON_NOUNS, PEOPLE, PROPER_NOUNS, Pos, Script
from jtfidf.core.arrays import owners, ranges, run_bounds, run_sums, sizes_of

_MOST_DOTS_IN_A_NAME = 3


def admit_dots(context: Context) -> None:
    is_name_part = (context.script == Script.KATAKANA) & context.inside
    dots = context.where(Pos.DOT)
    dots = dots[is_name_part[dots - 1] & is_name_part[dots + 1]]
    # コーチ=ニコライ・モロゾフ
    dots = dots[~context.is_among("role", dots - 1)]
    if not len(dots):
        return
    chains = run_bounds(dots - 2 * np.arange(len(dots)))
    chain, length = owners(chains), sizes_of(chains)
    left, right = context.pos[dots - 1], context.pos[dots + 1]
    # レオナルド・ダ・ヴィンチ, ドナルド・トランプ
    has_person = run_sums(PEOPLE[left] | PEOPLE[right], chains) > 0
    is_name = (has_person & (length <= _MOST_DOTS_IN_A_NAME))[chain]
    # パブリック・ドメイン, but not the lists アメリカ・カナダ, テレビ・ラジオ or three of anything
    is_list = (PROPER_NOUNS[left] & PROPER_NOUNS[right]) | (
        COMMON_NOUNS[left] & COMMON_NOUNS[right]
    )
    is_pair = (length == 1)[chain] & ~is_list
    are_places = (left == Pos.PLACE) & (right == Pos.PLACE)
    context.admit(dots[(is_name | is_pair) & ~are_places])


def admit_abbreviated_dots(context: Context) -> None:
    """ブレイン・マシン・インターフェース(BMI): a part for each letter is one name, and no list."""
    opened = context.where(Pos.BRACKET)
    opened = opened[context.script[opened + 1] == Script.UPPER]
    opened = opened[context.pos[opened + 2] == Pos.UNBRACKET]
    if not len(opened) or not len(dots := context.where(Pos.DOT)):
        return
    others = np.append(-1, (~context.inside & (context.pos != Pos.DOT)).nonzero()[0])
    # The first word may have a bullet before it.
    first = dots.searchsorted(others[others.searchsorted(opened) - 1] + 2)
    count, letters = dots.searchsorted(opened) - first, context.size(opened + 1)
    is_name = (count > 1) & (count < letters) & (letters <= count + 2)
    context.admit(dots[ranges(first[is_name], count[is_name])])


def exclude_english_function_words(context: Context) -> None:
    # state | of the | art
    words = context.where(Pos.LATIN)
    words = words[context.script[words] == Script.LOWER]
    if not len(words):
        return
    keys = context.tokens.words.key[context.tokens.word[words]]
    words = words[context.stopwords.hold(keys, np.zeros(len(words), bool))]
    # Internet + of + Things
    is_capitalized = context.script & Script.UPPER > 0
    in_name = is_capitalized[words - 1] & is_capitalized[words + 1]
    context.leave_out(words[~(in_name & context.is_among("links a name", words))])
