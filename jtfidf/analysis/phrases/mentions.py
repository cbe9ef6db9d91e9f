"""Mentions: every place where a term, or a well-formed phrase inside one, occurs."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis.names.kinds import Kind
from jtfidf.analysis.phrases.applying import Phrases
from jtfidf.analysis.phrases.named import MAX_INNER_WORDS
from jtfidf.analysis.phrases.runs import CANNOT_END, CANNOT_START, MAX_WORDS
from jtfidf.analysis.phrases.stopwords import StopWords
from jtfidf.analysis.words import background
from jtfidf.analysis.words.pos import LISTED, NUMBERS, PREFIXES, Pos, Script, any_of
from jtfidf.analysis.words.tokens import Spans, Tokens
from jtfidf.core.arrays import (
    Bools,
    Ints,
    Keys,
    commonest,
    key_order,
    offsets,
    owners,
    ranges,
    run_bounds,
    run_sums,
    sizes_of,
)
from jtfidf.core.keys import JoinedKeys, slice_keys

_RAREST_KANJI = 650
_CANNOT_END_INNER = CANNOT_END | any_of(Pos.VERB_STEM, Pos.VERB, Pos.ADJECTIVE, Pos.NUMERAL)
_HOLDS_NEXT = PREFIXES | NUMBERS | any_of(Pos.VERB, Pos.ADJECTIVE)


class Role:
    TERM, INNER, SPANNING = range(3)
    """Terms never overlap, and only they are columns of a matrix. 半導体 is inner in 半導体工場,
    and 表現の自由 spans two terms."""


class Field:
    TEXT, TITLE = range(2)


@dataclass(frozen=True)
class Mentions:
    """In text order. `first` and `after` index `member`: the tokens that are part of any."""

    member: Ints
    first: Ints
    after: Ints
    key: Keys
    """Its identity: equal for mentions of the same thing."""
    form: Keys
    """The key of its own words, which differs from `key` for an alias."""
    spelling: Keys
    """Equal for mentions that are written alike."""
    opens: Bools
    """It starts where its term starts."""
    closes: Bools
    role: NDArray[np.uint8]
    kind: NDArray[np.uint8]
    rule: NDArray[np.uint8]
    """The last rule that shaped its term, from 1. 0 is none."""
    field: NDArray[np.uint8]
    is_aside: Bools
    """It does not count toward a keyword: it is in furniture, say, or part of a fixed phrase."""
    merged_by: NDArray[np.uint8]
    """For an alias, why it is one."""

    @property
    def is_term(self) -> Bools:
        is_term: Bools = self.role == Role.TERM
        return is_term

    def shown(self, order: Ints, bounds: Ints) -> Ints:
        """For each run of `order`, the place of a mention with its key's commonest spelling."""
        is_own = (self.form == self.key)[order]
        if is_own.all():
            return commonest(self.spelling[order], bounds)
        own = is_own.nonzero()[0]
        shown: Ints = own[commonest(self.spelling[order[own]], own.searchsorted(bounds))]
        return shown

    def where(self, kept: Bools) -> "Mentions":
        places = kept.nonzero()[0]
        columns = {name: column[places] for name, column in vars(self).items() if name != "member"}
        return replace(self, **columns)


def find_mentions(tokens: Tokens, phrases: Phrases, fields: NDArray[np.uint8]) -> Mentions:
    """`fields` has the field of every token."""
    is_member = np.zeros(len(tokens.word), bool)
    is_member[phrases.terms.tokens()] = is_member[phrases.spanning.tokens()] = True
    member, place = is_member.nonzero()[0], offsets(is_member)
    terms, spanning = (
        Spans(place[each.first], place[each.after]) for each in (phrases.terms, phrases.spanning)
    )
    keys = tokens.joined_keys(tokens.word[member])
    first, after, opens, closes = _terms_and_inner(tokens, phrases, member, terms, keys)
    role = np.where(opens & closes, Role.TERM, Role.INNER).astype(np.uint8)
    if len(spanning.first):
        first, after, opens, closes, role = _with_spanning(
            spanning, first, after, opens, closes, role
        )
    spans = Spans(member[first], member[after - 1] + 1)
    kind = np.append(phrases.names.kind, np.uint8(Kind.TERM))[phrases.names.at(spans)]
    key = keys.of(first, after)
    is_covered = np.zeros(len(tokens.word), bool)
    is_covered[phrases.spanning.tokens()] = True
    return Mentions(
        member=member,
        first=first,
        after=after,
        key=key,
        form=key,
        spelling=slice_keys(
            tokens.normal.codes, tokens.start[spans.first], tokens.end[spans.after - 1]
        ),
        opens=opens,
        closes=closes,
        role=role,
        kind=kind,
        rule=np.maximum(
            phrases.rule[np.minimum(spans.first + 1, spans.after - 1)],
            np.maximum(phrases.rule[spans.first], phrases.rule[spans.after - 1]),
        ),
        field=fields[spans.first],
        is_aside=phrases.is_aside[spans.first] | is_covered[spans.first] & (role != Role.SPANNING),
        merged_by=np.zeros(len(first), np.uint8),
    )


