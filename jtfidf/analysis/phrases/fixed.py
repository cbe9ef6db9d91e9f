"""Fixed phrases: those that the table of known phrases has, and those that a text repeats."""

import numpy as np

from jtfidf.analysis.names.kinds import Kind
from jtfidf.analysis.phrases.context import Context
from jtfidf.analysis.phrases.runs import CANNOT_END, CANNOT_START
from jtfidf.analysis.words.known import Fact
from jtfidf.analysis.words.pos import (
    ALONE,
    CASE_PARTICLES,
    COMPOUNDING,
    LISTED,
    NOMINAL,
    NUMBERS,
    PARTICLES,
    SUFFIXES,
    Pos,
    Script,
    any_of,
)
from jtfidf.analysis.words.tokens import Spans
from jtfidf.core.arrays import Bools, Ints, occurrences, run_bounds, run_sums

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
_ENDS_A_STRETCH = (
    _GRAMMAR
    | ALONE
    | any_of(Pos.HONORIFIC, Pos.LINE_END, Pos.ADDRESS, Pos.OTHER, Pos.VERB, Pos.ADJECTIVE)
)
_BEFORE_A_NAME = any_of(Pos.LINE_END, Pos.PERIOD, Pos.COMMA, Pos.QUOTE, Pos.TOPIC)
_OPENS_A_NAME = COMPOUNDING | NUMBERS | any_of(Pos.PREFIX)
_SIGNS_IN_NAMES = [*map(ord, "-*&×☆★")]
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
    # King & Prince
    is_linked |= (tokens.normal.codes[tokens.start[link]] == ord("&")) & (
        context.script[link - 1] & context.script[link + 1] & Script.UPPER > 0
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
    # 東京の田中: a person or a company is a subject by itself, unlike the event 米騒動.
    names = context.names
    subjects = names.where(
        (names.kind != Kind.NAME) | (context.script[names.spans.first] != Script.KANJI)
    )
    is_name = subjects.at(terms.where(left + 1)) >= 0
    is_of = context.pos[terms.after[left]] == Pos.OF
    is_fixed = (uses >= halves.max(axis=0)) & ~(is_name & is_of)
    is_fixed &= ((context.size(spans.first) > 1) | ~is_of) & (
        spans.how_many(context.pos == Pos.LISTED) == 0
    )
    # Chance repeats a phrase too, but seldom one that the text opens with.
    context.add_spanning(spans.where(is_fixed & _opens_its_text(context, spans)))


def join_verb_phrases(context: Context) -> None:
    """知る権利 twice, with no object, in a text that opens with it and has 権利 nowhere else."""
    tokens, terms = context.tokens, context.terms()
    verbs = terms.first - 1
    is_led = (context.pos[verbs] == Pos.VERB) & (context.script[verbs] & Script.KANJI > 0)
    is_led &= context.is_a(_BEFORE_A_NAME, verbs - 1) & (terms.after - verbs <= 3)
    if is_led.sum() < 2:
        return
    nouns, spans = terms.where(is_led), Spans(verbs, terms.after).where(is_led)
    keys = tokens.keys_in_document(spans)
    uses = occurrences(keys, keys)
    is_fixed = (uses > 1) & _opens_its_text(context, spans)
    is_fixed &= ~context.is_a(_NO_HEAD | LISTED, spans.after - 1)
    is_fixed &= uses >= occurrences(tokens.keys_in_document(nouns), tokens.keys_in_document(terms))
    context.make_terms(spans.where(is_fixed & (context.names.at(nouns) < 0)))


def _opens_its_text(context: Context, spans: Spans) -> Bools:
    """Whether one of those that a document spells alike is near its start."""
    tokens = context.tokens
    keys, opening = tokens.keys_in_document(spans), tokens.text_bounds[tokens.document[spans.first]]
    return occurrences(keys, keys[spans.first - opening < _OPENING]) > 0


def join_repeated_stretches(context: Context) -> None:
    """通信・放送機構, 4コマ漫画, IZ*ONE: written so every time, whatever MeCab makes of it."""
    tokens, pos, terms = context.tokens, context.pos, context.terms()
    is_in = ~_ENDS_A_STRETCH.take(pos) | context.is_solid
    is_in[terms.tokens()] = True
    goes_on = np.zeros(len(pos) + 1, bool)
    goes_on[1:-1] = is_in[1:] & is_in[:-1] & (context.gap[1:] == 0) | context.joins()[1:]
    # Only where a term stops short of its stretch.
    cut = terms.where(goes_on[terms.first] | goes_on[terms.after])
    if len(cut.first) < 2:
        return
    breaks = (~goes_on).nonzero()[0]
    stretch = breaks.searchsorted(cut.first, side="right")
    spans = Spans(breaks[stretch - 1], breaks[stretch])
    keys, term_keys = tokens.keys_in_document(spans), tokens.keys_in_document(cut)
    bounds = run_bounds(stretch)
    uses = occurrences(keys, keys[bounds[:-1]])
    # One of its terms at least is found nowhere else.
    is_fixed = (uses > 1) & (spans.after - spans.first <= _MOST_WORDS + 1)
    if not is_fixed.any():
        return
    is_fixed[is_fixed] = uses[is_fixed] >= occurrences(
        term_keys[is_fixed], tokens.keys_in_document(terms)
    )
    kept = (run_sums(is_fixed, bounds) > 0).nonzero()[0]
    spans, uses = spans.where(bounds[kept]), uses[bounds[kept]]
    context.make_terms(spans.where(_could_be_a_name(context, spans, uses)))


def _could_be_a_name(context: Context, spans: Spans, uses: Ints) -> Bools:
    (first, after), pos, tokens = spans, context.pos, context.tokens
    is_name: Bools = context.is_a(_OPENS_A_NAME, first) | (context.script[first] == Script.KATAKANA)
    is_name &= (context.script[first] > 0) & ~context.is_a(CANNOT_END, after - 1)
    is_name &= context.is_a(COMPOUNDING | SUFFIXES, after - 1) | (
        (pos[after - 1] == Pos.DIGITS) & (pos[after - 2] == Pos.SYMBOL)
    )
    # 3人死亡, 5分野 and 懲役4か月 are amounts.
    is_number = NUMBERS.take(pos) & ~context.inside
    is_number[1:] &= pos[:-1] != Pos.SYMBOL
    is_number[first] &= (
        (context.size(first) > 1)
        | context.is_among("counter", first + 1)
        | (after - first < 3)
        | ~context.is_a(COMPOUNDING & ~any_of(Pos.UNIT_NOUN), after - 1)
    )
    codes = tokens.normal.codes.take(tokens.start, mode="clip")
    is_sign = (pos == Pos.SYMBOL) & ~np.isin(codes, _SIGNS_IN_NAMES)
    is_named = np.zeros(len(pos), bool)
    is_named[context.names.spans.where(context.names.kind != Kind.NAME).tokens()] = True
    # 日本・韓国 and 女優・田中花子 are two things, as テレビ・ラジオ is unless a head follows.
    is_name &= spans.how_many(is_number | is_sign | is_named | LISTED.take(pos)) == 0
    dots = spans.how_many((pos == Pos.DOT) & ~context.inside)
    is_name &= (dots == 0) | (dots == 1) & (uses > 2) & (pos[after - 2] != Pos.DOT)
    # A sentence that is said twice makes no name.
    keys = tokens.keys_in_document(spans)
    around = tokens.keys_in_document(Spans(np.maximum(first - 1, 0), after + 1))
    is_name &= occurrences(around, around) < occurrences(keys, keys)
    return is_name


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
