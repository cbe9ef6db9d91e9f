"""What the model of names knows about a word, and about a span of words. Fitting shares this."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis.names.matching import LONGEST, Matches
from jtfidf.analysis.words.known import MEANINGS_IN_A_BROAD_ONE, Fact, facts_of
from jtfidf.analysis.words.lexicon import Words
from jtfidf.analysis.words.lists import bit_of
from jtfidf.analysis.words.pos import NOMINAL, Pos, Script, any_of
from jtfidf.analysis.words.tokens import Spans, Tokens
from jtfidf.core.arrays import Bools, Ints, Keys, distinct, ranges
from jtfidf.core.keys import BASE, powers, string_keys

SPAN_BITS = 18
"""The features of spans share a table of this many bits of their hash."""

_FACTS = (
    Fact.COMMON,
    Fact.PROPER,
    Fact.PLACE,
    Fact.COUNTRY,
    Fact.SURNAME,
    Fact.GIVEN_NAME,
    Fact.PERSON,
    Fact.ARTICLE,
    Fact.ENDS_NAMES,
)
_TELLING_FACTS = np.uint16(Fact.ENTRY | Fact.WIDELY_KNOWN)
_LISTS = ("role", "descriptor", "work", "honorific", "relation", "counter")
_LOW_HALF = np.uint64(0xFFFFFFFF)
_RARITY_STEP = 70
_LONGEST_STRETCH = 300
# 日本維新 + の + 会, セブン + - + イレブン
_JOINERS = string_keys([*".-&'/!+:☆★×〜々ヶ"])
_IN_A_NAME = NOMINAL | any_of(Pos.OF, Pos.HONORIFIC)


def _mixed(first: NDArray[np.uint64], second: NDArray[np.uint64]) -> Keys:
    """A key for each pair. Each line gets keys of its own."""
    salts = powers(BASE, len(first))[1:, None]
    keys: Keys = first + salts
    keys *= np.uint64(BASE)
    keys ^= keys >> np.uint64(29)
    keys += second
    keys *= np.uint64(BASE)
    return keys


def word_features(words: Words, numbers: slice) -> Keys:
    """A line for each feature, and a column for each of these words."""
    script, facts, pos = words.script[numbers], words.facts[numbers], words.pos[numbers]
    opening, ending = words.opening[numbers], words.ending[numbers]
    none = np.zeros_like(pos)
    pairs = [
        (words.folded[numbers], none),
        (words.tag[numbers], none),
        (pos, script),
        (np.minimum(words.size[numbers], 7), script),
        (words.rarity[numbers] // _RARITY_STEP, script),
        (facts & _TELLING_FACTS, script),
        (facts & _TELLING_FACTS, pos),
        (words.meaning[numbers], none),
        (words.meaning[numbers] // MEANINGS_IN_A_BROAD_ONE, none),
        (words.meaning[numbers] // MEANINGS_IN_A_BROAD_ONE, pos),
        (opening & _LOW_HALF, none),
        (opening, none),
        (ending & _LOW_HALF, none),
        (ending, none),
        *((facts & fact > 0, none) for fact in _FACTS),
        *((words.lists[numbers] & bit_of(name) > 0, none) for name in _LISTS),
    ]
    first, second = (np.array(side, np.uint64) for side in zip(*pairs, strict=True))
    return _mixed(first, second)


def may_be_in_a_name(words: Words, numbers: slice) -> Bools:
    is_written = words.script[numbers] & ~np.uint8(Script.HIRAGANA) == words.script[numbers]
    is_joiner = (words.spelling[numbers, None] == _JOINERS).any(axis=1)
    is_word = is_written & (words.script[numbers] > 0) & (words.pos[numbers] != Pos.ADDRESS)
    may_be: Bools = _IN_A_NAME.take(words.pos[numbers]) | is_word | is_joiner
    return may_be


class Proposals(NamedTuple):
    """The spans that could be a name, by their first token and then by their length."""

    spans: Spans
    facts: NDArray[np.uint16]
    """Of the known phrase that each spells, if it has several words."""

    def where(self, kept: slice) -> "Proposals":
        return Proposals(Spans(*(side[kept] for side in self.spans)), self.facts[kept])


class Surroundings(NamedTuple):
    run_ends: Ints
    """The tokens that are no part of a compound."""
    across: NDArray[np.uint16]
    """For each token, the facts of the known phrases that run across its start."""

    @classmethod
    def of(cls, tokens: Tokens, matches: Matches) -> "Surroundings":
        sizes = matches.spans.after - matches.spans.first - 1
        across = np.zeros(len(tokens.word) + 1, np.uint16)
        facts = matches.facts & _TELLING_FACTS & ~np.uint16(Fact.WIDELY_KNOWN)
        np.bitwise_or.at(across, ranges(matches.spans.first + 1, sizes), facts.repeat(sizes))
        return cls((~NOMINAL.take(tokens.pos)).nonzero()[0], across)


def proposals(
    tokens: Tokens, may_be_in: Bools, opens: Bools, closes: Bools, matches: Matches
) -> Proposals:
    """From a token that opens to one that closes, and also what is quoted or a known name."""
    firsts, lasts = (opens & may_be_in).nonzero()[0], (closes & may_be_in).nonzero()[0]
    breaks = (~may_be_in).nonzero()[0]
    limit = np.minimum(breaks[breaks.searchsorted(firsts)], firsts + LONGEST)
    # A line of nothing but nouns has a name neither here nor there, and very many spans.
    stretch = breaks.searchsorted(firsts)
    is_endless = breaks[stretch] - np.append(0, breaks)[stretch] > _LONGEST_STRETCH
    limit[is_endless] = firsts[is_endless]
    begin = lasts.searchsorted(firsts)
    sizes = lasts.searchsorted(limit) - begin
    is_name = matches.facts & (Fact.NAME | Fact.ARTICLE) > 0
    parts = [
        Spans(firsts.repeat(sizes), lasts[ranges(begin, sizes)] + 1),
        matches.spans.where(is_name),
        tokens.quoted,
    ]
    codes: Ints = distinct(np.concatenate([_code(part) for part in parts]))
    facts = np.zeros(len(codes) + 1, np.uint16)
    wanted = _code(matches.spans)
    places = codes.searchsorted(wanted)
    places[np.append(codes, -1)[places] != wanted] = -1
    facts[places] = matches.facts
    return Proposals(Spans(codes >> 32, codes.astype(np.uint32).astype(np.int64)), facts[:-1])


def _code(spans: Spans) -> Ints:
    return spans.first << 32 | spans.after


def places_around(tokens: Tokens, spans: Spans) -> Ints:
    """A line for each token whose own features count toward a span, in a way of their own."""
    first, last = spans.first, spans.after - 1
    # The last token of all ends a line, and stands for none.
    second_last, alone = np.where(first < last, last - 1, -1), np.where(first == last, last, -1)
    two_before = np.where(tokens.pos[first - 1] == Pos.LINE_END, -1, first - 2)
    two_after = np.where(tokens.pos[last + 1] == Pos.LINE_END, -1, last + 2)
    return np.stack([two_before, first - 1, first, second_last, last, last + 1, two_after, alone])


INSIDE = 8
"""The place after those: any token of the span."""
PLACES = INSIDE + 1
GATE_OFFSETS = (-1, 0, 1)
"""Whose features say whether a token may open or close a name."""

_PAIRS = [
    pair.split()
    for pair in (
        "class_first class_last+size",
        "class_before class_first+gap",
        "class_last class_after+gap",
        "class_before class_after",
        "word_before word_first",
        "word_last word_after",
        "word_before word_after",
        "word_second_last word_last",
        "class_first word_last",
        "word_first class_last+size",
        "word_before class_first+gap",
        "class_last word_after",
        "class_second_last word_last",
        "facts size",
        "facts word_last",
        "facts class_last",
        "facts_first facts_last",
        "facts_last word_after",
        "facts_rest word_last",
        "facts_rest facts_last",
        "key size",
        "meaning_first word_last",
        "meaning_last word_after",
        "meaning_first meaning_last",
        "meaning_last class_first",
        "facts_first facts_tail",
        "facts_tail class_first",
        "facts_tail word_after",
        "facts_rest class_last",
        "scripts characters",
        "classes size",
        "crossed size",
        "crossed facts",
        "run_head class_last",
        "after_run class_last",
        "class_after+gap run_head",
    )
]


def span_features(tokens: Tokens, proposed: Proposals, around: Surroundings) -> Ints:
    """A line for each feature, and a column for each span: places in a table of SPAN_BITS."""
    (first, after), words = proposed.spans, tokens.words
    last, size = after - 1, after - first
    places = np.stack([first - 1, first, np.maximum(last - 1, first), last, after])
    word = tokens.word[places]
    spelt, facts = words.folded[word], words.facts[word] & _TELLING_FACTS
    classes = words.pos[word].astype(np.uint64) << np.uint64(8) | words.script[word]
    is_spaced = tokens.start[places[[1, 4]]] > tokens.end[places[[0, 3]]]
    is_spaced &= words.size[word[[0, 4]]] > 0
    meanings = words.meaning[word[[1, 3]]] // MEANINGS_IN_A_BROAD_ONE
    capped, is_one = np.minimum(size, 5).astype(np.uint64), size == 1
    inside = proposed.spans.tokens()
    starts = np.cumsum(size) - size
    run_end = around.run_ends[around.run_ends.searchsorted(after)]
    values = {
        "word_before": spelt[0],
        "word_first": spelt[1],
        "word_second_last": spelt[2] * ~is_one,
        "word_last": spelt[3],
        "word_after": spelt[4],
        "class_before": classes[0],
        "class_first": classes[1],
        "class_first+gap": 2 * classes[1] + is_spaced[0],
        "class_second_last": classes[2] * ~is_one,
        "class_last": classes[3],
        "class_last+size": 8 * classes[3] + capped,
        "class_after": classes[4],
        "class_after+gap": 2 * classes[4] + is_spaced[1],
        "facts": np.where(is_one, facts[3], proposed.facts & _TELLING_FACTS),
        "facts_first": facts[1] * ~is_one,
        "facts_last": facts[3],
        "meaning_first": meanings[0] * ~is_one,
        "meaning_last": meanings[1],
        # 日本維新 of 日本維新の会, 東京 of 東京大学
        "facts_rest": facts_of(tokens.folded_keys.of(first, last)) & _TELLING_FACTS,
        # 亮正 of 赤沢亮正
        "facts_tail": facts_of(tokens.folded_keys.of(first + 1, after)) & _TELLING_FACTS,
        "key": tokens.folded_keys.of(first, after),
        "size": capped,
        "characters": np.minimum(tokens.end[last] - tokens.start[first], 10),
        "scripts": np.bitwise_or.reduceat(tokens.script[inside], starts),
        "classes": np.add.reduceat(_pos_keys(tokens, inside, first.repeat(size)), starts),
        "crossed": around.across[first].astype(np.int64) << 16 | around.across[after],
        "run_head": words.folded[tokens.word[run_end - 1]] * (run_end > after),
        "after_run": words.folded[tokens.word[run_end]],
    }
    table = np.empty((len(values), len(first)), np.uint64)
    for line, each in zip(table, values.values(), strict=True):
        line[:] = each
    names = list(values)
    left, right = ([names.index(name) for name in side] for side in zip(*_PAIRS, strict=True))
    return (_mixed(table[left], table[right]) >> np.uint64(64 - SPAN_BITS)).view(np.int64)


def _pos_keys(tokens: Tokens, places: Ints, firsts: Ints) -> Keys:
    """These add up to a key of a span's parts of speech, in order."""
    keys: Keys = (tokens.pos[places] + np.uint8(1)) * powers(BASE, 64).take(
        places - firsts, mode="clip"
    )
    return keys
