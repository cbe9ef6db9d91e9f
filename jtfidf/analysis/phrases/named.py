"""Names among the phrases: finding them, and parting them from their roles and descriptors."""

import numpy as np

from jtfidf.analysis.names.kinds import Kind
from jtfidf.analysis.names.model import Names, find_names
from jtfidf.analysis.phrases.context import Context
from jtfidf.analysis.phrases.runs import CANNOT_END, CANNOT_START, MAX_WORDS, is_between_latin
from jtfidf.analysis.words.known import Fact, facts_of
from jtfidf.analysis.words.pos import (
    COMMON_NOUNS,
    NOMINAL,
    PARTICLES,
    PEOPLE,
    Pos,
    Script,
    any_of,
)
from jtfidf.analysis.words.tokens import Spans
from jtfidf.core.arrays import Bools, Ints, occurrences, ranges

MAX_INNER_WORDS = 5

_USERS_OWN = any_of(Pos.LISTED, Pos.LISTED_ALONE)
_NEVER_IN_A_NAME = any_of(
    Pos.ADDRESS, Pos.COMMA, Pos.LINE_END, Pos.QUOTE, Pos.UNQUOTE, Pos.BRACKET, Pos.UNBRACKET
)
_GRAMMAR = PARTICLES | any_of(Pos.VERB, Pos.DO, Pos.COPULA, Pos.OTHER, Pos.ADJECTIVE)
_GLANCE_BITS = 15
_MOST_TRIES = 50


def find_names_by_model(context: Context) -> None:
    names = find_names(context.tokens, context.matches)
    spans, pos = names.spans, context.pos
    # 米 + エヌビディア: the model may take the country for part of the name.
    has_country = context.is_among("descriptor", spans.first) & (context.size(spans.first) == 1)
    has_country &= context.script[spans.first + 1] & ~np.uint8(Script.KANJI | Script.HIRAGANA) > 0
    spans.first[has_country & (spans.after - spans.first > 1)] += 1
    _drop_regions(context, names)
    _part_chiefs(context, names)
    # 情報通信戦略 + 12: the number of a footnote.
    last = spans.after - 1
    has_note = (pos[last] == Pos.DIGITS) & (context.gap[last] > 0) & (context.size(last) <= 2)
    spans.after[has_note & (context.script[last - 1] == Script.KANJI) & (spans.first < last)] -= 1
    is_no_body = context.is_among("no organization", spans.after - 1) & ~_is_company(context, spans)
    names.kind[is_no_body & (names.kind == Kind.ORGANIZATION)] = Kind.NAME
    # プーチン + 露 + 大統領
    last = spans.after - 1
    has_country = context.is_among("country", last) & context.is_among("role", spans.after)
    has_country &= (spans.first < last) & (context.script[last - 1] == Script.KATAKANA)
    spans.after[has_country] -= 1
    # A listed term is never part of a longer name.
    is_kept = (spans.after - spans.first == 1) | (spans.how_many(_USERS_OWN.take(pos)) == 0)
    is_kept &= (context.script[spans.first] > 0) & (pos[spans.after - 1] != Pos.DOT)
    # 備蓄 + 米 is rice.
    is_tail = context.is_a(COMMON_NOUNS, spans.first - 1) & ~context.joins()[spans.after]
    is_kept &= ~(is_tail & context.is_among("country", spans.first) & (spans.first == last))
    is_kept &= spans.how_many(_NEVER_IN_A_NAME.take(pos)) == 0
    # 「車道に出ないで」 and 「メールやLINE」 are quotations, unless they are known.
    is_quoted = (pos[spans.first - 1] == Pos.QUOTE) & (pos[spans.after] == Pos.UNQUOTE)
    is_known = facts_of(context.tokens.folded_keys.of(*spans)) & Fact.ENTRY > 0
    is_speech = (spans.how_many(_GRAMMAR.take(pos)) > 0) & (names.kind == Kind.NAME)
    # Python and Rust, UI フロントエンド: only a Latin name or a person's has a space.
    spaces = (context.gap > 0).nonzero()[0]
    is_latin = is_between_latin(context.script, spaces)
    is_break = np.zeros(len(pos), bool)
    is_break[spaces] = ~is_latin | ~context.inside[spaces] & (
        context.script[spaces] == Script.LOWER
    )
    breaks = spans.how_many(is_break) - is_break[spans.first]
    is_person = (
        (names.kind == Kind.PERSON)
        & context.is_a(PEOPLE, spans.after - 1)
        & (context.script[spans.first] == Script.KANJI)
    )
    is_kept &= (breaks <= is_person) | is_quoted | is_known
    context.names = names.where(is_kept & (is_known | ~(is_speech & is_quoted)))
    _add_laws(context)


def _add_laws(context: Context) -> None:
    """独占 + 禁止 + 法, 取引 + 適正 + 化 + 法"""
    if not len(aims := context.where_among("aim of a law")):
        return
    codes, start, terms = context.tokens.normal.codes, context.tokens.start, context.terms()
    last = aims + 1 + (codes[start[aims + 1]] == ord("化"))
    last = last[(codes[start[last]] == ord("法")) & (context.size(last) == 1)]
    last = last[occurrences(last + 1, context.names.spans.after) == 0]
    laws = terms.where((occurrences(terms.after, last + 1) > 0) & (terms.after - terms.first > 2))
    context.names = context.names.overlaid(laws, Kind.NAME)


def _tell_bodies_from_people(context: Context) -> None:
    """コンビニ大手クシュタール is a company all through its document, unlike 大手 + 山田 + 社長."""
    names, (first, after) = context.names, context.names.spans
    is_body = (names.kind == Kind.PERSON) & context.is_among("body", first - 1)
    is_body &= context.pos[first] != Pos.SURNAME
    is_body &= ~(context.is_among("role", after) | context.is_among("honorific", after))
    if is_body.any():
        keys = context.tokens.keys_in_document(names.spans)
        names.kind[occurrences(keys, keys[is_body]) > 0] = Kind.ORGANIZATION


