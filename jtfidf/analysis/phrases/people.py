"""People whom the model of names misses, and parting every person from a role."""

import numpy as np

from jtfidf.analysis.names.kinds import Kind
from jtfidf.analysis.phrases.context import Context
from jtfidf.analysis.phrases.named import other_uses
from jtfidf.analysis.words.known import Fact, facts_of
from jtfidf.analysis.words.pos import (
    COMMON_NOUNS,
    COMPOUNDING,
    PEOPLE,
    SUFFIXES,
    Pos,
    Script,
    any_of,
)
from jtfidf.analysis.words.tokens import Spans
from jtfidf.core.arrays import Bools, Ints, Keys, distinct, occurrences, run_bounds, sizes_of
from jtfidf.core.keys import in_document, string_keys

_BEFORE_A_ROLE = any_of(Pos.NUMERAL, Pos.DIGITS, Pos.PREFIX, Pos.ADVERBIAL_SUFFIX)
_REIGN_NAMES = PEOPLE | any_of(Pos.NAME)
_LONGEST_ROLE = 6
"""In tokens: 経済 + 再生 + 担当 + 相."""
_LONGEST_NOTE = 8
"""In tokens, of the bracket between a name and its role: (Donald Trump)."""
_MOST_DOTS = 3
_DOT = any_of(Pos.DOT)


def _add_people(context: Context, spans: Spans) -> None:
    """In order and apart. They replace the names that they overlap."""
    if len(spans.first):
        context.names = context.names.overlaid(spans, Kind.PERSON)
        context.names.kind[context.names.at(spans)] = Kind.PERSON


def _roles_at(context: Context, places: Ints) -> tuple[Bools, Ints]:
    """Whether the nouns that go on at these places end as a role does, and where they end."""
    breaks = (~context.joins()).nonzero()[0]
    end = breaks[breaks.searchsorted(places)]
    has_role = context.is_among("role", places) | context.is_among("role", end - 1) & (end > places)
    return has_role | context.is_among("honorific", end), end


def _is_titled(context: Context, after: Ints) -> Bools:
    """内野手, (27) and (Donald Trump)大統領"""
    has_role, end = _roles_at(context, after)
    has_role &= end - after <= _LONGEST_ROLE
    noted = (context.pos[after] == Pos.BRACKET).nonzero()[0]
    if len(noted) and len(closed := context.where(Pos.UNBRACKET)):
        opened = after[noted]
        beyond = closed.take(closed.searchsorted(opened), mode="clip") + 1
        is_age = (context.pos[opened + 1] == Pos.DIGITS) & (context.size(opened + 1) == 2)
        is_short = (opened < beyond) & (beyond - opened <= _LONGEST_NOTE)
        has_role[noted] = is_age & (beyond == opened + 3) | is_short & (
            context.is_among("honorific", beyond)
            | _roles_at(context, np.minimum(beyond + 1, len(context.pos) - 1))[0]
            & context.inside[beyond]
            | context.is_among("role", beyond)
        )
    return has_role


def _is_free(context: Context, spans: Spans) -> Bools:
    """No name reaches beyond them."""
    named = context.names.spans
    first, after = np.append(named.first, len(context.pos)), np.append(0, named.after)
    is_free: Bools = first[named.after.searchsorted(spans.first, side="right")] >= spans.first
    is_free &= after[named.first.searchsorted(spans.after)] <= spans.after
    return is_free


def find_full_names(context: Context) -> None:
    """井端 + 弘和 + 内野 + 手, 山本 + まい + (27)"""
    first = context.where(Pos.SURNAME)
    facts = context.tokens.words.facts[context.tokens.word[first + 1]]
    is_given = (context.pos[first + 1] == Pos.GIVEN_NAME) | (facts & Fact.GIVEN_NAME > 0) & (
        context.script[first + 1] == Script.HIRAGANA
    ) & (context.size(first + 1) > 1) & ~context.is_among("honorific", first + 1)
    first = first[is_given & (context.script[first] == Script.KANJI)]
    spans = Spans(first, first + 2)
    if len((spans := spans.where(context.names.at(spans) < 0)).first):
        _add_people(
            context, spans.where(_is_titled(context, spans.after) & _is_free(context, spans))
        )


def find_read_names(context: Context) -> None:
    """文 + 喜 + 相 + (ムン・ヒサン)議長: three kanji, and their reading as a foreign name."""
    opened = context.where(Pos.BRACKET)
    opened = opened[
        (context.script[opened - 1] == Script.KANJI)
        & (context.script[opened + 1] == Script.KATAKANA)
    ]
    if not len(opened):
        return
    tokens = context.tokens
    first = tokens.start.searchsorted(tokens.start[opened] - 3)
    spans = Spans(first, opened).where(tokens.start[first] == tokens.start[opened] - 3)
    spans = spans.where(spans.how_many(context.script != Script.KANJI) == 0)
    has_dot = context.is_a(_DOT, spans.after + 2) | context.is_a(_DOT, spans.after + 3)
    _add_people(context, spans.where(has_dot & _is_titled(context, spans.after)))


