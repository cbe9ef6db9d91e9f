"""Every distinct word that MeCab has printed, numbered and described once."""

from dataclasses import dataclass, fields
from functools import cache
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis.words import background, known, scripts
from jtfidf.analysis.words.describing import pos_of
from jtfidf.analysis.words.folding import fold, term_keys
from jtfidf.analysis.words.lists import bits_by_word
from jtfidf.analysis.words.pos import COMMON_NOUNS, Pos, Script, Tag, any_of
from jtfidf.analysis.words.tagger import END_OF_PIECE, UNKNOWN_MARK, Tagger, parts_of_speech
from jtfidf.core.arrays import (
    Bools,
    Ints,
    Keys,
    key_order,
    lengths_of,
    offsets,
    run_bounds,
    sizes_of,
)
from jtfidf.core.keys import code_points, slice_keys, string_keys
from jtfidf.core.locks import fork_safe_lock

CAPACITY = 250_000
"""Past this the lexicon starts again, so that a stream of any length runs in flat memory."""

_RECENT_BITS = 18

# A name keeps its spelling: the lemma of both 阿部 and 安倍 is アベ.
_KEYED_BY_LEMMA = (COMMON_NOUNS | any_of(Pos.LOOSE, Pos.ADJECTIVAL, Pos.SUFFIX)).tolist()


@dataclass(frozen=True)
class Words:
    """Columns to index with word numbers."""

    width: Ints
    """The length of the surface with the spaces before it."""
    size: Ints
    pos: NDArray[np.uint8]
    script: NDArray[np.uint8]
    lists: NDArray[np.uint64]
    spelling: Keys
    """Of the surface."""
    key: Keys
    """Of the lemma, which variants share."""
    key_size: Ints
    folded: Keys
    """Of the surface without case, spaces or ・, as the table of known phrases has it."""
    folded_size: Ints
    facts: NDArray[np.uint16]
    meaning: NDArray[np.uint16]
    focus: NDArray[np.uint8]
    tag: Ints
    opening: Keys
    """The code points of its first two characters, the first in the low half."""
    ending: Keys
    """And of its last two, the last in the low half."""
    has_optional_vowel: Bools
    is_plain_number: Bools
    """15 and 3.1 may be a version, unlike 1,000 or 10:30."""
    rarity: Ints


