"""What a document shows about each of its candidates, as a number from 0 to 63 a signal.

Every value comes from exact arithmetic on one document, so no batch or machine changes it.
"""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis.words import background
from jtfidf.analysis.words.pos import PARTICLES, Pos, Script
from jtfidf.core.arrays import Ints, key_order, run_bounds, run_sums, sizes_of, steps
from jtfidf.index.candidates import Candidates
from jtfidf.ranking import levels

Signals: TypeAlias = Iterator[tuple[str, NDArray[Any]]]

# Each factor that `explain` names, and the signals behind it.
GROUPS = {
    "repetition": ("count", "density", "count_to_commonest", "document_size"),
    "stands alone": ("whole", "whole_share", "opens", "closes", "held_share", "part_count"),
    "title": ("title", "title_words", "earliest_word", "latest_word"),
    "position": ("first", "first_share", "last_share", "spread", "first_sentence", "early_uses"),
    "length": ("characters", "words", "words_to_usual", "head_size", "opening_size", "usual_words"),
    "rarity": (
        "rarity_sum",
        "rarity_mean",
        "rarity_max",
        "rarity_min",
        "head_rarity",
        "listed_rarity",
    ),
    "kind of word": ("script", "head_script", "head_class", "opening_class", "latin_share"),
    "its words": (
        "word_count",
        "word_gain",
        "commonest_word",
        "head_gain",
        "compounding",
        "compounding_gain",
    ),
    "context": (
        "before",
        "after",
        "with_particle",
        "as_verb",
        "opens_line",
        "in_prose",
        "marked",
        "company",
        "crowd",
    ),
}
NAMES = tuple(name for names in GROUPS.values() for name in names)

NO_TITLE, IN_TITLE = 0, 2
"""Levels of `title`. 1 is a title that lacks the phrase, and 3 one that has it whole."""
NEAR_START = 30
"""Positions are counted in steps from this many characters."""
BODY = 8
"""`earliest_word` and `latest_word` are below this in the title."""
_SHARES = 12
_PARTICLES = PARTICLES


def measure(candidates: Candidates) -> tuple[NDArray[np.uint8], Ints]:
    """A row for each of NAMES and a column for each candidate; and each one's rarity."""
    table = np.empty((len(NAMES), len(candidates.key)), np.uint8)
    measurer = _Measurer(candidates)
    for group in (
        measurer.repetition,
        measurer.position,
        measurer.form,
        measurer.words,
        measurer.context,
    ):
        for name, values in group():
            table[NAMES.index(name)] = values
    return table, measurer.rarity


