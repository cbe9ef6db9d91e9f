"""Evidence that two forms in a document name one thing. A wrong link is worse than none."""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from jtfidf.analysis.names.kinds import Kind
from jtfidf.analysis.phrases.mentions import Mentions
from jtfidf.analysis.words.known import VALUE, VALUE_BITS, Fact, facts_of
from jtfidf.analysis.words.lists import bit_of
from jtfidf.analysis.words.pos import COMMON_NOUNS, Pos, Script, any_of
from jtfidf.analysis.words.tokens import Spans, Tokens
from jtfidf.core.arrays import Bools, Ints, Keys, key_order, locate, ranges, run_bounds, sizes_of
from jtfidf.core.keys import in_document, string_keys
from jtfidf.core.locks import cached_property
from jtfidf.core.regex import regex
from jtfidf.data import loader


class Why:
    NONE, PART_OF_NAME, DEFINED, KNOWN, SHORTENED, ORIGINAL, READING = range(7)


REASONS = {
    Why.PART_OF_NAME: "part of this person's name, and of no one else's here",
    Why.DEFINED: "defined in brackets",
    Why.ORIGINAL: "its original spelling, given in brackets",
    Why.READING: "its reading, given in brackets",
    Why.KNOWN: "a known other name",
    Why.SHORTENED: "this name without its ending, its legal form or its region",
}

Link = tuple[int, int, int]
"""A mention of the shorter form, one of the longer, and why."""

# 世界保健機関(WHO), 世界保健機関(英: World Health Organization、略称: WHO),
# 甲株式会社(以下「甲社」という。)
_BRACKETED = regex(
    r"[」』]? ?\((?:(?:英語?: ?)?[A-Za-z' &-]{8,80}[、,;:] ?)?(?:(?:以下|略称|通称)[、,:は]? ?)?「?"
    r"(?P<name>[^()「」、。,;:=\n]{2,40}?)」?(?:という。?|と略す。?|と呼ぶ。?)?"
    r"(?:\)|[、,;:] ?[A-Z][a-z][A-Za-z' &-]{6,80}\)|=[ァ-ヶー]+\))"
)
# 地理情報システム(GIS: Geographic Information System), 包括保護協定(GSOMIA=ジーソミア)
_GLOSS_OF_ACRONYM = regex(
    r"[」』]? ?\((?P<short>[A-Z][\w&/-]{1,7})[、,;:=] ?"
    r"(?P<name>[A-Z][a-z][A-Za-z' &-]{6,80}|[ァ-ヶー]+)\)"
)
_ORIGINAL = regex(
    r"[」』]? ?\((?P<language>[英独仏伊西蘭羅](?:語|名|文|称)?: ?|\w{1,8}語: ?)?"
    r"(?P<name>[A-Za-zÀ-ɏ][A-Za-zÀ-ɏ' .-]{2,80}?) ?[、,;)]"
)
_READING = regex(r"[」』]? ?\((?P<name>[ァ-ヶー・]{2,30})[)、]")
_DOTS = regex("[・=]")
_FOUR_KANJI = regex("[一-鿿々]{4}")
_KATAKANA = regex("[ァ-ヶー・=A-Z]+")
_ACRONYM = regex(r"(?=.*[A-Z].*[A-Z])[A-Za-z][A-Za-z0-9&/-]{1,7}")
_LEGAL_FORMS = np.sort(string_keys(["株式", "有限", "合同"]))
_AFTER_AN_ACTOR = any_of(Pos.TOPIC, Pos.SUBJECT, Pos.OBJECT, Pos.COMMA)
_SHORTEST_LONG_FORM = 4
_SPARE_LETTERS = 3
_SOUNDS = {
    "アイウエオヤユヨワ": "AEIOUYWVXHLMNFSR",
    "カキクケコ": "CKQ",
    "ガギグゲゴ": "G",
    "サシスセソ": "SCTP",
    "ザジズゼゾ": "ZJGDX",
    "タチツテト": "TC",
    "ダデド": "D",
    "ナニヌネノ": "NK",
    "ハヒフヘホ": "HFPW",
    "バビブベボヴ": "BV",
    "パピプペポ": "P",
    "マミムメモ": "M",
    "ラリルレロ": "RLW",
}
_INITIALS = {kana: letters for row, letters in _SOUNDS.items() for kana in row}
"""The letters with which an English word that starts with each katakana may be spelt."""