class Lexicon:
    """Numbers the lines that describe words. Hold `lock` while using it.

    A line is a surface and a tag, with a tab between. A listed term adds its key, and a synonym
    its name.
    """

    def __init__(self, tagger: Tagger) -> None:
        self.tagger = tagger
        self.lock = fork_safe_lock()
        self._start_again()

    def _start_again(self) -> None:
        # New objects, because earlier tokens still refer to the old ones.
        self.lines = [f"\t{Tag.LINE_END}"]
        self.key_strings: list[str] = []
        self.memo: dict[object, Any] = {}
        self.words = self._describe(self.lines)
        self._numbers = {END_OF_PIECE: 0}
        self._recent_hash = np.zeros(1 << _RECENT_BITS, np.uint64)
        self._recent_number = np.zeros(1 << _RECENT_BITS, np.int32)

    def limit_size(self) -> None:
        if len(self.lines) > CAPACITY:
            self._start_again()

    def entry(self, surface: str, tag: int) -> tuple[str, str, str]:
        """A word's lemma, dictionary form and part of speech."""
        with self.lock:
            lemma, base = self.tagger.look_up(surface, tag) or (surface, surface)
            return lemma, base, parts_of_speech()[self.tagger.meant_id(surface, tag)]

    def number(self, text: str) -> Ints:
        """The number of each line. Every line ends with a line break."""
        try:
            return self._number(text)
        except BaseException:
            # An interrupted notebook cell must not leave words half described.
            self._start_again()
            raise

    def _number(self, text: str) -> Ints:
        # Splitting the text and asking a dict would take a third of MeCab's own time. Instead,
        # lines are hashed where they lie, and a table of recent hashes answers for nearly all.
        codes = code_points(text)
        ends = (codes == ord("\n")).nonzero()[0]
        starts = np.append(0, ends[:-1] + 1)
        hashes = slice_keys(codes, starts, ends)
        slots = (hashes >> np.uint64(64 - _RECENT_BITS)).view(np.int64)
        numbers = self._recent_number.take(slots).astype(np.intp)
        missed = (self._recent_hash.take(slots) != hashes).nonzero()[0]
        if len(missed):
            missed = missed[key_order(hashes[missed])]
            bounds = run_bounds(hashes[missed])
            first = missed[bounds[:-1]]
            places = zip(starts[first].tolist(), ends[first].tolist(), strict=True)
            found = self._look_up([text[start:end] for start, end in places])
            numbers[missed] = found.repeat(sizes_of(bounds))
            kept = run_bounds(slots[first])[:-1]
            self._recent_hash[slots[first[kept]]] = hashes[first[kept]]
            self._recent_number[slots[first[kept]]] = found[kept]
        return numbers

    def _look_up(self, lines: list[str]) -> Ints:
        if new := [line for line in lines if line not in self._numbers]:
            start = len(self.lines)
            self._numbers.update(zip(new, count(start)))
            self.lines += new
            self._store(start, self._describe(new))
        return np.fromiter(map(self._numbers.__getitem__, lines), np.intp, len(lines))

    def _store(self, start: int, new: Words) -> None:
        end = len(self.lines)
        columns: dict[str, Any] = {}
        for field in fields(Words):
            column = getattr(self.words, field.name)
            if len(column) < end:
                column = np.resize(column, 2 * end)
            column[start:end] = getattr(new, field.name)
            columns[field.name] = column
        self.words = Words(**columns)

    def _describe(self, lines: list[str]) -> Words:
        spaced, _, tags = zip(*(line.partition("\t") for line in lines), strict=True)
        surfaces = [surface.lstrip(" ") for surface in spaced]
        script = scripts.of_words(surfaces)
        folded = fold("\n".join(surfaces)).split("\n")
        parts, numbers, keys = [], [], folded.copy()
        for place, (surface, tag, bits) in enumerate(
            zip(surfaces, tags, script.tolist(), strict=True)
        ):
            if "\t" in tag:
                tag, keys[place], *_ = tag.split("\t")
            is_entry = not tag.startswith("-") and (tag == "0" or tag[0] != UNKNOWN_MARK)
            meant = self.tagger.meant_id(surface, int(tag)) if is_entry else int(tag)
            pos = pos_of(surface, meant, bits)
            if _KEYED_BY_LEMMA[pos]:
                entry = self.tagger.look_up(surface, int(tag)) if is_entry else None
                if entry is None:
                    pos = Pos.UNKNOWN if bits != Script.HIRAGANA else Pos.OTHER
                elif entry[0] != surface and not bits & Script.LATIN:
                    keys[place] = fold(entry[0])
            parts.append(pos)
            numbers.append(meant if is_entry else min(meant, -meant))
        self.key_strings += keys
        key, whole_key = string_keys(keys), term_keys(keys)
        lists, sizes = bits_by_word(), lengths_of(surfaces)
        # No known phrase runs across the end of a line.
        folded_or_end = [
            each if surface else "\n" for each, surface in zip(folded, surfaces, strict=True)
        ]
        folded_key = string_keys(folded_or_end)
        meaning = known.meanings_of(folded_key)
        meaning = np.where(meaning, meaning, known.meanings_of(key))
        codes = code_points("\n" + "\n".join(surfaces) + "\n\n").astype(np.uint64)
        starts = offsets(sizes + 1)[:-1] + 1
        ends = starts + sizes
        return Words(
            width=lengths_of(spaced),
            size=sizes,
            pos=np.array(parts, np.uint8),
            script=script,
            lists=np.array([lists.get(surface, 0) for surface in surfaces], np.uint64),
            spelling=string_keys(surfaces),
            key=key,
            key_size=lengths_of(keys),
            folded=folded_key,
            folded_size=lengths_of(folded_or_end),
            facts=known.facts_of(folded_key),
            meaning=meaning >> np.uint16(known.FOCUS_BITS),
            focus=meaning.astype(np.uint8) % (1 << known.FOCUS_BITS),
            tag=np.array(numbers, np.int16),
            opening=codes[starts] | (codes[starts + 1] * (sizes > 0)) << np.uint64(32),
            ending=codes[ends - 1] | (codes[ends - 2] * (sizes > 0)) << np.uint64(32),
            has_optional_vowel=key != whole_key,
            is_plain_number=(script == Script.DIGIT)
            & np.array([surface.replace(".", "").isdigit() for surface in surfaces]),
            rarity=background.rarity_of_either(whole_key, term_keys(folded)),
        )


@cache
def shared_lexicon(user_dictionary: str | None, compiled_at: int) -> Lexicon:
    """One for each build of a dictionary in a process, because MeCab never frees a tagger."""
    return Lexicon(Tagger(user_dictionary))
