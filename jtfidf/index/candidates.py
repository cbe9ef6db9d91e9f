"""Mentions grouped into candidates: one for each distinct phrase of each document."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis.analyzer import Analysis
from jtfidf.analysis.names.kinds import KINDS, Kind
from jtfidf.analysis.phrases.mentions import Role
from jtfidf.analysis.words import background
from jtfidf.analysis.words.pos import Pos
from jtfidf.analysis.words.tokens import Spans
from jtfidf.core.arrays import (
    Bools,
    Ints,
    key_order,
    locate,
    offsets,
    owners,
    ranges,
    run_bounds,
    run_sums,
    sizes_of,
)
from jtfidf.core.locks import cached_property


class Candidates:
    """Ordered by key and then by document."""

    def __init__(self, analysis: Analysis) -> None:
        self.tokens, self.mentions = tokens, mentions = analysis.tokens, analysis.mentions
        self.text_start = tokens.normal.places(tokens.text_starts)
        self.body_start = tokens.normal.places(analysis.body_starts)
        self.member_document = owners(mentions.member.searchsorted(tokens.text_bounds))

        # For each mention, grouped by candidate and in text order within it.
        self.order = key_order(mentions.key)
        self.first, self.after = mentions.first[self.order], mentions.after[self.order]
        self.first_token, self.last_token = (
            mentions.member[self.first],
            mentions.member[self.after - 1],
        )
        self.opens, self.closes = mentions.opens[self.order], mentions.closes[self.order]
        self.role, self.field = mentions.role[self.order], mentions.field[self.order]
        self.is_whole = self.opens & self.closes
        keys, self.mention_document = mentions.key[self.order], self.member_document[self.first]

        # For each candidate.
        self.bounds = run_bounds(keys, self.mention_document)
        self.key = keys[self.bounds[:-1]]
        self.document = self.mention_document[self.bounds[:-1]]
        self.count = sizes_of(self.bounds)
        self.whole = self.sum(self.is_whole)
        self.terms = self.sum(self.role == Role.TERM)
        self.shown = mentions.shown(self.order, self.bounds)
        self.word_first, self.word_after = self.first[self.shown], self.after[self.shown]
        self.words = self.word_after - self.word_first

    def sum(self, values: NDArray[Any]) -> Ints:
        """Over each candidate's mentions."""
        return run_sums(values, self.bounds)

    def word_sum(self, values: NDArray[Any]) -> Ints:
        """Over each candidate's words, of a value for each member token."""
        sums = offsets(values)
        return sums[self.word_after] - sums[self.word_first]

    def word_fold(self, operation: np.ufunc, values: NDArray[Any]) -> NDArray[Any]:
        """The largest, smallest or union over each candidate's words."""
        result: NDArray[Any] = operation(values[self.word_first], values[self.word_after - 1])
        operation.at(result, self._middle_words[0], values[self._middle_words[1]])
        return result

    @cached_property
    def _middle_words(self) -> tuple[Ints, Ints]:
        long = (self.words > 2).nonzero()[0]
        sizes = self.words[long] - 2
        return long.repeat(sizes), ranges(self.word_first[long] + 1, sizes)

    @cached_property
    def kind(self) -> NDArray[np.uint8]:
        """Its commonest kind of name, if a third of its whole mentions are names."""
        kinds = self.mentions.kind[self.order]
        named = kinds.nonzero()[0]
        rows, inverse = np.unique(owners(self.bounds)[named], return_inverse=True)
        votes = np.bincount(inverse * len(KINDS) + kinds[named], minlength=len(rows) * len(KINDS))
        votes = votes.reshape(-1, len(KINDS))
        kind = np.full(len(self.key), Kind.TERM, np.uint8)
        kind[rows] = votes.argmax(axis=1) * (3 * votes.sum(axis=1) >= self.whole[rows])
        return kind

    @cached_property
    def asides(self) -> Ints:
        return self.sum(self.mentions.is_aside[self.order])

    @cached_property
    def aliases(self) -> tuple[Ints, Ints]:
        """The candidate and the first mention of each of its other forms, by the form's key."""
        places = self.mentions.merged_by[self.order].nonzero()[0]
        places = places[key_order(self.mentions.form[self.order[places]])]
        rows = self.bounds.searchsorted(places, side="right") - 1
        firsts = run_bounds(self.mentions.form[self.order[places]], rows)[:-1]
        return rows[firsts], places[firsts]

    @cached_property
    def word_rarity(self) -> Ints:
        """For each member token."""
        return self.tokens.words.rarity[self.tokens.word[self.mentions.member]]

    @cached_property
    def rarity_sum(self) -> Ints:
        return self.word_sum(self.word_rarity)

    @cached_property
    def rarity_max(self) -> Ints:
        return self.word_fold(np.maximum, self.word_rarity)

    @cached_property
    def listed_rarity(self) -> Ints:
        return background.rarity(self.key)

    @property
    def rarity(self) -> Ints:
        return background.phrase_rarity(
            self.listed_rarity, self.rarity_max, self.rarity_sum, self.words
        )

    @cached_property
    def line_ends(self) -> Ints:
        """A label such as 【速報】 counts as a line, since it is repeated as a footer is."""
        tokens = self.tokens
        is_end: Bools = tokens.pos == Pos.LINE_END
        brackets = ((tokens.pos == Pos.BRACKET) | (tokens.pos == Pos.UNBRACKET)).nonzero()[0]
        codes = tokens.normal.codes[tokens.start[brackets]]
        is_end[brackets[(codes == ord("【")) | (codes == ord("】"))]] = True
        return is_end.nonzero()[0]

    @cached_property
    def line(self) -> Ints:
        """For each mention."""
        return owners(np.append(0, self.line_ends + 1))[self.first_token]

    @cached_property
    def nesting(self) -> tuple[Ints, Ints]:
        """Pairs of candidates: one, and a longer one that holds it."""
        mentions = self.mentions
        candidate = np.empty_like(self.order)
        candidate[self.order] = owners(self.bounds)
        outer = (self.words > 1).nonzero()[0]
        # The mentions that start within a phrase lie together, since they are in text order.
        starting = offsets(np.bincount(mentions.first, minlength=len(mentions.member)))
        begin = starting[self.word_first[outer]]
        sizes = starting[self.word_after[outer]] - begin
        inner, outer = ranges(begin, sizes), outer.repeat(sizes)
        kept = (
            (mentions.after[inner] <= self.word_after[outer]) & (candidate[inner] != outer)
        ).nonzero()[0]
        short, long = self._short_names()
        return np.append(candidate[inner[kept]], short), np.append(outer[kept], long)

    def _short_names(self) -> tuple[Ints, Ints]:
        """中日 beside 中日ドラゴンズ: a name has no inner phrase, but may hold a shorter name."""
        long = ((self.kind != Kind.TERM) & (self.words > 1)).nonzero()[0]
        first, after = self.first_token[self.shown], self.last_token[self.shown] + 1
        sizes = self.words[long] - 1
        cuts, long = ranges(first[long] + 1, sizes), long.repeat(sizes)
        ends = Spans.joined(Spans(first[long], cuts), Spans(cuts, after[long]))
        # 東京 is another thing than 東京大学.
        is_short = (self.whole > 0) & (self.kind != Kind.PLACE) & (self.kind != Kind.TERM)
        short = is_short.nonzero()[0]
        keys = self.tokens.keys_in_document(Spans(first[short], after[short]))
        order = keys.argsort()
        found = locate(keys[order], self.tokens.keys_in_document(ends))
        return short[order[found[found >= 0]]], np.append(long, long)[found >= 0]
