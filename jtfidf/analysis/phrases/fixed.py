"""Fixed phrases: those that the table of known phrases has, and those that a text repeats."""

import numpy as np

from jtfidf.analysis.phrases.context import Context
from jtfidf.analysis.phrases.runs import CANNOT_END, CANNOT_START
from jtfidf.analysis.words.known import Fact
from jtfidf.analysis.words.pos import (
    ALONE,
    CASE_PARTICLES,
    COMPOUNDING,
    NOMINAL,
    NUMBERS,
    PARTICLES,
    SUFFIXES,
    Pos,
    Script,
    any_of,
)
from jtfidf.analysis.words.tokens import Spans
from jtfidf.core.arrays import Ints, occurrences

_GRAMMAR = PARTICLES | any_of(
    Pos.DO, Pos.COPULA, Pos.COMMA, Pos.PERIOD, Pos.QUOTE, Pos.UNQUOTE, Pos.BRACKET, Pos.UNBRACKET
)
_NEVER_IN_A_WORD = _GRAMMAR | ALONE | any_of(Pos.HONORIFIC, Pos.ADVERB, Pos.LISTED)
_AFTER_A_NOUN = (
    NOMINAL
    | CASE_PARTICLES
    | any_of(Pos.AND, Pos.UNQUOTE, Pos.BRACKET, Pos.UNBRACKET, Pos.LINE_END)
)
_NO_HEAD = any_of(
    Pos.ADVERBIAL_NOUN, Pos.ADJECTIVAL_NOUN, Pos.VERBAL_SUFFIX, Pos.VERB_STEM, Pos.LOOSE
)
_SHORTEST_IN_HIRAGANA = 5
_MOST_WORDS = 5
_OPENING = 20
"""In tokens: about a title."""


def join_known_words(context: Context) -> None:
    """百 + 日 + 咳, なり + すまし, 協定 + 世界 + 時"""
    tokens, (spans, facts) = context.tokens, context.matches
    is_phrase = facts & Fact.PHRASE > 0
    spans, facts, pos = spans.where(is_phrase), facts[is_phrase], context.pos
    is_cut = (spans.how_many(~context.inside) > 0) | context.is_a(CANNOT_START, spans.first)
    is_cut |= context.is_a(CANNOT_END, spans.after - 1) & (facts & Fact.ARTICLE > 0)
    spans, facts = spans.where(is_cut), facts[is_cut]
    if not len(facts):
        return
    (first, after), last = spans, spans.after - 1
    is_article = facts & Fact.ARTICLE > 0
    is_word = spans.how_many(_NEVER_IN_A_WORD.take(pos)) == 0
    # 各 + 企業, ご + 利用, 比較 + 的, 激しい + 雨
    is_word &= ~context.is_a(any_of(Pos.OTHER, Pos.POLITE_PREFIX), first) & (
        pos[last] != Pos.ADJECTIVAL_SUFFIX
    )
    is_word &= is_article | (pos[first] != Pos.ADJECTIVE)
    # A key ignores ・, but 産業・社会 is not 産業社会.
    is_foreign = spans.how_many(context.script & Script.KANJI > 0) == 0
    is_word &= (spans.how_many(pos == Pos.DOT) == 0) | is_foreign | is_article & (after - first > 3)
    is_word &= spans.how_many(context.gap > 0) == (context.gap[first] > 0)
    # 十 + 七五三, 研究 + 者 + 数: it does not start inside another word.
    is_word &= ~context.is_a(NUMBERS, first - 1) & ~context.is_a(NUMBERS, after)
    is_word &= ~(context.is_a(SUFFIXES, first) & context.inside[first - 1])
    # なりすまし + が, but not the verb in なりすまし + て
    is_word &= context.is_a(NOMINAL, last) | (pos[last] == Pos.VERB) & is_article & (
        pos[after] != Pos.OF
    )
    is_word &= context.is_a(_AFTER_A_NOUN, after) | context.is_a(
        COMPOUNDING | NUMBERS | SUFFIXES, last
    )
    # 一 + 部, 三 + 年 + 目: a number makes a word only if that is a subject too.
    has_number = spans.how_many(NUMBERS.take(pos)) > 0
    is_word &= ~has_number | is_article & ~context.is_among("counter", after)
    is_hiragana = spans.how_many(context.script != Script.HIRAGANA) == 0
    is_long = tokens.end[last] - tokens.start[first] >= _SHORTEST_IN_HIRAGANA
    is_word &= ~is_hiragana | is_long & is_article
    spans = spans.where(is_word)
    context.make_one_word(spans.where(spans.best_apart(spans.after - spans.first, len(pos))))


