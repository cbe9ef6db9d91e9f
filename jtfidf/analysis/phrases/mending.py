"""Words that MeCab cuts in two, taking one half for grammar."""

import numpy as np

from jtfidf.analysis.phrases.context import Context
from jtfidf.analysis.words import background
from jtfidf.analysis.words.pos import COMPOUNDING, NUMBERS, PREFIXES, Pos, Script, any_of

_FIRM = COMPOUNDING | PREFIXES | any_of(Pos.SUFFIX, Pos.VERBAL_SUFFIX)
_MISREAD_KANJI = any_of(
    Pos.LOOSE, Pos.ADVERBIAL_SUFFIX, Pos.ADVERB, Pos.ADJECTIVE, Pos.VERB, Pos.VERB_STEM
)
_MISREAD_KATAKANA = ~(NUMBERS | any_of(Pos.ADJECTIVAL, Pos.LISTED_ALONE, Pos.UNIT_SUFFIX))


def mend_split_words(context: Context) -> None:
    pos, script, tokens = context.pos, context.script, context.tokens
    is_written = (script == Script.KANJI) | (script == Script.KATAKANA)
    is_firm = _FIRM.take(pos)
    is_uneven = (script[:-1] == script[1:]) & (is_firm[:-1] != is_firm[1:])
    left = (is_written[1:] & is_uneven).nonzero()[0]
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
    context.read_as(Pos.UNKNOWN, weak[is_misread])
    context.admit(weak[is_misread])
