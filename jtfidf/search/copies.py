"""Documents that repeat an earlier one, exactly or nearly.

The score is Dice's coefficient of two texts' sets of three-character pieces. With pieces ordered
from the rarest, two texts that reach the threshold must share one of their first few, so only those
are indexed and nothing is missed (prefix filtering: Bayardo, Ma and Srikant, 2007).
"""

import math
from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import compress
from numbers import Real
from typing import NamedTuple

import numpy as np

from jtfidf.analysis.words.normalize import normalize_all
from jtfidf.core.arrays import Bools, Ints, Keys, distinct, lengths_of
from jtfidf.core.keys import BASE, code_points
from jtfidf.core.regex import regex
from jtfidf.display.table import Table
from jtfidf.reading.records import Id, Record, in_batches
from jtfidf.search.negation import differ_by_negation

LOWEST_THRESHOLD = 0.5
"""Below this a text is no copy, and nearly every pair would have to be compared."""
# C++, C#, ▲5%, ¥500, ○, ★★ and emoji say something, as do the marks of -5, 1.5, 1/2 and 1~2.
_SIGNS = "+#%&<=>$¥€£±×÷←-⋿■-➿⬀-⯿\U0001f300-\U0001faff"
# A ● before the first word is only a bullet.
_PUNCTUATION = regex(rf"\A[■□●◆◇](?=[^\W\d])|(?!-[.$¥]?\d|(?<=\d)[./:~〜]\d)[^\w{_SIGNS}]")
_WORD = regex(r"\w")
_COUNTER_BITS = 22
_ROUNDING = 1e-9


@dataclass(frozen=True, slots=True)
class Duplicate:
    id: Id | None
    other: Id | None
    """The earlier document that it repeats."""
    score: float


class Duplicates(Table[Duplicate]):
    """A row for each copy, in the order of the documents."""

    columns = ("id", "other", "score")

    @property
    def ids(self) -> list[Id | None]:
        return [item.id for item in self]


def duplicates(records: Sequence[Record], chosen: Bools, threshold: float) -> Duplicates:
    if not isinstance(threshold, Real) or not LOWEST_THRESHOLD <= threshold <= 1:
        raise ValueError(f"threshold must be from {LOWEST_THRESHOLD} to 1, not {threshold!r}.")
    records = list(compress(records, chosen.tolist()))
    first_of: dict[str, int] = {}
    found: dict[int, tuple[int, float]] = {}
    for number, text in enumerate(_bare_texts(records)):
        if _WORD.search(text) and first_of.setdefault(text, number) != number:
            found[number] = first_of[text], 1.0
    originals = _Originals(list(first_of), threshold)
    numbers = list(first_of.values())
    for place, number in enumerate(numbers):
        if nearest := originals.match_or_add(place):
            found[number] = numbers[nearest.place], nearest.score
    return Duplicates(
        [
            Duplicate(records[number].id, records[other].id, score)
            for number, (other, score) in sorted(found.items())
        ]
    )


def _bare_texts(records: Sequence[Record]) -> Iterator[str]:
    for batch in in_batches(records):
        texts = normalize_all(["".join(f"{each.title}{each.text}".split()) for each in batch])
        yield from (_PUNCTUATION.sub("", text.casefold().replace("−", "-")) for text in texts)


def _pieces(text: str) -> Keys:
    """A key for each distinct piece. With a space at each end, even 可 has one."""
    codes = code_points(f" {text} ").astype(np.uint64)
    # Three code points fit in 63 bits, and an odd factor mixes them with no collision.
    return distinct((codes[:-2] << 42 | codes[1:-1] << 21 | codes[2:]) * np.uint64(BASE))


class _Match(NamedTuple):
    place: int
    score: float


