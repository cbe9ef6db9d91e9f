"""Every distinct word that MeCab has printed, numbered and described once."""

import threading
from dataclasses import dataclass, fields
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis import background, scripts
from jtfidf.analysis.background import LONG_VOWEL, SHORTEST_WITH_OPTIONAL_VOWEL
from jtfidf.analysis.kinds import TRAITS, Kind, Script, Tag, Trait, kind_of
from jtfidf.analysis.tagger import END_OF_PIECE, Tagger
from jtfidf.arrays import Ints, Keys, lengths_of
from jtfidf.keys import string_keys

MAX_WORDS = 150_000
"""Past this the lexicon starts again, so that a stream of any length runs in flat memory."""

# A name keeps its spelling: the lemma of both 阿部 and 安倍 is アベ.
_KEYED_BY_LEMMA = {*range(Kind.NOUN, Kind.UNIT_NOUN + 1), Kind.LOOSE, Kind.ADJECTIVAL, Kind.SUFFIX}


def fold(spelling: str) -> str:
    """iPhone 15 and IPHONE15, パブリック・ドメイン and パブリックドメイン are one term."""
    return spelling.casefold().replace(" ", "").replace("・", "")


def without_optional_vowel(key: str) -> str:
    """トランスフォーマー and トランスフォーマ are one term."""
    return key.removesuffix(LONG_VOWEL) if len(key) >= SHORTEST_WITH_OPTIONAL_VOWEL else key


@dataclass(frozen=True)
class Words:
    """Columns to index with word numbers."""

    width: Ints
    """The length of the surface with the spaces before it."""
    size: Ints
    kind: NDArray[np.uint8]
    script: NDArray[np.uint8]
    traits: NDArray[np.uint8]
    key: Keys
    key_size: Ints
    spelling: Keys
    rarity: Ints


class Lexicon(dict[str, int]):
    """Maps a line to its number. Hold `lock` while using it.

    A line is a surface and a tag, separated by tabs. A listed term adds its key, a synonym its name.
    """

    def __init__(self, tagger: Tagger) -> None:
        self.tagger = tagger
        self.lock = threading.RLock()
        self._start_again()

    def _start_again(self) -> None:
        # New objects, because earlier tokens still refer to the old ones.
        self.clear()
        self.lines = [f"\t{Tag.LINE_END}"]
        self.key_strings: list[str] = []
        self[END_OF_PIECE] = 0
        self.words = self._describe(self.lines)

    def limit_size(self) -> None:
        if len(self) > MAX_WORDS:
            self._start_again()

    def __missing__(self, line: str) -> int:
        self[line] = number = len(self.lines)
        self.lines.append(line)
        return number

    def number(self, lines: list[str]) -> Ints:
        try:
            numbers = np.fromiter(map(self.__getitem__, lines), np.intp, len(lines))
            known = len(self.key_strings)
            if known < len(self.lines):
                self._store(known, self._describe(self.lines[known:]))
        except BaseException:
            # An interrupted notebook cell must not leave words half described.
            self._start_again()
            raise
        return numbers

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
        rows = [line.split("\t") for line in lines]
        surfaces = [row[0].lstrip(" ") for row in rows]
        script = scripts.of_words(surfaces)
        folded = list(map(fold, surfaces))
        kinds, keys = [], folded.copy()
        for place, (row, surface, bits) in enumerate(
            zip(rows, surfaces, script.tolist(), strict=True)
        ):
            tag = int(row[1])
            kind = kind_of(surface, tag, bits)
            if kind in _KEYED_BY_LEMMA:
                entry = self.tagger.look_up(surface, tag)
                if entry is None:
                    kind = Kind.UNKNOWN if bits != Script.HIRAGANA else Kind.OTHER
                elif entry[0] != surface and not bits & Script.LATIN:
                    keys[place] = fold(entry[0])
            elif len(row) > 2:
                keys[place] = row[2]
            kinds.append(kind)
        self.key_strings += keys
        whole_keys = list(map(without_optional_vowel, keys))
        key_size = lengths_of(keys)
        traits = np.array([TRAITS.get(surface, 0) for surface in surfaces], np.uint8)
        traits[key_size != lengths_of(whole_keys)] |= Trait.OPTIONAL_VOWEL
        return Words(
            width=lengths_of([row[0] for row in rows]),
            size=lengths_of(surfaces),
            kind=np.array(kinds, np.uint8),
            script=script,
            traits=traits,
            key=string_keys(keys),
            key_size=key_size,
            spelling=string_keys(surfaces),
            rarity=background.rarity_of_either(
                string_keys(whole_keys), string_keys(list(map(without_optional_vowel, folded)))
            ),
        )


@cache
def shared_lexicon(user_dictionary: str | None) -> Lexicon:
    """One for each dictionary in a process, because MeCab never frees a tagger."""
    return Lexicon(Tagger(user_dictionary))
