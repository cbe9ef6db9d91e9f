"""The rules that say which words make a noun phrase, applied to whole arrays of tokens."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis import background
from jtfidf.analysis.kinds import (
    NAMES,
    NOUNS,
    NUMBERS,
    PEOPLE,
    PREFIXES,
    SUFFIXES,
    Kind,
    Script,
    Trait,
    any_of,
)
from jtfidf.analysis.stopwords import StopWords
from jtfidf.analysis.tokens import Tokens
from jtfidf.arrays import Bools, Ints, owners, ranges, run_bounds, run_sums, sizes_of

MAX_WORDS = 10
"""A longer run of nouns is a list or a heading without punctuation, and is cut."""

_UNITS = any_of(Kind.UNIT_NOUN, Kind.UNIT_SUFFIX)
_ALWAYS_INSIDE = NOUNS | PREFIXES | SUFFIXES | any_of(Kind.ADJECTIVAL)
_ALWAYS_INSIDE[Kind.HONORIFIC] = False
_ALONE = any_of(Kind.LOOSE, Kind.LISTED_ALONE)
_COMPOUNDING = NOUNS & ~_ALONE
_CASE_PARTICLES = any_of(Kind.TOPIC, Kind.SUBJECT, Kind.OBJECT, Kind.OF)
_BEFORE_A_NOUN = any_of(Kind.OF, Kind.QUOTE, Kind.BRACKET, Kind.PERIOD, Kind.LINE_END, Kind.DOT)
_DICTIONARY_NOUNS = any_of(*range(Kind.NOUN, Kind.UNIT_NOUN + 1))
_NO_HOST = any_of(*range(Kind.TOPIC, Kind.PARTICLE + 1), Kind.COPULA, Kind.COMMA) | _BEFORE_A_NOUN
_NAMING_SUFFIXES = any_of(Kind.SUFFIX, Kind.VERBAL_SUFFIX)
_MENDABLE = any_of(
    Kind.LOOSE,
    Kind.ADVERBIAL_SUFFIX,
    Kind.ADVERB,
    Kind.ADJECTIVE,
    Kind.VERB,
    Kind.VERB_STEM,
    Kind.PARTICLE,
)
CANNOT_START = SUFFIXES | any_of(Kind.DOT)
CANNOT_END = PREFIXES | any_of(
    Kind.ADJECTIVAL, Kind.ADJECTIVAL_SUFFIX, Kind.ADVERBIAL_SUFFIX, Kind.DOT
)

# 『風の谷のナウシカ』, but not the quoted speech 『もう、だめだ。』
_TITLE = re.compile(r"『([^『』「」、。\n]{1,40})』")


@dataclass(frozen=True)
class Phrases:
    """Runs of tokens, in order and not overlapping."""

    first: Ints
    after: Ints
    is_title: Bools
    kind: NDArray[np.uint8]
    """The kind of every token, as the rules have corrected it."""

    def with_more(self, first: Ints, after: Ints, *, are_titles: bool) -> "Phrases":
        if not len(first):
            return self
        places = self.first.searchsorted(first)
        return Phrases(
            np.insert(self.first, places, first),
            np.insert(self.after, places, after),
            np.insert(self.is_title, places, are_titles),
            self.kind,
        )


class _Context:
    """The columns that rules look at. The last token ends a line, so index -1 is safe."""

    def __init__(self, tokens: Tokens) -> None:
        self.tokens, self.kind, self.script = tokens, tokens.kind.copy(), tokens.script
        self.traits = tokens.words.traits.take(tokens.word)
        self.gap = np.zeros(len(self.kind), np.int64)
        np.subtract(tokens.start[1:], tokens.end[:-1], out=self.gap[1:])
        self.inside = _ALWAYS_INSIDE.take(self.kind)

    def where(self, kind: int) -> Ints:
        return (self.kind == kind).nonzero()[0]

    def is_a(self, kinds: Bools, places: Ints) -> Bools:
        return kinds.take(self.kind.take(places, mode="wrap"))

    def has(self, trait: int, places: Ints) -> Bools:
        return self.traits.take(places, mode="wrap") & trait > 0

    def size(self, places: Ints) -> Ints:
        return self.tokens.end[places] - self.tokens.start[places]


def find_phrases(tokens: Tokens, stopwords: StopWords) -> Phrases:
    context = _Context(tokens)
    _mend_tags(context)
    _admit_verbs(context)
    _admit_numbers(context)
    _admit_dots(context)
    _admit_honorifics(context)
    _exclude_english_function_words(context, stopwords)
    joined = _joins(context)
    title_first, title_after = _titles(context, joined)

    members = context.inside.nonzero()[0]
    bounds = np.append((~joined[members]).nonzero()[0], len(members))
    first, after = _cut_long(members[bounds[:-1]], members[bounds[1:] - 1] + 1)
    first, after = _trimmed(context, first, after)
    phrases = Phrases(first, after, np.zeros(len(first), bool), context.kind)
    return phrases.with_more(title_first, title_after, are_titles=True)


def _mend_tags(context: _Context) -> None:
    """Correct the tags that MeCab gets wrong in ways that would leave fragments."""
    kind, script, tokens = context.kind, context.script, context.tokens
    # 、 + 省 + エネルギー: nothing is there for this "suffix" to follow.
    suffixes = context.where(Kind.SUFFIX)
    suffixes = suffixes[
        context.is_a(_NO_HOST, suffixes - 1) & context.is_a(_COMPOUNDING, suffixes + 1)
    ]
    kind[suffixes[script[suffixes] == Script.KANJI]] = Kind.PREFIX
    # ご + 紹介 is 紹介.
    polite = context.where(Kind.POLITE_PREFIX)
    context.inside[polite[kind[polite + 1] == Kind.VERBAL_NOUN]] = False

    is_written = script & (Script.KANJI | Script.KATAKANA) > 0
    is_firm = (_COMPOUNDING | PREFIXES | _NAMING_SUFFIXES).take(kind)
    left = (is_written[:-1] & is_written[1:] & (is_firm[:-1] != is_firm[1:])).nonzero()[0]
    left = left[context.gap[left + 1] == 0]
    weak = left + is_firm[left]
    pair = np.stack([left, left + 1], axis=1).ravel()
    places = 2 * np.arange(len(left))
    # 多数 + 決, 微粉 + 末: general Japanese has the two as one word.
    is_word = (
        background.rarity(tokens.joined_keys(tokens.word[pair]).of(places, places + 2))
        < background.UNLISTED
    )
    is_word &= (script[left] | script[left + 1]) == Script.KANJI
    # ユ + ニタリ: a run of katakana is not part noun and part adverb.
    is_word |= (script[left] | script[left + 1]) == Script.KATAKANA
    weak = weak[is_word & context.is_a(_MENDABLE, weak)]
    kind[weak], context.inside[weak] = Kind.UNKNOWN, True


def _admit_verbs(context: _Context) -> None:
    kind, inside = context.kind, context.inside
    stems = context.where(Kind.VERB_STEM)
    # 働き + 方
    takes_suffix = kind[stems + 1] == Kind.SUFFIX
    # 読み込み + 速度 and データの + 読み込み + を, but not 実験を + 行い + 結果を得た
    is_noun = (
        (
            context.is_a(_BEFORE_A_NOUN | _COMPOUNDING | PREFIXES, stems - 1)
            | (context.size(stems) > 3)
        )
        & context.is_a(_COMPOUNDING | _CASE_PARTICLES, stems + 1)
        & (context.size(stems) > 1)
        & (context.script[stems] & Script.KANJI > 0)
        & (kind[stems - 1] != Kind.OBJECT)
    )
    inside[stems[(takes_suffix | is_noun) & (context.gap[stems + 1] == 0)]] = True
    # 見える + 化, 正し + さ
    hosts = (context.traits & Trait.NOMINALIZES).nonzero()[0] - 1
    is_host = context.is_a(any_of(Kind.VERB, Kind.ADJECTIVE), hosts) & context.is_a(
        SUFFIXES, hosts + 1
    )
    inside[hosts[is_host & (context.script[hosts] & Script.KANJI > 0)]] = True


def _admit_numbers(context: _Context) -> None:
    """Dates and amounts are no keywords, so a number belongs to a phrase only as part of a name."""
    kind, inside = context.kind, context.inside
    numbers = NUMBERS.take(kind).nonzero()[0]
    bounds = run_bounds(numbers - np.arange(len(numbers)))
    first, after = numbers[bounds[:-1]], numbers[bounds[1:] - 1] + 1
    is_single = after - first == 1
    is_spelt = kind[first] == Kind.NUMERAL
    # 300万 + 円, 3 + か + 月
    has_unit = context.is_a(_UNITS | SUFFIXES, after)
    end = after + has_unit
    end += has_unit & context.is_a(_UNITS, end)
    goes_on = context.is_a(_COMPOUNDING, end) & (context.gap.take(end, mode="wrap") == 0)
    # 第 + 3 + 四半期, 第 + 二 + 次 + 世界大戦, but not 第 + 6 + 回
    is_ordinal = (kind[first - 1] == Kind.ORDINAL) & goes_on
    # 二 + 酸化炭素, ゼロ + 代 + 名詞, 3 + 次元
    is_modifier = is_spelt & goes_on & ~context.has(Trait.COUNTS, after)
    is_modifier |= context.has(Trait.TAKES_NUMBER, after) & (context.size(first) == 1)
    is_modifier &= is_single
    # iPhone + 15, プレイステーション + 3, but not iPhone + 15 + 台 or ポイント + 5 + %
    follows_name = context.is_a(any_of(Kind.LATIN, Kind.NAME, Kind.UNKNOWN, Kind.LISTED), first - 1)
    follows_name |= (
        (context.script[first - 1] == Script.KATAKANA) & (context.gap[first] == 0) & ~goes_on
    )
    is_version = (
        is_single
        & ~is_spelt
        & ~has_unit
        & follows_name
        & (context.size(first) <= 4)
        & (context.script[first] == Script.DIGIT)
        & (context.tokens.normal.codes.take(context.tokens.end[first], mode="clip") != ord("%"))
    )
    is_named = is_ordinal | is_modifier | is_version
    is_named |= has_unit & is_single & context.has(Trait.TAKES_AMOUNT, end)
    inside[ranges(first, end - first)] = is_named.repeat(end - first)
    # 令和 + 6年, 午後 + 3時: the word before a date belongs to it.
    inside[first[~is_named & context.has(Trait.OPENS_DATE, first - 1)] - 1] = False
    # 3年 + 間, 5日 + 付: so does a single character after it.
    trails = end[~is_named & has_unit & goes_on]
    is_tail = (context.size(trails) == 1) & ~context.is_a(_COMPOUNDING | SUFFIXES, trails + 1)
    inside[trails[is_tail]] = False


def _admit_dots(context: _Context) -> None:
    dots = context.where(Kind.DOT)
    is_katakana = context.script == Script.KATAKANA
    dots = dots[is_katakana[dots - 1] & is_katakana[dots + 1]]
    dots = dots[context.inside[dots - 1] & context.inside[dots + 1]]
    chains = run_bounds(dots - 2 * np.arange(len(dots)))
    left, right = context.kind[dots - 1], context.kind[dots + 1]
    # レオナルド・ダ・ヴィンチ, ドナルド・トランプ
    has_person = run_sums(PEOPLE[left] | PEOPLE[right], chains) > 0
    is_name = (has_person & (sizes_of(chains) <= 3))[owners(chains)]
    # パブリック・ドメイン, but not the lists アメリカ・カナダ, テレビ・ラジオ or A・B・C
    is_list = (NAMES[left] & NAMES[right]) | (_DICTIONARY_NOUNS[left] & _DICTIONARY_NOUNS[right])
    is_pair = (sizes_of(chains) == 1)[owners(chains)] & ~is_list
    context.inside[dots[(is_name | is_pair) & ((left != Kind.PLACE) | (right != Kind.PLACE))]] = (
        True
    )


def _admit_honorifics(context: _Context) -> None:
    # お + 客 + 様 and 神 + 様 are words; 田中 + 様 is 田中.
    honorifics = context.where(Kind.HONORIFIC)
    is_word = (context.size(honorifics - 1) == 1) & context.is_a(_DICTIONARY_NOUNS, honorifics - 1)
    context.inside[honorifics[is_word & context.has(Trait.COMPLETES_WORD, honorifics)]] = True


def _exclude_english_function_words(context: _Context, stopwords: StopWords) -> None:
    # state | of the | art, but Internet of Things
    words = context.where(Kind.LATIN)
    words = words[context.script[words] == Script.LOWER]
    keys = context.tokens.words.key[context.tokens.word[words]]
    words = words[stopwords.hold(keys, np.zeros(len(words), bool))]
    is_capitalized = context.script & Script.UPPER > 0
    in_name = (
        is_capitalized[words - 1] & is_capitalized[words + 1] & context.has(Trait.LINKS_NAME, words)
    )
    context.inside[words[~in_name]] = False


def _joins(context: _Context) -> Bools:
    """Whether each token continues the phrase of the one before it."""
    kind, script = context.kind, context.script
    joinable = context.inside & ~_ALONE.take(kind)
    joined = np.zeros(len(kind), bool)
    joined[1:] = joinable[1:] & joinable[:-1]
    right = joined.nonzero()[0]
    left = right - 1
    # iPhone 15 Pro, but 新製品 | 価格改定
    is_latin = (script[left] | script[right]) & ~np.uint8(Script.LATIN | Script.DIGIT) == 0
    is_version = (kind[right] == Kind.DIGITS) & (kind[left] != Kind.DIGITS) & ~joined[right + 1]
    apart = context.gap[right] > (is_latin | is_version)
    # 先ごろ | 東京, 発売中 | iPhone: an adverbial word does not modify a name.
    is_adverbial = (kind[left] == Kind.ADVERBIAL_NOUN) | (kind[left] == Kind.ADVERBIAL_SUFFIX)
    apart |= is_adverbial & (context.is_a(NAMES, right) | (kind[right] == Kind.LATIN))
    # 商品 | お届け, 映画 | 第3弾
    apart |= (kind[right] == Kind.POLITE_PREFIX) | (kind[right] == Kind.ORDINAL)
    apart |= kind[left] == Kind.HONORIFIC
    joined[right[apart]] = False
    return joined


def _titles(context: _Context, joined: Bools) -> tuple[Ints, Ints]:
    """Take titles out of the reach of the other rules, unless they are plain phrases anyway."""
    tokens = context.tokens
    spans = np.array([match.span(1) for match in _TITLE.finditer(tokens.normal.text)], int).reshape(
        -1, 2
    )
    first = tokens.start.searchsorted(spans[:, 0])
    after = tokens.end.searchsorted(spans[:, 1], side="right")
    is_title = [
        bool(context.script[start:end].any() and (context.kind[start:end] < Kind.ADDRESS).all())
        and not (joined[start + 1 : end].all() and NOUNS[context.kind[[start, end - 1]]].all())
        for start, end in zip(first.tolist(), after.tolist(), strict=True)
    ]
    first, after = first[is_title], after[is_title]
    context.inside[ranges(first, after - first)] = False
    return first, after


def _cut_long(first: Ints, after: Ints) -> tuple[Ints, Ints]:
    parts = (after - first + MAX_WORDS - 1) // MAX_WORDS
    if parts.max(initial=1) == 1:
        return first, after
    first = first.repeat(parts) + MAX_WORDS * ranges(np.zeros_like(parts), parts)
    return first, np.minimum(after.repeat(parts), first + MAX_WORDS)


def _trimmed(context: _Context, first: Ints, after: Ints) -> tuple[Ints, Ints]:
    """Drop what cannot start or end a phrase, until nothing is left to drop."""
    kind = context.kind
    active = (CANNOT_START.take(kind[first]) | CANNOT_END.take(kind[after - 1])).nonzero()[0]
    while len(active):
        start, last = first[active], after[active] - 1
        # (AI) + 化
        bad_start = context.is_a(CANNOT_START, start)
        # 利用 + 可能 + な, 発売 + 中; but プライベート + を is a noun
        is_noun = (
            (kind[last] == Kind.ADJECTIVAL)
            & (context.script[last] == Script.KATAKANA)
            & (kind[last + 1] != Kind.COPULA)
        )
        bad_end = context.is_a(CANNOT_END, last) & ~is_noun
        first[active] += bad_start
        after[active] -= bad_end
        # 具体 + 的 + に leaves nothing, 環境社会学 + 的 + な leaves a term.
        after[active] -= (kind[last] == Kind.ADJECTIVAL_SUFFIX) & (last - start == 1)
        active = active[(bad_start | bad_end) & (first[active] < after[active])]
    is_left = first < after
    # A lone word that is no noun has lost the noun that made it part of a phrase.
    lone = (after - first == 1).nonzero()[0]
    lone = lone[~context.is_a(NOUNS, first[lone])]
    is_left[lone] = (context.script[first[lone]] == Script.KATAKANA) | (
        (kind[first[lone]] == Kind.VERB_STEM) & context.is_a(_CASE_PARTICLES, after[lone])
    )
    return first[is_left], after[is_left]
