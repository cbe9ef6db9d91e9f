"""What several signals share: each candidate's counts, places, words and surroundings."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis.phrases.mentions import Field
from jtfidf.analysis.words.known import facts_of
from jtfidf.analysis.words.pos import Pos
from jtfidf.core.arrays import (
    Bools,
    Floats,
    Ints,
    key_order,
    owners,
    run_bounds,
    run_sums,
    sizes_of,
    steps,
)
from jtfidf.core.locks import cached_property
from jtfidf.index.candidates import Candidates

HIGHEST = 63
"""Every signal lies between 0 and this."""
SHARES = 12
"""A share of 1 is this many steps: halves, thirds and quarters are then exact."""
NEAR_START = 30
"""Positions are counted in steps from this many characters."""
BODY = 8
"""`when_first_used` is below this in the title."""


class Measures:
    """Unless it says otherwise, an array has one value for each candidate of `candidates`."""

    def __init__(self, candidates: Candidates) -> None:
        self.candidates = c = candidates
        self.tokens, self.member = c.tokens, c.mentions.member
        self.word = c.tokens.word[self.member]
        """For each member token."""
        self.count = c.count.astype(np.float32)
        self.size = c.text_start[1:] - c.body_start
        """Of each document's text, in characters."""
        self.member_place = c.tokens.start[self.member] - c.body_start[c.member_document]
        self.place = np.maximum(self.member_place[c.first], 0).astype(np.float32)
        """For each mention: how many characters of the text come before it."""
        self.is_in_title: Bools = c.field == Field.TITLE
        """For each mention."""
        self.in_title = c.sum(self.is_in_title)
        self.in_text = self.in_title < c.count
        self.earliest = np.minimum(c.bounds[:-1] + self.in_title, c.bounds[1:] - 1)
        """Its first mention in the text, if it has one."""
        self.first_place, self.last_place = self.place[self.earliest], self.place[c.bounds[1:] - 1]
        self.text_size = np.maximum(self.size, 1).astype(np.float32)[c.document]
        self.terms = self.per_document(c.whole)
        top_count = np.ones(len(self.size), np.float32)
        np.maximum.at(top_count, c.document, self.count)
        self.top_count = top_count[c.document]
        """The count of its document's commonest candidate."""
        self.head, self.opening = c.word_after - 1, c.word_first
        """Its last and its first word, among the member tokens."""
        self.before, self.after = c.tokens.pos[c.first_token - 1], c.tokens.pos[c.last_token + 1]
        """For each mention, the part of speech on either side."""

    def per_document(self, values: NDArray[Any]) -> NDArray[np.float32]:
        """The total of each candidate's document, at least 1."""
        document = self.candidates.document
        totals = np.bincount(document, values, len(self.size))
        return np.maximum(totals, 1).astype(np.float32)[document]

    def share(self, flags: Bools) -> Floats:
        """Of each candidate's mentions, from 0 to SHARES."""
        shares: Floats = (self.candidates.sum(flags) * SHARES).astype(np.float32) / self.count
        return shares

    @cached_property
    def usual_words(self) -> Floats:
        """How many words the terms of its document have on average."""
        c = self.candidates
        return self.per_document(c.words * c.whole) / self.terms

    @cached_property
    def facts(self) -> NDArray[np.uint16]:
        c = self.candidates
        first, last = c.first_token[c.shown], c.last_token[c.shown]
        facts, long = self.tokens.words.facts[self.tokens.word[first]], (first < last).nonzero()[0]
        facts[long] = facts_of(self.tokens.folded_keys.of(first[long], last[long] + 1))
        return facts

    @cached_property
    def word_focus(self) -> NDArray[np.uint8]:
        return self.tokens.words.focus[self.word]

    @cached_property
    def word_script(self) -> NDArray[np.uint8]:
        return self.tokens.script[self.member]

    @cached_property
    def script(self) -> NDArray[np.uint8]:
        return self.candidates.word_fold(np.bitwise_or, self.word_script)

    @cached_property
    def _word_groups(self) -> tuple[Ints, Ints, Ints]:
        """Member tokens ordered by word and document, the bounds of those groups, and each's."""
        keys = self.tokens.words.key[self.word]
        order = key_order(keys)
        bounds = run_bounds(keys[order], self.candidates.member_document[order])
        group = np.empty_like(order)
        group[order] = owners(bounds)
        return order, bounds, group

    @cached_property
    def when_first_used(self) -> NDArray[np.uint8]:
        """For each member token, how early its document first uses the word."""
        c, (order, bounds, group) = self.candidates, self._word_groups
        firsts = order[bounds[:-1]]
        place = self.member_place[firsts]
        title_size = (c.body_start - c.text_start[:-1])[c.member_document[firsts]]
        in_text = BODY + steps(np.maximum(place, 0) / NEAR_START)
        when = np.where(place < 0, BODY + BODY * place // title_size, in_text)
        result: NDArray[np.uint8] = np.minimum(when, HIGHEST).astype(np.uint8)[group]
        return result

    @cached_property
    def word_uses(self) -> NDArray[np.uint8]:
        """For each member token, in steps, how often its document uses the word in any phrase."""
        _, bounds, group = self._word_groups
        return steps(sizes_of(bounds))[group]

    @cached_property
    def mean_word_uses(self) -> Floats:
        """Steps are logarithms, so their mean is a geometric mean and their difference a ratio."""
        return self.candidates.word_sum(self.word_uses) / self.candidates.words

    @cached_property
    def compounding(self) -> Floats:
        """Nakagawa's LR: how often its words have another to their left, and to their right."""
        c, (order, bounds, group) = self.candidates, self._word_groups
        mentions, is_joined = c.mentions, np.ones(len(order) + 1, bool)
        is_joined[mentions.first[mentions.opens]] = False
        is_joined[mentions.after[mentions.closes]] = False
        is_joined[run_bounds(c.member_document)] = False
        left, right = (
            steps(run_sums(side[order], bounds)) for side in (is_joined[:-1], is_joined[1:])
        )
        return c.word_sum((left + right)[group]) / (2 * c.words)

    @cached_property
    def stops(self) -> Ints:
        """The tokens that end a stretch, which is near enough to a sentence for a signal."""
        pos = self.tokens.pos
        return np.nonzero((pos == Pos.LINE_END) | (pos == Pos.PERIOD))[0]

    @cached_property
    def stretch(self) -> Ints:
        """For each mention."""
        return owners(np.append(0, self.stops + 1))[self.candidates.first_token]