def _part_chiefs(context: Context, names: Names) -> None:
    """グロッシ + 事務 + 局 + 長: a word that no dictionary has is the chief, and not the office."""
    tokens, (first, after) = context.tokens, names.spans
    is_chief = tokens.normal.codes[tokens.end[after - 1]] == ord("長")
    if not len(chiefs := (is_chief & (context.script[first] == Script.KATAKANA)).nonzero()[0]):
        return
    others = (context.script != Script.KATAKANA).nonzero()[0]
    cut = others[others.searchsorted(first[chiefs])]
    is_person = (cut < after[chiefs]) & (context.script[cut] == Script.KANJI)
    is_person &= facts_of(tokens.folded_keys.of(first[chiefs], cut)) & Fact.ENTRY == 0
    names.kind[chiefs[is_person]], after[chiefs[is_person]] = Kind.PERSON, cut[is_person]


def _drop_regions(context: Context, names: Names) -> None:
    """英 + 南東 + 部 + エセックス: the place is what follows the part of a country."""
    places, (first, after) = context.where_among("part of a country") + 1, names.spans
    places = places[context.pos[places] == Pos.PLACE]
    if len(places) and len(first):
        name = first.searchsorted(places - 1) - 1
        is_cut = (name >= 0) & (places < after[name]) & (names.kind[name] == Kind.PLACE)
        first[name[is_cut]] = places[is_cut]
    context.cut_before(places)


def _is_company(context: Context, spans: Spans) -> Bools:
    """株式会社 + 大和システム, 出光 + 産業"""
    return context.is_among("company", spans.first) | context.is_a(
        PEOPLE | any_of(Pos.NAME), spans.first
    )


def repeat_names(context: Context) -> None:
    """A name of several words is one all through its document: 『鬼滅の刃』, then 鬼滅の刃."""
    long = context.names.where(context.names.spans.after - context.names.spans.first > 1)
    if len(long.kind):
        found, which = other_uses(context, long.spans, or_equal=False)
        context.names = context.names.overlaid(found, long.kind[which])


def other_uses(context: Context, spans: Spans, *, or_equal: bool) -> tuple[Spans, Ints]:
    """Where their documents spell these spans, in order and apart, and which span that is.

    Only in place of shorter names, or equal ones: 東京大学 stays inside 東京大学出版会.
    """
    tokens = context.tokens
    keys, distinct = np.unique(tokens.keys_in_document(spans), return_index=True)
    first, after = spans.where(distinct)
    # The first bits of a key rule out nearly all tokens at a glance.
    glance = (tokens.words.folded.take(tokens.word) >> np.uint64(64 - _GLANCE_BITS)).view(np.int64)
    is_opening = np.zeros(1 << _GLANCE_BITS, bool)
    is_opening[glance[first]] = True
    places = is_opening.take(glance).nonzero()[0]
    openings, tried = (tokens.keys_in_document(Spans(at, at + 1)) for at in (first, places))
    order = openings.argsort(kind="stable")
    begin = openings[order].searchsorted(tried)
    # A text of thousands of names that start alike must not try them all everywhere.
    tries = np.minimum(openings[order].searchsorted(tried, side="right") - begin, _MOST_TRIES)
    which, places = order[ranges(begin, tries)], places.repeat(tries)
    found = Spans(places, np.minimum(places + (after - first)[which], len(tokens.word) - 1))
    covering, named = np.zeros(len(tokens.word), np.int64), context.names.spans
    covering[named.tokens()] = (named.after - named.first).repeat(named.after - named.first)
    longest = np.maximum(covering[found.first], covering[found.after - 1])
    is_same = (tokens.keys_in_document(found) == keys[which]) & (
        longest < found.after - found.first + or_equal
    )
    found, which = found.where(is_same), which[is_same]
    is_apart = found.best_apart(found.after - found.first, len(tokens.word))
    return found.where(is_apart), distinct[which[is_apart]]


def keep_names_whole(context: Context) -> None:
    """日本維新の会: a name that the rules so far have cut becomes a term."""
    _tell_bodies_from_people(context)
    spans, joined = context.names.spans, context.joins()
    size = spans.after - spans.first
    is_run = (spans.how_many(joined) - joined[spans.first] == size - 1) & context.inside[
        spans.first
    ]
    is_run &= ~context.is_a(CANNOT_START, spans.first) & ~context.is_a(CANNOT_END, spans.after - 1)
    is_run &= (size <= MAX_INNER_WORDS) | ~(joined[spans.first] | joined[spans.after])
    # 天正 + 10年, 今日: one word that a rule has left out stays out.
    is_refused = (size == 1) & ~context.inside[spans.first] & (context.rule[spans.first] > 0)
    context.names = context.names.where(~is_refused)
    context.make_terms(spans.where(~(is_run & (size <= MAX_WORDS)) & ~is_refused))


def part_names_from_descriptors(context: Context) -> None:
    """半導体大手 | TSMC, 米 | テキサス州, but 日本銀行 and 生成AI stay."""
    names = context.names
    first: Ints = names.spans.first
    is_described = context.is_among("descriptor", first - 1) & (
        (names.kind != Kind.PLACE) | (context.script[first] == Script.KATAKANA)
    )
    is_company = (names.kind == Kind.ORGANIZATION) & context.is_a(NOMINAL, first - 1)
    is_company &= context.script[first - 1] != context.script[first]
    context.cut_before(first[(is_described | is_company) & context.joins()[first]])
