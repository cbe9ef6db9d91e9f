"""The words other than nouns and numbers that may be part of a phrase."""

import numpy as np

from jtfidf.analysis.phrases.context import (
    BEFORE_A_NOUN,
    CASE_PARTICLES,
    COMPOUNDING,
    DICTIONARY_NOUNS,
    Context,
)
from jtfidf.analysis.phrases.stopwords import StopWords
from jtfidf.analysis.words.pos import NAMES, PEOPLE, PREFIXES, SUFFIXES, Pos, Script, Trait, any_of
from jtfidf.core.arrays import owners, run_bounds, run_sums, sizes_of

_MOST_DOTS_IN_A_NAME = 3


def admit_verbs(context: Context) -> None:
    pos, has_kanji = context.pos, context.script & Script.KANJI > 0
    stems = context.where(Pos.VERB_STEM)
    # 読み込み + 速度 and データの + 読み込み + を, but not 実験を + 行い + 結果を得た
    may_be_noun = context.is_a(BEFORE_A_NOUN | COMPOUNDING | PREFIXES, stems - 1)
    may_be_noun |= (context.size(stems) > 3) & (pos[stems - 1] != Pos.OBJECT)
    is_noun = may_be_noun & context.is_a(COMPOUNDING | CASE_PARTICLES, stems + 1)
    is_noun &= has_kanji[stems] & (context.size(stems) > 1)
    # 働き + 方
    is_noun |= pos[stems + 1] == Pos.SUFFIX
    context.inside[stems[is_noun & (context.gap[stems + 1] == 0)]] = True
    # 見える + 化, 正し + さ
    hosts = context.where_has(Trait.NOMINALIZES) - 1
    is_host = context.is_a(any_of(Pos.VERB, Pos.ADJECTIVE), hosts) & has_kanji[hosts]
    context.inside[hosts[is_host & context.is_a(SUFFIXES, hosts + 1)]] = True


def admit_dots(context: Context) -> None:
    is_name_part = (context.script == Script.KATAKANA) & context.inside
    dots = context.where(Pos.DOT)
    dots = dots[is_name_part[dots - 1] & is_name_part[dots + 1]]
    if not len(dots):
        return
    chains = run_bounds(dots - 2 * np.arange(len(dots)))
    chain, length = owners(chains), sizes_of(chains)
    left, right = context.pos[dots - 1], context.pos[dots + 1]
    # レオナルド・ダ・ヴィンチ, ドナルド・トランプ
    has_person = run_sums(PEOPLE[left] | PEOPLE[right], chains) > 0
    is_name = (has_person & (length <= _MOST_DOTS_IN_A_NAME))[chain]
    # パブリック・ドメイン, but not the lists アメリカ・カナダ, テレビ・ラジオ or three of anything
    is_list = (NAMES[left] & NAMES[right]) | (DICTIONARY_NOUNS[left] & DICTIONARY_NOUNS[right])
    is_pair = (length == 1)[chain] & ~is_list
    are_places = (left == Pos.PLACE) & (right == Pos.PLACE)
    context.inside[dots[(is_name | is_pair) & ~are_places]] = True


def admit_honorifics(context: Context) -> None:
    # お + 客 + 様 and 神 + 様 are words; 田中 + 様 is 田中.
    places = context.where(Pos.HONORIFIC)
    is_word = (context.size(places - 1) == 1) & context.is_a(DICTIONARY_NOUNS, places - 1)
    context.inside[places[is_word & context.has(Trait.COMPLETES_WORD, places)]] = True


def exclude_english_function_words(context: Context, stopwords: StopWords) -> None:
    # state | of the | art
    words = context.where(Pos.LATIN)
    words = words[context.script[words] == Script.LOWER]
    if not len(words):
        return
    keys = context.tokens.words.key[context.tokens.word[words]]
    words = words[stopwords.hold(keys, np.zeros(len(words), bool))]
    # Internet + of + Things
    is_capitalized = context.script & Script.UPPER > 0
    in_name = is_capitalized[words - 1] & is_capitalized[words + 1]
    context.inside[words[~(in_name & context.has(Trait.LINKS_NAME, words))]] = False