class _Measurer:
    def __init__(self, candidates: Candidates) -> None:
        self.c = c = candidates
        self.tokens, self.member = c.tokens, c.found.member
        self.word = c.tokens.word[self.member]
        self.count = c.count.astype(np.float32)
        self.size = c.text_start[1:] - c.body_start
        self.member_place = c.tokens.start[self.member] - c.body_start[c.member_document]
        self.place = self.member_place[c.first]
        """Of each occurrence: negative in the title."""
        self.in_title = c.sum(self.place < 0)
        self.earliest = np.minimum(c.bounds[:-1] + self.in_title, c.bounds[1:] - 1)
        """Each candidate's first occurrence in the body, if it has one."""
        self.terms = self.per_document(c.whole)
        self.top_count = np.ones(len(self.size), np.float32)
        np.maximum.at(self.top_count, c.document, self.count)

        self.word_rarity = c.tokens.words.rarity[self.word]
        self.rarity_sum, self.rarity_max = (
            c.word_sum(self.word_rarity),
            c.word_fold(np.maximum, self.word_rarity),
        )
        self.listed_rarity = background.rarity(c.key)
        self.rarity = background.phrase_rarity(
            self.listed_rarity, self.rarity_max, self.rarity_sum, c.words
        )

    def per_document(self, values: NDArray[Any]) -> NDArray[np.float32]:
        """The total of each candidate's document, at least 1."""
        totals = np.bincount(self.c.document, values, len(self.size))
        return np.maximum(totals, 1).astype(np.float32)[self.c.document]

    def share(self, flags: NDArray[np.bool_]) -> NDArray[Any]:
        """Of each candidate's occurrences."""
        shares: NDArray[Any] = (self.c.sum(flags) * _SHARES).astype(np.float32) / self.count
        return shares

    def repetition(self) -> Signals:
        c = self.c
        yield "count", steps(self.count)
        yield "density", steps(1024 * self.count / self.terms)
        yield "count_to_commonest", steps(64 * self.count / self.top_count[c.document])
        yield "document_size", steps(self.size // 100)[c.document]
        yield "whole", steps(c.whole)
        yield "whole_share", c.whole * _SHARES / self.count
        yield "opens", self.share(c.opens)
        yield "closes", self.share(c.closes)
        # 機械 that is always part of 機械学習; 学習率 whose part 学習 is far commoner
        inner, outer = c.nesting
        held, part = np.zeros((2, len(c.key)), np.float32)
        np.maximum.at(held, inner, self.count[outer])
        np.maximum.at(part, outer, self.count[inner])
        yield "held_share", np.minimum(held * _SHARES / self.count, _SHARES)
        yield "part_count", steps(2 * part / self.count)

    def position(self) -> Signals:
        c = self.c
        has_title = (c.body_start - c.text_start[:-1] > 1)[c.document]
        is_whole_there = c.sum((self.place < 0) & c.is_whole) > 0
        yield "title", np.where(self.in_title, IN_TITLE + is_whole_there, has_title)
        size = np.maximum(self.size, 1).astype(np.float32)[c.document]
        first, last = self.place[self.earliest], self.place[c.bounds[1:] - 1]
        in_body = last >= 0
        first, last = (np.maximum(place, 0).astype(np.float32) for place in (first, last))
        yield "first", steps(first / NEAR_START)
        yield "first_share", (1 + steps(128 * first / size)) * in_body
        yield "last_share", (1 + 20 * last / size) * in_body
        yield "spread", 20 * (last - first) / size
        nearness = 6400 / (100 + np.maximum(self.place, 0).astype(np.float32))
        yield "early_uses", steps(c.sum(nearness.astype(np.uint8) * c.is_whole))

    def form(self) -> Signals:
        c, tokens = self.c, self.tokens
        head, opening = c.word_after - 1, c.word_first
        characters = tokens.end[c.last_token[c.shown]] - tokens.start[c.first_token[c.shown]]
        yield "characters", np.minimum(characters, 24)
        yield "words", np.minimum(c.words, 8)
        usual_words = self.per_document(c.words * c.whole) / self.terms
        yield "usual_words", np.minimum(16 * usual_words, 48)
        yield "words_to_usual", steps(8 * c.words / usual_words)
        sizes = np.minimum(tokens.words.size[self.word], 12)
        yield "head_size", sizes[head]
        yield "opening_size", sizes[opening]
        yield "rarity_sum", np.minimum(self.rarity_sum >> 6, 48)
        yield "rarity_mean", self.rarity_sum / (32 * c.words)
        yield "rarity_max", self.rarity_max >> 5
        yield "rarity_min", c.word_fold(np.minimum, self.word_rarity) >> 5
        yield "head_rarity", self.word_rarity[head] >> 5
        yield "listed_rarity", self.listed_rarity >> 5
        scripts, word_class = (
            tokens.script[self.member],
            levels.OF_WORD.take(tokens.pos[self.member]),
        )
        script = c.word_fold(np.bitwise_or, scripts)
        yield "script", levels.OF_SCRIPT.take(script)
        yield "head_script", levels.OF_SCRIPT.take(scripts[head])
        yield "head_class", word_class[head]
        yield "opening_class", word_class[opening]
        yield (
            "latin_share",
            steps(32 * self.per_document(c.whole * (script & Script.LATIN > 0)) / self.terms),
        )

    def words(self) -> Signals:
        """How the document uses the candidate's words, in any phrase."""
        c, found = self.c, self.c.found
        keys = self.tokens.words.key[self.word]
        order = key_order(keys)
        bounds = run_bounds(keys[order], c.member_document[order])
        counts = sizes_of(bounds)
        group = np.empty_like(order)
        group[order] = np.arange(len(counts)).repeat(counts)

        first_place = self.member_place[order[bounds[:-1]]]
        title_size = (c.body_start - c.text_start[:-1])[c.member_document[order[bounds[:-1]]]]
        when = np.where(
            first_place < 0,
            BODY + BODY * first_place // title_size,
            BODY + steps(np.maximum(first_place, 0) / NEAR_START),
        )
        when = np.minimum(when, 63).astype(np.uint8)[group]
        yield "earliest_word", c.word_fold(np.minimum, when)
        yield "latest_word", c.word_fold(np.maximum, when)
        yield "title_words", c.word_sum(when < BODY) * _SHARES / c.words

        # Steps are logarithms, so their mean is a geometric mean and their difference a ratio.
        count = steps(counts)[group]
        own, mean = steps(self.count), c.word_sum(count) / c.words
        yield "word_count", np.clip(40 + mean - steps(self.top_count)[c.document], 0, 63)
        yield "word_gain", np.maximum(mean - own, 0)
        yield "commonest_word", c.word_fold(np.maximum, count)
        yield "head_gain", np.maximum(count[c.word_after - 1], own) - own
        # Nakagawa's LR: how often a word has another to its left, and to its right.
        is_joined = np.ones(len(order) + 1, bool)
        is_joined[found.first[found.opens]] = is_joined[found.after[found.closes]] = False
        left, right = (
            steps(run_sums(side[order], bounds)) for side in (is_joined[:-1], is_joined[1:])
        )
        compounding = c.word_sum((left + right)[group]) / (2 * c.words)
        yield "compounding", compounding
        yield "compounding_gain", np.clip(32 + compounding - mean, 0, 63)

    def context(self) -> Signals:
        c, pos = self.c, self.tokens.pos
        before, after = pos[c.first_token - 1], pos[c.last_token + 1]
        yield "before", levels.BEFORE.take(before[self.earliest])
        yield "after", levels.AFTER.take(after[self.earliest])
        yield "with_particle", self.share(_PARTICLES.take(after))
        # 導入 + する, 便利 + だ
        yield "as_verb", self.share((after == Pos.DO) | (after == Pos.COPULA))
        yield "opens_line", self.share(before == Pos.LINE_END)
        yield "in_prose", self.share((pos[c.line_ends - 1] == Pos.PERIOD)[c.line])
        # 「量子」, 量子とは, 国際通貨基金(IMF)
        is_marked = (before == Pos.QUOTE) & (after == Pos.UNQUOTE) | (after == Pos.BRACKET)
        is_marked |= (before == Pos.BRACKET) & (after == Pos.UNBRACKET)
        is_marked |= (after == Pos.AND) & (pos.take(c.last_token + 2, mode="clip") == Pos.TOPIC)
        yield "marked", np.minimum(c.sum(is_marked), 3)

        # A stretch between periods is near enough to a sentence for these.
        stops = ((pos == Pos.LINE_END) | (pos == Pos.PERIOD)).nonzero()[0]
        stretch = np.arange(len(stops)).repeat(sizes_of(np.append(0, stops + 1)))[c.first_token]
        opening = stops.searchsorted(self.tokens.start.searchsorted(c.body_start))
        yield "first_sentence", steps(np.maximum(stretch[self.earliest] - opening[c.document], 0))
        # How much the terms around it matter, against the document's average.
        weight = ((steps(self.count) - 4.0) * (self.rarity_max >> 5)).repeat(c.count) * c.is_whole
        company = c.sum((np.bincount(stretch, weight)[stretch] - weight).astype(np.int64))
        yield (
            "company",
            steps(
                8 * company * self.per_document(c.count) / (self.count * self.per_document(company))
            ),
        )
        yield "crowd", steps(np.bincount(stretch, c.is_whole)[stretch[self.earliest]])