def _with_spanning(spanning: Spans, *columns: Any) -> list[Any]:
    """Each goes before the mentions that start where it does."""
    _, distinct = np.unique(spanning.first, return_index=True)
    places = columns[0].searchsorted(spanning.first[distinct])
    values: tuple[Any, ...] = (*spanning.where(distinct), True, True, Role.SPANNING)
    return [np.insert(column, places, value) for column, value in zip(columns, values, strict=True)]


def _terms_and_inner(
    tokens: Tokens, phrases: Phrases, member: Ints, terms: Spans, keys: JoinedKeys
) -> tuple[Ints, Ints, Bools, Bools]:
    """Their `first`, `after`, `opens` and `closes`."""
    pos, names = phrases.pos[member], phrases.names
    is_bound = np.zeros(len(member) + 1, bool)
    is_bound[terms.first] = is_bound[terms.after] = True
    term_end = np.zeros(len(member), np.int64)
    term_end[terms.tokens()] = terms.after.repeat(terms.after - terms.first)
    is_endless = np.zeros(len(member), bool)
    is_endless[terms.where(terms.after - terms.first >= MAX_WORDS).tokens()] = True
    # A phrase may hold a name, or lie inside a place or a product, but never holds half of one.
    of_name = np.full(len(tokens.word), -1)
    of_name[names.spans.tokens()] = np.arange(len(names.kind)).repeat(
        names.spans.after - names.spans.first
    )
    of_name = of_name[member]
    in_name, at_name = np.zeros((2, len(member) + 1), bool)
    in_name[1:-1] = (of_name[1:] == of_name[:-1]) & (of_name[1:] >= 0)
    at_name[1:-1] = of_name[1:] != of_name[:-1]
    is_indivisible = np.append(names.kind == Kind.ORGANIZATION, False)[of_name] & in_name[:-1]
    # But GitHub is a subject in GitHub Actions too.
    is_indivisible &= tokens.start[member] == tokens.end[member - 1]

    may_cut = np.append(~(phrases.is_solid[member] | is_indivisible), False) & ~is_bound
    # 𠮷|野家: a kanji that general Japanese never uses alone is a piece of a word.
    word = tokens.word[member]
    is_piece = (
        (tokens.words.size[word] == 1)
        & (tokens.words.rarity[word] > _RAREST_KANJI)
        & (tokens.script[member] == Script.KANJI)
    )
    # A run that was cut for its length is a list or noise, with five phrases for each word.
    is_piece |= is_endless
    at_name &= may_cut
    may_cut[:-1] &= ~is_piece
    may_cut[1:] &= ~is_piece
    # 冷蔵|庫, 半導|体: what general Japanese counts as one word is not split.
    inner = may_cut.nonzero()[0]
    may_cut[inner] = background.rarity(keys.of(inner - 1, inner + 1)) == background.UNLISTED
    may_start, may_end = may_cut.copy(), may_cut
    # 非|同期処理 sheds no prefix, and 温暖|化対策 starts with no suffix.
    may_start[:-1] &= ~CANNOT_START.take(pos) & (pos != Pos.DIGITS)
    may_start[1:] &= ~_HOLDS_NEXT.take(pos)
    # 地球温暖|化, 働き|方, 2024|年問題
    may_end[1:] &= ~_CANNOT_END_INNER.take(pos)
    may_end[1:-1] &= (pos[:-1] != Pos.DIGITS) | (pos[1:] == Pos.LATIN)
    # 鹿児島空港|前, 民主党|員: a name is a candidate wherever it stands.
    may_start |= is_bound | at_name & np.append(of_name >= 0, False)
    may_end |= is_bound | at_name & np.append(False, of_name >= 0)

    starts = (may_start[:-1] & (term_end > 0)).nonzero()[0]
    phrase_end = term_end[starts]
    is_long = is_bound[starts] & (phrase_end - starts > MAX_INNER_WORDS)
    reach = np.minimum(phrase_end - starts, MAX_INNER_WORDS) + is_long
    first, after = starts.repeat(reach), ranges(starts + 1, reach)
    after[reach.cumsum()[is_long] - 1] = phrase_end[is_long]
    size = tokens.end[member][after - 1] - tokens.start[member][first]
    opens, closes = is_bound[first], is_bound[after]
    # 法 in 近傍法: one character inside a phrase is a piece of a word.
    is_kept = may_end[after] & ((size > 1) | (opens & closes))
    is_kept &= (
        ~(in_name[first] | in_name[after])
        | (of_name[first] == of_name[after - 1])
        | (opens & closes)
    )
    is_kept &= ~_straddles(tokens.script[member], is_bound | at_name, first, after)
    kept = is_kept.nonzero()[0]
    return first[kept], after[kept], opens[kept], closes[kept]


