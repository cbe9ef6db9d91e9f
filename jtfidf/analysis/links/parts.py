"""A name and a part of it that stands for it: 石破茂 and 石破."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from jtfidf.analysis.links.linker import Link, Linker, Why
from jtfidf.analysis.names.kinds import Kind
from jtfidf.analysis.words.known import Fact
from jtfidf.analysis.words.lists import bit_of
from jtfidf.analysis.words.pos import COMMON_NOUNS, Pos, Script, any_of
from jtfidf.analysis.words.tokens import Spans
from jtfidf.core.arrays import Ints, Keys, locate, ranges
from jtfidf.core.keys import in_document, string_keys
from jtfidf.core.regex import regex

_DOTS = regex("[・=]")
_FOUR_KANJI = regex("[一-鿿々]{4}")
_LEGAL_FORMS = np.sort(string_keys(["株式", "有限", "合同"]))
_AFTER_AN_ACTOR = any_of(Pos.TOPIC, Pos.SUBJECT, Pos.OBJECT, Pos.COMMA)


def parts_of_names(linker: Linker) -> Iterator[Link]:
    """石破 and 漱石, トランプ, トヨタ of トヨタ自動車 and of 株式会社トヨタ."""
    tokens, kind = linker.tokens, linker.mentions.kind
    size = linker.spans.after - linker.spans.first
    long = (kind != Kind.TERM).nonzero()[0]
    if not len(long):
        return
    owner = long.repeat(size[long] - 1)
    first, after = linker.spans.where(owner)
    cuts = ranges(linker.spans.first[long] + 1, size[long] - 1)
    is_person, is_place = kind[owner] == Kind.PERSON, kind[owner] == Kind.PLACE
    is_company = kind[owner] == Kind.ORGANIZATION
    before, behind = (tokens.words.lists[tokens.word[at]] for at in (cuts - 1, cuts))
    has_head = is_person | is_company & (behind & bit_of("company") > 0) & (after - cuts <= 2)
    # 別府 of 別府市, 長柄町 of 千葉県長柄町
    has_head |= is_place & (behind & bit_of("division") > 0) & (after - first == 2)
    has_tail = is_person | is_company & (
        locate(_LEGAL_FORMS, tokens.words.folded[tokens.word[first]]) >= 0
    )
    has_tail |= is_place & (before & bit_of("division") > 0) & (after - cuts > 1)
    parts = Spans.joined(Spans(first, cuts).where(has_head), Spans(cuts, after).where(has_tail))
    owner, keys = np.append(owner[has_head], owner[has_tail]), tokens.keys_in_document(parts)
    people, their_keys = _parts_within_words(linker, long[kind[long] == Kind.PERSON])
    owner, keys = np.append(owner, people), np.append(keys, their_keys)
    is_used = (found := locate(linker.spelt, keys)) >= 0
    holders: dict[int, dict[int, int]] = defaultdict(dict)
    for part, name in zip(found[is_used].tolist(), owner[is_used].tolist(), strict=True):
        holders[part][int(linker.spelling[linker.whole.searchsorted(name)])] = name
    shortened = {int(linker.spelt[part]) for part in holders}
    for part, names in holders.items():
        # 鈴木 beside 鈴木一朗 and 鈴木大拙 is neither. But a shortened name is no second holder.
        fullest = [name for key, name in names.items() if len(names) == 1 or key not in shortened]
        if len(fullest) != 1:
            continue
        (name,) = fullest
        uses = linker.mention_spelt[
            part : linker.spelt.searchsorted(linker.spelt[part], side="right")
        ]
        why = Why.PART_OF_NAME if kind[name] == Kind.PERSON else Why.SHORTENED
        if _may_mean(linker, uses, int(kind[name])):
            yield int(uses.min()), name, why


def _parts_within_words(linker: Linker, people: Ints) -> tuple[Ints, Keys]:
    """Parts of people's names where MeCab may make no cut: whose part, and its key."""
    parts = [(person, part) for person in people.tolist() for part in _parts(linker.text(person))]
    owner = np.array([person for person, _ in parts], np.int64)
    return owner, in_document(string_keys([part for _, part in parts]), linker.document[owner])


def _parts(name: str) -> tuple[str, ...]:
    # ホラミ of レザ・ホラミ, ジョン・スミス of ジョン・ポール・スミス. A key has no dots.
    if len(pieces := _DOTS.split(name)) > 1:
        return pieces[0], pieces[-1], *[pieces[0] + pieces[-1]] * (len(pieces) > 2)
    # 松井秀 of 松井秀喜, as sports pages tell namesakes apart.
    return (name[:3],) if _FOUR_KANJI.fullmatch(name) else ()


def _may_mean(linker: Linker, uses: Ints, kind: int) -> bool:
    """福島 may be the place and 森 the wood, but トランプ is the man however it was tagged."""
    kinds, first = linker.mentions.kind[uses].tolist(), linker.spans.first[uses[0]]
    word = linker.tokens.word[first]
    if linker.tokens.words.facts[word] & Fact.COUNTRY and linker.spans.after[uses[0]] == first + 1:
        return False
    # 佐藤健 + さん is a full name, even beside 佐藤健二.
    is_full = linker.tokens.pos[first] == Pos.SURNAME and linker.spans.after[uses[0]] > first + 1
    if is_full and kind == Kind.PERSON and _is_before(linker, uses, "honorific", "role"):
        return False
    if 2 * kinds.count(kind) >= len(kinds):
        return True
    is_foreign = not linker.tokens.script[first] & Script.KANJI
    if kind == Kind.PLACE:
        return False
    if kind == Kind.PERSON and Kind.PLACE in kinds and _acts(linker, uses):
        return True
    if kind == Kind.ORGANIZATION:
        is_wrong_kind = Kind.PLACE in kinds or (Kind.PERSON in kinds and not is_foreign)
        is_plain_word = (
            linker.spans.after[uses[0]] == first + 1 and COMMON_NOUNS[linker.tokens.pos[first]]
        )
        return not is_wrong_kind and not is_plain_word
    return (kind in kinds and is_foreign) or (
        Kind.PLACE not in kinds and not COMMON_NOUNS[linker.tokens.pos[first]]
    )


def _acts(linker: Linker, uses: Ints) -> bool:
    """香川が決めた is the player, unless the text also has 香川で."""
    following = linker.tokens.pos[linker.spans.after[uses]]
    acts = _AFTER_AN_ACTOR.take(following).sum()
    return bool(2 * acts >= len(uses) and not _is_before(linker, uses, "after a place"))


def _is_before(linker: Linker, uses: Ints, *lists: str) -> bool:
    """Whether a word of these lists follows any of the uses."""
    following = linker.tokens.words.lists[linker.tokens.word[linker.spans.after[uses]]]
    return any((following & bit_of(name)).any() for name in lists)