class _Originals:
    """The texts so far that are no copies. A thousand copies of one text each meet only that."""

    def __init__(self, texts: list[str], threshold: float) -> None:
        pieces = list(map(_pieces, texts))
        self._texts, self._pieces, self._threshold = texts, pieces, threshold - _ROUNDING
        self._sizes = lengths_of(pieces)
        # Any fixed order of pieces is right, so counters that some pieces share will do.
        self._counts = np.zeros(1 << _COUNTER_BITS, np.int32)
        for each in pieces:
            self._counts[each >> (64 - _COUNTER_BITS)] += 1
        self._sketches = _Sketches(self._sizes)
        self._all = array("i")
        self._heads: defaultdict[int, array[int]] = defaultdict(partial(array, "i"))
        self._tails: defaultdict[int, array[int]] = defaultdict(partial(array, "i"))

    def match_or_add(self, place: int) -> _Match | None:
        """The original that is nearest to this text. If none is near enough, it becomes one."""
        head, tail = self._rarest(self._pieces[place])
        if not head and not tail:
            return None
        self._sketches.draw(place, self._pieces[place])
        others = self._sharing(head, tail)
        if len(others) and (best := self._nearest(place, others)):
            return best
        self._all.append(place)
        for index, pieces in ((self._heads, head), (self._tails, tail)):
            for piece in pieces:
                index[piece].append(place)
        return None

    def _rarest(self, pieces: Keys) -> tuple[list[int], list[int]]:
        """A match with more pieces has one of the head. One with fewer may start in the tail."""
        size, threshold = len(pieces), self._threshold
        counts = self._counts[pieces >> (64 - _COUNTER_BITS)]
        head = size - math.ceil(threshold * size) + 1
        both = size - math.ceil(threshold / (2 - threshold) * size) + 1
        unshared = np.count_nonzero(counts == 1)
        rarest = pieces[counts.argsort(kind="stable")[:both]].tolist()
        return rarest[unshared:head], rarest[max(head, unshared) :]

    def _sharing(self, head: list[int], tail: list[int]) -> Ints:
        """The originals with any of these pieces, or all of them if that is the shorter list."""
        lists = [*filter(None, map(self._heads.get, head + tail))]
        lists += filter(None, map(self._tails.get, head))
        if sum(map(len, lists)) > len(self._all):
            return np.array(self._all)
        return distinct(np.frombuffer(b"".join(lists), np.intc))

    def _nearest(self, place: int, others: Ints) -> _Match | None:
        """Texts are compared in the order of the most that they could score, while that may win."""
        size, sizes = self._sizes[place], self._sizes.take(others)
        unshared = np.maximum(self._sketches.differences(place, others), np.abs(sizes - size))
        most = (size + sizes - unshared) / (size + sizes)
        near = (most >= self._threshold).nonzero()[0]
        best = None
        for each in near[np.argsort(-most[near], kind="stable")].tolist():
            if best and most[each] < best.score:
                break
            found = _Match(int(others[each]), self._score(place, others[each]))
            if (
                found.score >= self._threshold
                and (best is None or (found.score, -found.place) > (best.score, -best.place))
                and not differ_by_negation(self._texts[place], self._texts[found.place])
            ):
                best = found
        return best

    def _score(self, place: int, other: int) -> float:
        own, theirs = self._pieces[place], self._pieces[other]
        shared = np.count_nonzero(own.take(own.searchsorted(theirs), mode="clip") == theirs)
        return 2 * int(shared) / (len(own) + len(theirs))


class _Sketches:
    """A row of bits for each text, in which each piece flips one."""

    def __init__(self, sizes: Ints) -> None:
        # With four bits for each piece of nearly any text, few flips undo each other.
        long = int(np.quantile(np.append(sizes, 0), 0.9))
        self._bits = max(4 * long, 64).bit_length()
        self._rows = np.zeros((len(sizes), 1 << self._bits >> 6), np.uint64)

    def draw(self, place: int, pieces: Keys) -> None:
        flips = np.bincount((pieces >> (64 - self._bits)).astype(int), minlength=1 << self._bits)
        self._rows[place] = np.packbits(flips & 1).view(np.uint64)

    def differences(self, place: int, others: Ints) -> Ints:
        """Two sketches differ in no more bits than their texts do in pieces."""
        bits = np.bitwise_count(self._rows.take(others, axis=0) ^ self._rows[place])
        differences: Ints = np.einsum("ij->i", bits, dtype=np.int32)
        return differences