def _straddles(script: NDArray[np.uint8], is_bound: Bools, first: Ints, after: Ints) -> Bools:
    """Half a foreign name and more: フォン選択 in スマートフォン選択, 5G研究 in Beyond 5G研究."""
    family = np.where(script & Script.LATIN > 0, Script.LATIN, script)
    is_foreign = (family == Script.LATIN) | (family == Script.KATAKANA)
    goes_on = ~is_bound
    goes_on[1:-1] &= (family[1:] == family[:-1]) & is_foreign[1:]
    run = (~goes_on).cumsum()
    result: Bools = (goes_on[first] | goes_on[after]) & (run[first] != run[after - 1])
    return result


def settled_by_spelling(tokens: Tokens, mentions: Mentions) -> Mentions:
    """What a text shows about each of its spellings as a whole."""
    text = owners(mentions.member.searchsorted(tokens.text_bounds))[mentions.first]
    order = key_order(mentions.spelling)
    bounds = run_bounds(mentions.spelling[order], text[order])
    # 言い換え処理 is one term, whether 言い換え was taken for a noun here or for a verb.
    keys, key = mentions.key[order], np.empty_like(mentions.key)
    key[order] = keys[commonest(keys, bounds)].repeat(sizes_of(bounds))
    # Watch is no candidate in a text that has it only in Sports Watch.
    is_spaced = np.append(tokens.start[mentions.member] > tokens.end[mentions.member - 1], False)
    is_shard = (is_spaced[mentions.first] & ~mentions.opens) | (
        is_spaced[mentions.after] & ~mentions.closes
    )
    is_shard &= mentions.kind == Kind.TERM
    is_shard &= (mentions.after - mentions.first == 1) & (
        tokens.script[mentions.member[mentions.first]] & Script.LOWER > 0
    )
    is_attested = np.empty(len(key), bool)
    is_attested[order] = (run_sums(~is_shard[order], bounds) > 0).repeat(sizes_of(bounds))
    return replace(mentions, key=key, form=key).where(is_attested)


def without_stop_words(tokens: Tokens, mentions: Mentions, stopwords: StopWords) -> Mentions:
    word = tokens.word[mentions.member][mentions.first]
    script = tokens.words.script[word]
    is_short = (mentions.after - mentions.first == 1) & (tokens.words.size[word] == 1)
    # x, ア, っ: a lone letter names nothing, unlike 猫. C and R name languages.
    is_letter = is_short & (script & (Script.KANJI | Script.UPPER) == 0)
    is_listed = (mentions.after - mentions.first == 1) & LISTED.take(tokens.words.pos[word])
    stopped = stopwords.hold(mentions.key, (script == Script.UPPER) & ~is_short)
    stopped |= stopwords.hold(mentions.spelling, np.zeros_like(stopped))
    # Stopping 再生可能エネルギー must not leave 可能エネルギー in its place.
    reach = np.zeros(len(mentions.member), np.int64)
    np.maximum.at(reach, mentions.first[stopped], mentions.after[stopped])
    stopped |= mentions.after <= np.maximum.accumulate(reach)[mentions.first]
    return mentions.where(~stopped & (is_listed | ~is_letter))
