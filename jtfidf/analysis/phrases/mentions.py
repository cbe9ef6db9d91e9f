"""Mentions: every place where a term, or a well-formed phrase inside one, occurs."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis.names.kinds import Kind
from jtfidf.analysis.phrases.runs import CANNOT_END, CANNOT_START, Phrases
from jtfidf.analysis.phrases.stopwords import StopWords
from jtfidf.analysis.words import background
from jtfidf.analysis.words.pos import NUMBERS, PREFIXES, Pos, Script, any_of
from jtfidf.analysis.words.tokens import Tokens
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
from jtfidf.core.keys import slice_keys

MAX_INNER_WORDS = 5

_CANNOT_END_INNER = CANNOT_END | any_of(Pos.VERB_STEM, Pos.VERB, Pos.ADJECTIVE, Pos.NUMERAL)
_HOLDS_NEXT = PREFIXES | NUMBERS | any_of(Pos.VERB, Pos.ADJECTIVE)


class Role:
    TERM, INNER = range(2)
    """Terms never overlap, and only they are columns of a matrix. 半導体 is inner in 半導体工場."""


class Field:
    TEXT, TITLE = range(2)


@dataclass(frozen=True)
class Mentions:
    """In text order. `first` and `after` index `member`: the tokens that are part of a term."""

    member: Ints
    first: Ints
    after: Ints
    key: Keys
    """Its identity: equal for mentions of the same thing."""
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

    @property
    def is_term(self) -> Bools:
        is_term: Bools = self.role == Role.TERM
        return is_term

    def where(self, kept: Bools) -> "Mentions":
        places = kept.nonzero()[0]
        columns = {name: column[places] for name, column in vars(self).items() if name != "member"}
        return replace(self, **columns)


def find_mentions(tokens: Tokens, phrases: Phrases, fields: NDArray[np.uint8]) -> Mentions:
    """`fields` has the field of every token."""
    sizes = phrases.after - phrases.first
    member = ranges(phrases.first, sizes)
    bounds = offsets(sizes)
    word, pos = tokens.word[member], phrases.pos[member]
    keys = tokens.joined_keys(word)

    is_bound = np.zeros(len(member) + 1, bool)
    is_bound[bounds] = True
    may_cut = np.append(~phrases.is_title.repeat(sizes), False) & ~is_bound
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
    may_start |= is_bound
    may_end |= is_bound

    starts = may_start[:-1].nonzero()[0]
    phrase_end = bounds[1:].repeat(sizes)[starts]
    is_long = is_bound[starts] & (phrase_end - starts > MAX_INNER_WORDS)
    reach = np.minimum(phrase_end - starts, MAX_INNER_WORDS) + is_long
    first, after = starts.repeat(reach), ranges(starts + 1, reach)
    after[reach.cumsum()[is_long] - 1] = phrase_end[is_long]
    start, end = tokens.start[member][first], tokens.end[member][after - 1]
    opens, closes = is_bound[first], is_bound[after]
    # 法 in 近傍法: one character inside a phrase is a piece of a word.
    is_kept = may_end[after] & ((end - start > 1) | (opens & closes))
    kept = (is_kept & ~_straddles(tokens.script[member], is_bound, first, after)).nonzero()[0]
    first, after = first[kept], after[kept]
    spelling = slice_keys(tokens.normal.codes, start[kept], end[kept])
    opens, closes = opens[kept], closes[kept]
    is_term, phrase = opens & closes, owners(bounds)[first]
    rules = np.maximum.reduceat(np.append(phrases.rule[member], np.uint8(0)), bounds[:-1])
    return Mentions(
        member=member,
        first=first,
        after=after,
        key=keys.of(first, after),
        spelling=spelling,
        opens=opens,
        closes=closes,
        role=np.where(is_term, Role.TERM, Role.INNER).astype(np.uint8),
        kind=np.where(phrases.is_title[phrase], Kind.NAME, Kind.TERM).astype(np.uint8),
        rule=rules[phrase],
        field=fields[member[first]],
    )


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
    is_shard &= (mentions.after - mentions.first == 1) & (
        tokens.script[mentions.member[mentions.first]] & Script.LOWER > 0
    )
    is_attested = np.empty(len(key), bool)
    is_attested[order] = (run_sums(~is_shard[order], bounds) > 0).repeat(sizes_of(bounds))
    return replace(mentions, key=key).where(is_attested)


def without_stop_words(tokens: Tokens, mentions: Mentions, stopwords: StopWords) -> Mentions:
    word = tokens.word[mentions.member][mentions.first]
    script = tokens.words.script[word]
    is_short = (mentions.after - mentions.first == 1) & (tokens.words.size[word] == 1)
    # x, ア, っ: a lone letter names nothing, unlike 猫. C and R name languages.
    is_letter = is_short & (script & (Script.KANJI | Script.UPPER) == 0)
    is_listed = (mentions.after - mentions.first == 1) & (tokens.words.pos[word] == Pos.LISTED)
    stopped = stopwords.hold(mentions.key, (script == Script.UPPER) & ~is_short)
    stopped |= stopwords.hold(mentions.spelling, np.zeros_like(stopped))
    # Stopping 再生可能エネルギー must not leave 可能エネルギー in its place.
    reach = np.zeros(len(mentions.member), np.int64)
    np.maximum.at(reach, mentions.first[stopped], mentions.after[stopped])
    stopped |= mentions.after <= np.maximum.accumulate(reach)[mentions.first]
    return mentions.where(~stopped & (is_listed | ~is_letter))
