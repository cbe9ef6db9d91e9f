"""The tags and their spellings, and where a text writes them."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis.analyzer import Analyzer
from jtfidf.analysis.words.folding import lower_codes
from jtfidf.analysis.words.named_keys import literal_keys
from jtfidf.analysis.words.normalize import normalize_all
from jtfidf.analysis.words.pos import Pos
from jtfidf.analysis.words.tokens import Spans, Tokens
from jtfidf.analysis.words.user_lists import groups_in, read_words
from jtfidf.core.arrays import Bools, Ints, Keys, offsets, ranges
from jtfidf.core.errors import InputError
from jtfidf.core.keys import JoinedKeys, KeySet, code_points, slice_keys, string_keys
from jtfidf.core.locks import cached_property
from jtfidf.reading.records import is_missing

GivenTags: TypeAlias = Iterable[str] | Mapping[str, Iterable[str] | str] | os.PathLike[str]

LONGEST_TAG = 200
# The tag github-actions is written GitHub Actions.
_JOINERS = code_points(" ・-_")


class KeyedTags:
    """Keys that stand for tags. One key may stand for several."""

    def __init__(self, keys: Keys, tags: Ints) -> None:
        distinct, inverse, self._sizes = np.unique(keys, return_inverse=True, return_counts=True)
        self._keys, self._starts = KeySet(distinct), offsets(self._sizes)
        self._tags = tags[inverse.argsort(kind="stable")]

    def find(self, keys: Keys) -> tuple[Ints, Ints]:
        """Pairs of a place among these keys and a tag."""
        found = self._keys.find(keys)
        places = (found >= 0).nonzero()[0]
        sizes = self._sizes[found[places]]
        return places.repeat(sizes), self._tags[ranges(self._starts[found[places]], sizes)]


@dataclass(frozen=True, eq=False)
class TagList:
    """Tags are numbered in order. Keys are never saved, so they follow the installed rules."""

    spellings: dict[str, list[str]]
    """Each tag, and its other spellings."""
    analyzer: Analyzer

    @classmethod
    def given(cls, tags: GivenTags, analyzer: Analyzer) -> "TagList":
        if isinstance(tags, os.PathLike):
            groups = list(map(_cleaned, groups_in(tags)))
        elif isinstance(tags, Mapping):
            groups = [
                _cleaned([tag]) + _cleaned([others] if isinstance(others, str) else others)
                for tag, others in tags.items()
            ]
        else:
            groups = [[tag] for tag in _cleaned(tags)]
        groups = [group for group in groups if group]
        if not groups:
            raise InputError("The list of tags is empty.")
        return cls._merged(groups, analyzer)[0]

    @classmethod
    def used_in(
        cls, keywords: Iterable[Iterable[str]], analyzer: Analyzer
    ) -> tuple["TagList", list[list[int]]]:
        """An archive's tags, each in its commonest spelling, and the numbers of each document's."""
        given = [[] if is_missing(tags) else _cleaned(tags) for tags in keywords]
        uses = Counter(tag for tags in given for tag in tags)
        if not uses:
            raise InputError("No document has a tag, so there is nothing to learn from.")
        ordered = sorted(uses, key=lambda tag: (-uses[tag], tag))
        merged, numbers = cls._merged([[tag] for tag in ordered], analyzer)
        number_of = dict(zip(ordered, numbers, strict=True))
        return merged, [sorted({number_of[tag] for tag in tags}) for tags in given]

    @classmethod
    def _merged(cls, groups: list[list[str]], analyzer: Analyzer) -> tuple["TagList", list[int]]:
        """Java and java, サーバー and サーバ are one tag, which is spelt as the first."""
        keys = literal_keys([group[0] for group in groups]).tolist()
        merged: dict[int, list[str]] = {}
        for key, group in zip(keys, groups, strict=True):
            merged.setdefault(key, []).extend(group)
        number_of = {key: number for number, key in enumerate(merged)}
        spellings = {tag: others for tag, *others in map(dict.fromkeys, merged.values())}
        return cls(spellings, analyzer), [number_of[key] for key in keys]

    @cached_property
    def names(self) -> list[str]:
        return list(self.spellings)

    @cached_property
    def _forms(self) -> tuple[list[str], Ints]:
        """Every spelling, and its tag."""
        groups = [[tag, *others] for tag, others in self.spellings.items()]
        tags = np.arange(len(groups)).repeat(list(map(len, groups)))
        return [form for group in groups for form in group], tags

    @cached_property
    def as_phrases(self) -> KeyedTags:
        """By the keys of candidates, which know that 子ども服 is 子供服."""
        forms, tags = self._forms
        keys = self.analyzer.keys_of(forms)
        return KeyedTags(keys.ravel(), np.tile(tags, len(keys)))

    @cached_property
    def _as_letters(self) -> tuple[KeyedTags, KeySet]:
        """By their letters alone; and every opening of those."""
        forms, tags = self._forms
        letters = [
            _letters(code_points(form))[0].tobytes().decode("utf-32-le")
            for form in normalize_all(forms)
        ]
        openings = [form[:size] for form in letters for size in range(1, len(form) + 1)]
        return KeyedTags(string_keys(letters), tags), KeySet(np.unique(string_keys(openings)))

    def written_in(self, tokens: Tokens) -> tuple[Spans, Ints]:
        """Runs of whole words that spell a tag, be it a candidate or not: お金の話, 食べる."""
        tags, openings = self._as_letters
        codes, is_letter = _letters(tokens.normal.codes)
        place = offsets(is_letter)
        start, end = place[tokens.start], place[tokens.end]
        keys = JoinedKeys(slice_keys(codes, start, end), end - start)
        is_broken = tokens.pos == Pos.LINE_END
        first = last = (end > start).nonzero()[0]
        found: list[Sequence[Ints]] = [(first[:0],) * 3]
        for _ in range(LONGEST_TAG):
            if not len(first):
                break
            key = keys.of(first, last + 1)
            goes_on = (openings.holds(key) & ~is_broken[last]).nonzero()[0]
            first, last = first[goes_on], last[goes_on]
            places, tag = tags.find(key[goes_on])
            is_end = end[last[places]] > start[last[places]]
            found.append((first[places[is_end]], last[places[is_end]] + 1, tag[is_end]))
            last = last + 1
        first, after, tag = map(np.concatenate, zip(*found, strict=True))
        return Spans(first, after), tag


def _letters(codes: NDArray[np.uint32]) -> tuple[NDArray[np.uint32], Bools]:
    is_letter = np.logical_and.reduce([codes != joiner for joiner in _JOINERS])
    return lower_codes(codes[is_letter]), is_letter


def _cleaned(tags: Iterable[str]) -> list[str]:
    if isinstance(tags, str | bytes) or not isinstance(tags, Iterable):
        raise TypeError(f'Expected a list of tags such as ["半導体"], not {tags!r:.80}.')
    cleaned = [word for tag in tags for word in read_words("tags", [tag])]
    if (longest := max(cleaned, key=len, default="")) and len(longest) > LONGEST_TAG:
        raise InputError(f"A tag has at most {LONGEST_TAG} characters, unlike {longest[:30]}….")
    return cleaned