def span_known_phrases(context: Context) -> None:
    """表現の自由, ガウスの法則"""
    (spans, facts), joined = context.matches, context.joins()
    spans = spans.where((facts & Fact.PHRASE > 0) & ~joined[spans.first] & ~joined[spans.after])
    is_linked = spans.how_many((context.pos == Pos.OF) & ~context.inside) > 0
    is_linked &= spans.how_many(context.pos == Pos.LISTED) == 0
    spans = spans.where(is_linked & context.inside[spans.first] & context.inside[spans.after - 1])
    context.add_spanning(spans)


def span_repeated_phrases(context: Context) -> None:
    """令和の米騒動 twice, in a text that has neither half elsewhere. Not 会議の結果."""
    tokens, terms = context.tokens, context.terms()
    left = _one_word_apart(terms)
    link, head = terms.after[left], terms.after[left + 1] - 1
    is_linked = (context.pos[link] == Pos.OF) & ~context.is_a(_NO_HEAD, head)
    is_linked &= (
        ~context.is_among("aspect", head)
        & ~context.is_among("role", head)
        & (context.pos[link - 1] != Pos.LOOSE)
    )
    # 市の対策 is a sentence in small, but 米騒動 is no action.
    is_linked &= (context.pos[head] != Pos.VERBAL_NOUN) | (context.size(link + 1) == 1) & (
        head > link + 1
    )
    # 大阪・関西万博, 光・電気ハイブリッド: one word that shares the head of the compound after it.
    is_linked |= (
        (context.pos[link] == Pos.DOT) & (link - terms.first[left] == 1) & (head > link + 1)
    )
    left = left[is_linked & (head - terms.first[left] < _MOST_WORDS)]
    spans = Spans(terms.first[left], terms.after[left + 1])
    keys = tokens.keys_in_document(spans)
    uses = occurrences(keys, keys)
    if not (is_repeated := uses > 1).any():
        return
    left, spans, uses = left[is_repeated], spans.where(is_repeated), uses[is_repeated]
    keys = tokens.keys_in_document(terms)
    halves = occurrences(keys[np.stack([left, left + 1])], keys)
    # 東京の田中: a person or a company is a subject by itself.
    is_name = context.names.at(terms.where(left + 1)) >= 0
    is_of = context.pos[terms.after[left]] == Pos.OF
    is_fixed = (uses >= halves.max(axis=0)) & ~(is_name & is_of)
    is_fixed &= ((context.size(spans.first) > 1) | ~is_of) & (
        spans.how_many(context.pos == Pos.LISTED) == 0
    )
    # Chance repeats a phrase too, but seldom one that the text opens with.
    keys, opening = tokens.keys_in_document(spans), tokens.text_bounds[tokens.document[spans.first]]
    is_marked = spans.first - opening < _OPENING
    spans = spans.where(is_fixed & (occurrences(keys, keys[is_marked]) > 0))
    context.add_spanning(spans)


def span_quoted_phrases(context: Context) -> None:
    """「鬼滅の刃」, 「年収の壁」: the writer has marked it as one, wherever it stands."""
    tokens, terms = context.tokens, context.terms()
    left = _one_word_apart(terms)
    left = left[context.pos[terms.after[left]] == Pos.OF]
    spans = Spans(terms.first[left], terms.after[left + 1])
    is_quoted = (context.pos[spans.first - 1] == Pos.QUOTE) & (
        context.pos[spans.after] == Pos.UNQUOTE
    )
    if not is_quoted.any():
        return
    is_quoted &= (spans.after - spans.first <= _MOST_WORDS) & (
        spans.how_many(context.pos == Pos.LISTED) == 0
    )
    # 「駅の近く」 and 「日本の文化」 are answers or labels, and their halves say more.
    is_quoted &= ~context.is_among("aspect", spans.after - 1) & ~context.is_a(
        _NO_HEAD | any_of(Pos.VERBAL_NOUN), spans.after - 1
    )
    keys = tokens.keys_in_document(spans)
    spans = spans.where(occurrences(keys, keys[is_quoted]) > 0)
    context.add_spanning(spans)


def _one_word_apart(terms: Spans) -> Ints:
    """The terms that have just one token between them and the next."""
    return np.nonzero(terms.first[1:] == terms.after[:-1] + 1)[0]