_CONSONANTS = {
    kana: regex(f"([{letters}])\\1?")
    for row, letters in _SOUNDS.items()
    if not row.startswith("ア")
    for kana in row
}

_NEVER_SILENT = regex("[BFJMPVZ]")


def _sounds_like(katakana: str, latin: str) -> bool:
    """The same first sound, and the same consonants in their order, but for one in five."""
    rest, missed = latin.upper(), 0
    if rest[0] not in _INITIALS.get(katakana[0], "") or len(latin) > 2.5 * len(katakana):
        return False
    consonants = [_CONSONANTS[kana] for kana in katakana if kana in _CONSONANTS]
    for consonant in consonants:
        if found := consonant.search(rest):
            missed += len(_NEVER_SILENT.findall(rest, 0, found.start()))
            rest = rest[found.end() :]
        else:
            missed += 1
    return 4 * (missed + len(_NEVER_SILENT.findall(rest))) < len(consonants)


def _parts(name: str) -> tuple[str, ...]:
    # ホラミ of レザ・ホラミ
    if len(pieces := _DOTS.split(name)) > 1:
        return pieces[0], pieces[-1]
    # 松井秀 of 松井秀喜, as sports pages tell namesakes apart.
    return (name[:3],) if _FOUR_KANJI.fullmatch(name) else ()