def _dotted(context: Context) -> tuple[Spans, Ints, Keys, Keys]:
    """Katakana joined by dots: each stretch, its dots, and the keys of its first and last part.

    MeCab leaves the dot inside a word that it does not know, so this goes by characters.
    """
    tokens, codes = context.tokens, context.tokens.normal.codes
    places = ((codes == ord("・")) | (codes == ord("="))).nonzero()[0]
    dots, left, right = (tokens.end.searchsorted(places + step, "right") for step in (0, -1, 1))
    is_part = context.script == Script.KATAKANA
    # コーチ=ニコライ・モロゾフ
    is_kept = is_part[left] & is_part[right] & ~context.is_among("role", left)
    is_kept &= ~context.is_among("descriptor", left) & (context.gap[dots] == 0)
    places, dots, left = places[is_kept], dots[is_kept], left[is_kept]
    is_part &= context.gap == 0
    is_part[dots] = is_part[left] = True
    others = np.append(-1, (~is_part).nonzero()[0])
    chain = others.searchsorted(dots)
    bounds = run_bounds(chain)
    chain, first, last = chain[bounds[:-1]], bounds[:-1], bounds[1:] - 1
    spans = Spans(others[chain - 1] + 1, others[chain])
    spans.first[:] += context.is_among("descriptor", spans.first)
    spans.after[:] -= context.is_among("role", spans.after - 1) & (spans.after - dots[last] > 2)
    text, starts, ends = tokens.normal.text, tokens.start[spans.first], tokens.end[spans.after - 1]
    heads, tails = (
        string_keys([text[start:end] for start, end in zip(*sides, strict=True)])
        for sides in ((starts, places[first]), (places[last] + 1, ends))
    )
    return spans, sizes_of(bounds), heads, tails


def find_foreign_names(context: Context) -> None:
    """ヤン・ヒョンソク + 代表, 小説家 + レザ・ホラミ, ドナルド・トランプ beside トランプ氏"""
    tokens, names = context.tokens, context.names
    spans, dots, *parts = _dotted(context)
    if not len(dots):
        return
    known = tokens.keys_in_document(names.spans.where(names.kind == Kind.PERSON))
    keys = in_document(np.stack(parts), tokens.document[spans.first])
    is_known_part = occurrences(keys, known).any(axis=0)
    is_unnamed = names.at(spans) < 0
    is_person = _is_titled(context, spans.after) & (
        is_unnamed | context.is_among("sure title", spans.after)
    )
    is_person |= is_unnamed & context.is_among("calling", spans.first - 1)
    # アップル・コンピュータ社長, イタリア・ミラノ市長, モロゾフ・ジャパン
    facts = tokens.words.facts.take(tokens.word)
    is_no_one = COMMON_NOUNS.take(context.pos) & (facts & (Fact.PERSON | Fact.SURNAME) == 0)
    is_no_one &= tokens.words.size.take(tokens.word) > 3
    is_no_one |= (facts & Fact.COUNTRY > 0) | (context.pos == Pos.LISTED)
    whole = facts_of(tokens.folded_keys.of(*spans))
    is_person = (is_person | is_known_part) & (spans.how_many(is_no_one) == 0)
    is_person &= (whole & (Fact.PERSON | Fact.PROPER | Fact.PLACE | Fact.COMMON) == 0) | (
        whole & Fact.PERSON > 0
    )
    is_person &= (dots <= _MOST_DOTS) & (
        _is_free(context, spans) | (context.pos[spans.first - 1] == Pos.DOT)
    )
    _add_people(context, spans.where(is_person))


def find_surnames(context: Context) -> None:
    """北口 + 選手 is a person beside 北口榛花, and トランプ beside ドナルド・トランプ."""
    names, (first, after) = context.names, context.names.spans
    people = names.spans.where((names.kind == Kind.PERSON) & (after - first > 1))
    if not len(people.first):
        return
    inside = people.tokens()
    dots = inside[context.pos[inside] == Pos.DOT]
    owner = people.first.searchsorted(dots, side="right") - 1
    surnames = people.first[context.script[people.first] == Script.KANJI]
    parts = Spans.joined(
        Spans(surnames, surnames + 1),
        Spans(people.first[owner], dots),
        Spans(dots + 1, people.after[owner]),
    )
    found, _ = other_uses(context, parts.where(parts.first < parts.after), or_equal=True)
    (first, after), joined = found, context.joins()
    # 藤井 + 七 + 冠, 石破 + 前 + 首相
    title = after + context.is_a(_BEFORE_A_ROLE, after)
    is_titled = context.is_among("role", title) | context.is_among("honorific", after)
    is_foreign = (
        (context.script[first] == Script.KATAKANA) & ~joined[after] & (context.size(first) > 1)
    )
    is_foreign &= facts_of(context.tokens.folded_keys.of(*found)) & Fact.COUNTRY == 0
    _add_people(context, found.where((is_titled | is_foreign) & ~joined[first]))


