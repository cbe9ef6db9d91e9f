"""Correcting the tags that MeCab gets wrong in ways that would leave fragments."""

import numpy as np

from jtfidf.analysis.phrases.context import BEFORE_A_NOUN, CASE_PARTICLES, COMPOUNDING, Context
from jtfidf.analysis.words import background
from jtfidf.analysis.words.pos import NUMBERS, PREFIXES, SUFFIXES, Pos, Script, Trait, any_of

_NO_HOST = BEFORE_A_NOUN | any_of(*range(Pos.COPULA, Pos.PARTICLE + 1), Pos.COMMA)
_FIRM = COMPOUNDING | PREFIXES | any_of(Pos.SUFFIX, Pos.VERBAL_SUFFIX)
_MISREAD_KANJI = any_of(
    Pos.LOOSE, Pos.ADVERBIAL_SUFFIX, Pos.ADVERB, Pos.ADJECTIVE, Pos.VERB, Pos.VERB_STEM
)
_MISREAD_KATAKANA = ~(NUMBERS | any_of(Pos.ADJECTIVAL, Pos.LISTED_ALONE, Pos.UNIT_SUFFIX))


def mend_affixes(context: Context) -> None:
    pos = context.pos
    # 、 + 省 + エネルギー, の + 前 + 政権: nothing is there for this "suffix" to follow.
    suffixes = ((pos == Pos.SUFFIX) | (pos == Pos.ADVERBIAL_SUFFIX)).nonzero()[0]
    is_prefix = context.is_a(_NO_HOST, suffixes - 1) & context.is_a(COMPOUNDING, suffixes + 1)
    pos[suffixes[is_prefix & (context.script[suffixes] == Script.KANJI)]] = Pos.PREFIX
    # <br> + 犬: after markup or an address it is a word of its own.
    pos[suffixes[(pos[suffixes - 1] == Pos.ADDRESS) & (pos[suffixes] == Pos.SUFFIX)]] = Pos.NOUN
    # 推し + 活 + を: nothing is there for this "prefix" to precede.
    prefixes = context.where(Pos.PREFIX)
    is_suffix = context.is_a(CASE_PARTICLES, prefixes + 1) & (pos[prefixes - 1] == Pos.VERB_STEM)
    pos[prefixes[is_suffix]] = Pos.SUFFIX
    # 比較 + 的 is an adverb, unlike 伝統 + 的.
    stems = context.where_has(Trait.MAKES_ADVERB)
    stems = stems[pos[stems + 1] == Pos.ADJECTIVAL_SUFFIX]
    context.inside[stems] = context.inside[stems + 1] = False
    # ご + 紹介 is 紹介.
    polite = context.where(Pos.POLITE_PREFIX)
    context.inside[polite[pos[polite + 1] == Pos.VERBAL_NOUN]] = False


def mend_split_words(context: Context) -> None:
    pos, script, tokens = context.pos, context.script, context.tokens
    is_written = (script == Script.KANJI) | (script == Script.KATAKANA)
    is_firm = _FIRM.take(pos)
    left = (is_written[1:] & (script[:-1] == script[1:]) & (is_firm[:-1] != is_firm[1:])).nonzero()[
        0
    ]
    left = left[context.gap[left + 1] == 0]
    weak = left + is_firm[left]
    pairs = tokens.joined_keys(tokens.word[np.stack([left, left + 1], axis=1).ravel()])
    starts = 2 * np.arange(len(left))
    # 多数 + 決, 微粉 + 末: general Japanese has the two as one word.
    is_listed = background.rarity(pairs.of(starts, starts + 2)) < background.UNLISTED
    # ユ + ニタリ, タニ + タ: a run of katakana is not part noun and part grammar.
    is_katakana = script[left] == Script.KATAKANA
    is_misread = np.where(
        is_katakana,
        context.is_a(_MISREAD_KATAKANA, weak),
        is_listed & context.is_a(_MISREAD_KANJI, weak),
    )
    pos[weak[is_misread]], context.inside[weak[is_misread]] = Pos.UNKNOWN, True


def drop_leftovers(context: Context) -> None:
    # 前年 + 比, 今月 + 末, 我が + 国: one character that belongs to a word that is no term.
    tails = context.where_has(Trait.TAKES_TAIL) + 1
    tails = np.append(tails, context.where(Pos.LOOSE) + 1)
    is_tail = (context.size(tails) == 1) & (context.script[tails] == Script.KANJI)
    is_tail &= ~context.is_a(PREFIXES, tails) & ~context.is_a(SUFFIXES, tails + 1)
    context.inside[tails[is_tail & (context.gap[tails] == 0)]] = False