class Linker:
    def __init__(self, tokens: Tokens, mentions: Mentions) -> None:
        self.tokens, self.mentions = tokens, mentions
        self.spans = Spans(mentions.member[mentions.first], mentions.member[mentions.after - 1] + 1)
        self.document = tokens.document[self.spans.first]
        self.is_whole = (mentions.opens & mentions.closes) | (mentions.kind != Kind.TERM)
        self.whole = self.is_whole.nonzero()[0]
        self.folded = tokens.folded_keys.of(*self.spans.where(self.whole))
        """Of each of `whole`."""
        self._spelling = in_document(self.folded, self.document[self.whole])
        order = key_order(self._spelling)
        self._spelt, self._mention_spelt = self._spelling[order], self.whole[order]

    def parts_of_names(self) -> Iterator[Link]:
        """石破 and 漱石, トランプ, トヨタ of トヨタ自動車 and of 株式会社トヨタ."""
        tokens, kind = self.tokens, self.mentions.kind
        size = self.spans.after - self.spans.first
        long = (kind != Kind.TERM).nonzero()[0]
        if not len(long):
            return
        owner = long.repeat(size[long] - 1)
        first, after = self.spans.where(owner)
        cuts = ranges(self.spans.first[long] + 1, size[long] - 1)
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
        people, their_keys = self._parts_within_words(long[kind[long] == Kind.PERSON])
        owner, keys = np.append(owner, people), np.append(keys, their_keys)
        is_used = (found := locate(self._spelt, keys)) >= 0
        holders: dict[int, dict[int, int]] = defaultdict(dict)
        for part, name in zip(found[is_used].tolist(), owner[is_used].tolist(), strict=True):
            holders[part][int(self.mentions.key[name])] = name
        for part, names in holders.items():
            # 鈴木 beside 鈴木一朗 and 鈴木大拙 is neither.
            if len(names) > 1:
                continue
            (name,) = names.values()
            uses = self._mention_spelt[
                part : self._spelt.searchsorted(self._spelt[part], side="right")
            ]
            why = Why.PART_OF_NAME if kind[name] == Kind.PERSON else Why.SHORTENED
            if self._may_mean(uses, int(kind[name])):
                yield int(uses.min()), name, why

    def _parts_within_words(self, people: Ints) -> tuple[Ints, Keys]:
        """Parts of people's names where MeCab may make no cut: whose part, and its key."""
        parts = [(person, part) for person in people.tolist() for part in _parts(self.text(person))]
        owner = np.array([person for person, _ in parts], np.int64)
        return owner, in_document(string_keys([part for _, part in parts]), self.document[owner])

    def _may_mean(self, uses: Ints, kind: int) -> bool:
        """福島 may be the place and 森 the wood, but トランプ is the man however it was tagged."""
        kinds, first = self.mentions.kind[uses].tolist(), self.spans.first[uses[0]]
        word = self.tokens.word[first]
        if self.tokens.words.facts[word] & Fact.COUNTRY and self.spans.after[uses[0]] == first + 1:
            return False
        if 2 * kinds.count(kind) >= len(kinds):
            return True
        is_foreign = not self.tokens.script[first] & Script.KANJI
        if kind == Kind.PLACE:
            return False
        if kind == Kind.PERSON and Kind.PLACE in kinds and self._acts(uses):
            return True
        if kind == Kind.ORGANIZATION:
            is_wrong_kind = Kind.PLACE in kinds or (Kind.PERSON in kinds and not is_foreign)
            is_plain_word = (
                self.spans.after[uses[0]] == first + 1 and COMMON_NOUNS[self.tokens.pos[first]]
            )
            return not is_wrong_kind and not is_plain_word
        return (kind in kinds and is_foreign) or (
            Kind.PLACE not in kinds and not COMMON_NOUNS[self.tokens.pos[first]]
        )

    def _acts(self, uses: Ints) -> bool:
        """香川が決めた is the player, unless the text also has 香川で."""
        following = self.tokens.pos[self.spans.after[uses]]
        acts = _AFTER_AN_ACTOR.take(following).sum()
        return bool(2 * acts >= len(uses) and not self._is_located(uses).any())

    def _is_located(self, uses: Ints) -> Bools:
        words = self.tokens.word[self.spans.after[uses]]
        return self.tokens.words.lists[words] & bit_of("after a place") > 0

    def known_names(self) -> Iterator[Link]:
        """日銀 and 日本銀行"""
        table, has_other = (
            loader.key_set("same"),
            (facts_of(self.folded) & Fact.HAS_OTHER_NAME > 0).nonzero()[0],
        )
        # One mention stands for each spelling of each document.
        has_other = has_other[np.unique(self._spelling[has_other], return_index=True)[1]]
        has_other.sort()
        wanted = self.folded[has_other] & ~VALUE
        first, after = table.places(wanted), table.places(wanted | VALUE)
        mention = self.whole[has_other].repeat(after - first)
        number = (table.keys[ranges(first, after - first)] & VALUE).astype(np.int64)
        groups = self.document[mention] << VALUE_BITS | number
        order = groups.argsort(kind="stable")
        mention, bounds = mention[order], run_bounds(groups[order])
        leader = mention[bounds[:-1]].repeat(sizes_of(bounds))
        differs = self.mentions.key[mention] != self.mentions.key[leader]
        for one, other in zip(mention[differs].tolist(), leader[differs].tolist(), strict=True):
            kinds = {int(self.mentions.kind[one]), int(self.mentions.kind[other])}
            # 米 is America only as a place, and 奥田 is no 奥田製薬 as a person.
            is_short = min(len(self.text(one)), len(self.text(other))) < 2
            if len(kinds) == 1 or not (
                is_short or kinds & {Kind.PERSON} or kinds >= {Kind.PLACE, Kind.ORGANIZATION}
            ):
                short, long = sorted((one, other), key=lambda each: len(self.text(each)))
                yield short, long, Why.KNOWN

    def defined_names(self) -> Iterator[Link]:
        """世界保健機関(WHO) and WHO(世界保健機関), but not 田中(NHK) or ドラマ(TBS)."""
        for outside, inside, match in self._bracketed(_BRACKETED):
            short, long = sorted(
                (inside, outside),
                key=lambda each: (not _ACRONYM.fullmatch(self.text(each)), len(self.text(each))),
            )
            if self._abbreviates(
                short,
                long,
                is_declared=short == inside and bool(re.search("以下|略称|通称", match[0])),
            ):
                yield short, long, Why.DEFINED

    def original_names(self) -> Iterator[Link]:
        """ジョン・スミス(John Smith、1950年生まれ), 機械学習(英: machine learning)"""
        for outside, inside, match in self._bracketed(_ORIGINAL):
            name, original = self.text(outside), match["name"]
            if name.count("・") == original.count(" ") > 0:
                is_alike = self.mentions.kind[outside] != Kind.TERM or _sounds_like(name, original)
            else:
                is_alike = not original.isupper() and _sounds_like(name, original)
            if match["language"] or (is_alike and _KATAKANA.fullmatch(name)):
                yield inside, outside, Why.ORIGINAL

    def glosses_of_acronyms(self) -> Iterator[Link]:
        for _, inside, match in self._bracketed(_GLOSS_OF_ACRONYM):
            short, gloss = self._term_at(match.start("short")), match["name"]
            if self.text(short) != match["short"]:
                continue
            if gloss[0] == match["short"][0]:
                yield inside, short, Why.ORIGINAL
            elif "=" in match[0] and not gloss.isascii():
                yield inside, short, Why.READING

    def read_names(self) -> Iterator[Link]:
        """文在寅(ムン・ジェイン), Smarbo(スマーボ), but not iPhone(アップル)."""
        for outside, inside, match in self._bracketed(_READING):
            name, reading = self.text(outside), match["name"]
            if name.isascii():
                is_read = not name.isupper() and _sounds_like(reading, name)
            else:
                # Korean and Chinese names have a surname of one syllable.
                is_read = self.mentions.kind[outside] == Kind.PERSON and len(name) <= 3
                is_read &= 0 < reading.find("・") <= 3 and self.mentions.kind[inside] in (
                    Kind.TERM,
                    Kind.PERSON,
                )
            if is_read:
                yield inside, outside, Why.READING

    def _bracketed(self, pattern: re.Pattern[str]) -> Iterator[tuple[int, int, re.Match[str]]]:
        """Each term before a bracket that the pattern matches, and the term that is its name."""
        text = self.tokens.normal.text
        for outside, end in self._before_brackets:
            if match := pattern.match(text, end):
                inside = self._term_at(match.start("name"))
                if self.text(inside) == match["name"]:
                    yield outside, inside, match

    def _term_at(self, character: int) -> int:
        """Or the next one."""
        terms, starts = self._terms
        return int(terms.take(starts.searchsorted(character), mode="clip"))

    @cached_property
    def _terms(self) -> tuple[Ints, Ints]:
        """And where each starts."""
        terms = self.mentions.is_term.nonzero()[0]
        return terms, self.tokens.start[self.spans.first[terms]]

    @cached_property
    def _before_brackets(self) -> list[tuple[int, int]]:
        """Each such term, and where it ends."""
        pos, terms = self.tokens.pos, self._terms[0]
        after = self.spans.after[terms]
        found = (pos[after + (pos[after] == Pos.UNQUOTE)] == Pos.BRACKET).nonzero()[0]
        return list(
            zip(terms[found].tolist(), self.tokens.end[after[found] - 1].tolist(), strict=True)
        )

    def _abbreviates(self, short: int, long: int, *, is_declared: bool) -> bool:
        abbreviation, name = self.text(short), self.text(long)
        kinds = self.mentions.kind[short], self.mentions.kind[long]
        letters = iter(name.casefold())
        is_spelt_out = all(
            letter in letters for letter in abbreviation.casefold() if letter.isalnum()
        )
        if len(name) < _SHORTEST_LONG_FORM or kinds[1] == Kind.PERSON:
            return False
        # 持続可能な + 開発目標, 情報共有・ + 分析機能: the term is only the end of the long form.
        if self.tokens.pos[self.spans.first[long] - 1] in (Pos.COPULA, Pos.DOT):
            return False
        if is_declared or not _ACRONYM.fullmatch(abbreviation):
            return is_declared or (is_spelt_out and abbreviation not in name)
        if name.isascii():
            return is_spelt_out and " " in name and name[0].casefold() == abbreviation[0].casefold()
        # WHO's letters say nothing about 世界保健機関. A broadcaster after a title is its source.
        facts = self.tokens.words.facts[self.tokens.word[self.spans.first[short]]]
        is_source = facts & Fact.PROPER and kinds[0] == Kind.ORGANIZATION != kinds[1]
        words, letters_given = (
            self.spans.after[long] - self.spans.first[long],
            sum(map(str.isupper, abbreviation)),
        )
        # マルウェア(VAWTRAK), クラウドサービス(AWS): too many letters, or the wrong sound.
        initials = _INITIALS.get(name[0], "") if _KATAKANA.fullmatch(name) else ""
        is_compound = 1 < words >= letters_given - _SPARE_LETTERS and (
            not initials or abbreviation[0] in initials
        )
        # 情報発信(SNS) gives an example: SNS is known to stand for something else.
        is_example = self.tokens.pos[self.spans.after[long] - 1] == Pos.VERBAL_NOUN
        is_example &= facts & Fact.HAS_OTHER_NAME > 0
        return bool(
            is_compound and not is_source and not is_example and not re.search("[A-Za-z]{2}", name)
        )

    def text(self, mention: int) -> str:
        tokens = self.tokens
        return tokens.normal.text[
            tokens.start[self.spans.first[mention]] : tokens.end[self.spans.after[mention] - 1]
        ]