def find_titled_people(context: Context) -> None:
    """トランプ + 氏, バイデン + 前 + 米 + 大統領, but not フランス + 大統領"""
    tokens, joined = context.tokens, context.joins()
    first = np.append(context.where_among("role"), context.where_among("honorific")) - 1
    first = first[context.size(first + 1) + context.is_among("honorific", first + 1) > 1]
    for _ in range(2):
        first -= (context.size(first) == 1) & (
            context.is_among("descriptor", first) | context.is_a(_BEFORE_A_ROLE, first)
        )
    first = distinct(
        first[(first >= 0) & (context.script[first] == Script.KATAKANA) & ~joined[first]]
    )
    facts = tokens.words.facts[tokens.word[first]]
    is_person = (facts & (Fact.PERSON | Fact.SURNAME) > 0) & (facts & Fact.COUNTRY == 0)
    # バグダディ + 容疑者: no dictionary has the word.
    is_person |= (facts & Fact.ENTRY == 0) & context.is_among("sure title", first + 1)
    # サッカー + 選手 is no one, whoever has that name. 氏 and the highest offices leave no doubt.
    is_sure = (
        context.is_a(PEOPLE, first)
        | context.is_among("sure title", first + 1)
        | context.is_among("descriptor", first + 1)
    )
    is_named = np.zeros(len(joined), bool)
    is_named[context.names.spans.tokens()] = True
    first = first[is_person & is_sure & ~is_named[first]]
    _add_people(context, Spans(first, first + 1))


def find_monarchs(context: Context) -> None:
    """明治 + 天皇: whatever proper noun stands before a royal title names the person."""
    if not len(titles := context.where_among("royal title")):
        return
    first = titles[(context.size(titles) > 1) & context.is_a(_REIGN_NAMES, titles - 1)] - 1
    # イギリス + 国王 is an office, and 現 + エリザベス + 女王 is left to the model.
    first = first[~context.joins()[first] & context.joins()[first + 1] & (context.size(first) > 1)]
    found = Spans(first, first + 2)
    found = found.where(~context.joins()[found.after] | context.is_among("role", found.after))
    _add_people(context, found)


def find_honoured_names(context: Context) -> None:
    """愛子 + さま and サザエ + さん are known by nothing shorter, unlike 田中 + さま."""
    if not len(titles := context.where(Pos.HONORIFIC)):
        return
    spans = Spans(titles - 1, titles + 1).where(~context.joins()[titles - 1])
    is_royal = (context.pos[spans.first] == Pos.GIVEN_NAME) & context.is_among(
        "royal honorific", spans.first + 1
    )
    facts = facts_of(context.tokens.folded_keys.of(*spans))
    is_known = facts & (Fact.PROPER | Fact.PERSON) > 0
    is_known &= context.script[spans.first] == Script.KATAKANA
    _add_people(context, spans.where((is_royal | is_known) & _is_free(context, spans)))


def part_people_from_roles(context: Context) -> None:
    """俳優 | 石破茂 | 首相, but ベイズ推定 and ナイーブベイズ are terms."""
    names, joined = context.names, context.joins()
    people = names.spans.where(names.kind == Kind.PERSON)
    first, after = people
    if not len(first):
        return
    has_role, run_end = _roles_at(context, after)
    is_compounded = _is_known_with_next(context, people)
    is_full = (after - first > 1) & ~is_compounded
    goes_on = joined[first] & (context.script[first - 1] == context.script[first])
    is_bare = (run_end == after) & ~(goes_on & (context.script[first] != Script.KANJI))
    is_parted = is_full | has_role | is_bare
    # エリザベス + 女王, 聖武 + 天皇: one name and a royal title are how the person is known.
    is_royal = context.is_among("royal title", after) & (after - first == 1) & joined[after]
    is_royal &= occurrences(after, names.spans.first) == 0
    after += is_royal
    names.spans.after[names.kind == Kind.PERSON] = after
    context.make_terms(people.where(is_parted | is_royal))
    roles = Spans(after, run_end).where(has_role & (run_end - after <= _LONGEST_ROLE))
    context.set_aside(roles.tokens())
    # ベイズ in ベイズ推定 is no mention of the man.
    is_kept = np.ones(len(names.kind), bool)
    is_kept[names.kind == Kind.PERSON] = (
        is_parted | is_royal | context.is_a(SUFFIXES | COMPOUNDING, after) & ~is_compounded
    )
    context.names = names.where(is_kept)


def _is_known_with_next(context: Context, spans: Spans) -> Bools:
    """ノーベル + 賞"""
    matches = context.matches
    reach = np.zeros(len(context.pos), np.int64)
    phrases = matches.spans.where(matches.facts & Fact.PHRASE > 0)
    np.maximum.at(reach, phrases.first, phrases.after)
    return reach[spans.first] > spans.after
