"""What the signals of sentences share: arrays with one value for each unit of a batch."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis.phrases.mentions import Field
from jtfidf.analysis.words import scripts
from jtfidf.analysis.words.folding import lower_codes
from jtfidf.analysis.words.normalize import normalize
from jtfidf.analysis.words.pos import Script
from jtfidf.core.arrays import (
    Bools,
    Floats,
    Ints,
    distinct,
    lengths_of,
    locate,
    offsets,
    owners,
    ranks,
    run_bounds,
    sizes_of,
)
from jtfidf.core.locks import cached_property
from jtfidf.index.batch import Batch
from jtfidf.reading.records import Record
from jtfidf.summary import genres, prose
from jtfidf.summary.units import units_of

_CODE_BITS = 17
_LAST_CODE = (1 << _CODE_BITS) - 1


class Letters(NamedTuple):
    """Of several texts, without their spaces and marks."""

    owner: Ints
    code: Ints
    script: NDArray[np.uint8]

    @classmethod
    def of(cls, codes: NDArray[np.uint32], bounds: Ints) -> "Letters":
        codes = lower_codes(codes)
        script = scripts.of_characters(codes)
        kept = script.nonzero()[0]
        # The rare kanji above the last code all count as one.
        codes = np.minimum(codes, _LAST_CODE)
        return cls(owners(bounds)[kept], codes[kept].astype(np.int64), script[kept])

    def pairs(self, document: Ints) -> tuple[Ints, Ints, Bools]:
        """Neighbours: their text, a key within its document, and whether neither is hiragana."""
        first = (self.owner[1:] == self.owner[:-1]).nonzero()[0]
        owner = self.owner[first]
        key = (document[owner] << _CODE_BITS | self.code[first]) << _CODE_BITS
        scripts = self.script[first] | self.script[first + 1]
        return owner, key | self.code[first + 1], scripts & Script.HIRAGANA == 0


class Uses(NamedTuple):
    """Each unit's distinct items, grouped by item and in reading order within it."""

    unit: Ints
    item: Ints

    @classmethod
    def of(cls, unit: Ints, item: Ints) -> "Uses":
        packed = distinct(item.astype(np.int64) << 32 | unit)
        return cls(packed & 0xFFFFFFFF, packed >> 32)

    @property
    def holders(self) -> Ints:
        """How many units have the item of each use."""
        return np.bincount(self.item)[self.item]

    @property
    def earlier(self) -> Ints:
        """How many of those come before this one."""
        return ranks(self.item)


def bulk(size: Any) -> Any:
    """What a sentence's weight is divided by: nearly its characters, with a floor for scraps."""
    return (size + 25) ** 0.8


def _lines(texts: Sequence[str]) -> tuple[str, NDArray[np.uint32], Ints]:
    """In normal form with one text a line, as a string and as codes, and where each starts."""
    normal = normalize("".join(text.replace("\n", " ") + "\n" for text in texts))
    return normal.text, normal.codes, normal.places(offsets(lengths_of(texts) + 1))


class Measures:
    """Sums are over one document in reading order, so no batch changes a value."""

    def __init__(
        self,
        records: Sequence[Record],
        batch: Batch,
        weights: Floats,
    ) -> None:
        """`weights` has a value for each row of the batch."""
        self.records, self.batch, self.weights = records, batch, weights
        outlines = [units_of(record.text) for record in records]
        self.demands = list(map(genres.demands, records, outlines))
        self.units = [unit for units in outlines for unit in units]
        self.bounds = offsets(lengths_of(outlines))
        self.document = owners(self.bounds)
        self.start, self.end = np.array([unit.span for unit in self.units], int).reshape(-1, 2).T
        self.size = self.end - self.start
        self.texts = [
            records[document].text[slice(*unit.span)]
            for document, unit in zip(self.document.tolist(), self.units, strict=True)
        ]
        self._text_sizes = lengths_of([record.text for record in records])
        self.text_size = self._text_sizes[self.document]
        self._joined, self._codes, self._line_bounds = _lines(self.texts)
        self._matches: dict[str, Ints] = {}

    # Arithmetic over units and their documents.

    def sum(self, unit: Ints, values: Floats | Ints | Bools | None = None) -> Floats:
        return np.bincount(unit, values, minlength=len(self.units)).astype(float)

    def per_document(self, values: Floats | Ints | Bools) -> Floats:
        """For each unit, the sum over its document."""
        return np.bincount(self.document, values).astype(float)[self.document]

    def to_best(self, values: Floats) -> Floats:
        """As a share of the highest value among the document's prose, up to 1."""
        best = np.full(len(self.records), 1e-9)
        np.maximum.at(best, self.document, values * self.is_usable)
        shares: Floats = np.minimum(values / best[self.document], 1)
        return shares

    def rank(self, values: Floats) -> Ints:
        """From 0 for the highest value among the document's prose."""
        order = np.lexsort((-values, ~self.is_usable, self.document))
        ranks = np.empty_like(order)
        ranks[order] = np.arange(len(order)) - self.bounds[self.document]
        return ranks

    def count_before(self, flags: Bools) -> Ints:
        running = offsets(flags)
        before: Ints = running[:-1] - running[self.bounds[self.document]]
        return before

    def shifted(self, values: Floats | Ints | Bools, by: int) -> Floats:
        """The value of the unit `by` places on, or 0 past the edge of the document."""
        other = np.arange(len(values)) + by
        inside = (other >= self.bounds[self.document]) & (other < self.bounds[self.document + 1])
        return np.where(inside, values.take(other, mode="clip"), 0.0)

    # Place.

    @cached_property
    def is_prose(self) -> Bools:
        return np.array(
            [
                unit.kind in ("sentence", "item")
                and prose.is_prose(self.records[document].text, *unit.span)
                for document, unit in zip(self.document.tolist(), self.units, strict=True)
            ],
            bool,
        )

    @cached_property
    def is_usable(self) -> Bools:
        """Prose, or all but the headings of notes and slides, which have little of it."""
        is_terse = 2 * self.per_document(self.size * self.is_prose) < self.text_size
        return self.is_prose | (is_terse & ~self.is_heading)

    @cached_property
    def position(self) -> Ints:
        return self.count_before(self.is_usable)

    @cached_property
    def remaining(self) -> Floats:
        return self.per_document(self.is_usable) - self.position - self.is_usable

    @cached_property
    def opens_line(self) -> Bools:
        block = np.array([unit.block for unit in self.units], int)
        opens = np.zeros(len(block), bool)
        opens[run_bounds(self.document, block)[:-1]] = True
        return opens

    @cached_property
    def is_heading(self) -> Bools:
        return np.array([unit.kind == "heading" for unit in self.units], bool)

    def since(self, flags: Bools) -> Ints:
        """How many units ago the flag was last set, or else the document began."""
        place = np.arange(len(flags))
        since: Ints = place - np.maximum.accumulate(
            np.where(flags, place, self.bounds[self.document])
        )
        return since

    def _in_batch(self, places: Ints) -> Ints:
        in_batch: Ints = offsets(self._text_sizes)[self.document] + places
        return in_batch

    @cached_property
    def role(self) -> Floats:
        """The factor that minutes, rules or a notice give each unit, and 0 in other texts."""
        role = np.zeros(len(self.units))
        for first, demands in zip(self.bounds.tolist(), self.demands, strict=False):
            role[[first + place for place in demands.factors]] = list(demands.factors.values())
        return role

    # Wording.

    def _units_at(self, places: Ints) -> Ints:
        return self._line_bounds.searchsorted(places, side="right") - 1

    def matches(self, pattern: str) -> Ints:
        """How often each unit has it. Widths are folded, and a line break ends each unit."""
        if pattern not in self._matches:
            starts = [match.start() for match in re.finditer(pattern, self._joined)]
            unit = self._units_at(np.array(starts, int))
            self._matches[pattern] = np.bincount(unit, minlength=len(self.units))
        return self._matches[pattern]

    def opens(self, pattern: str) -> Bools:
        match, starts = re.compile(pattern).match, self._line_bounds[:-1].tolist()
        return np.array([match(self._joined, start) is not None for start in starts], bool)

    def ends(self, pattern: str) -> Bools:
        return self.matches(f"(?:{pattern})[。.!?]*\n") > 0

    @cached_property
    def letters(self) -> Letters:
        return Letters.of(self._codes, self._line_bounds)

    def script_share(self, script: int) -> Floats:
        share: Floats = self.sum(self.letters.owner, self.letters.script == script) / self.size
        return share

    @cached_property
    def quoted_share(self) -> Floats:
        found = [match.span() for match in re.finditer("「[^」\n]*", self._joined)]
        start, end = np.array(found, int).reshape(-1, 2).T
        return self.sum(self._units_at(start), end - start) / sizes_of(self._line_bounds)

    # Phrases, under the keys that merge a thing's names.

    @cached_property
    def phrases(self) -> Uses:
        """The items are rows of the batch."""
        batch = self.batch
        in_text = (batch.mention_field == Field.TEXT).nonzero()[0]
        row = owners(batch.bounds)[in_text]
        start = offsets(self._text_sizes)[batch.document[row]] + batch.start[in_text]
        unit = self._in_batch(self.start).searchsorted(start, side="right") - 1
        inside = start < np.append(self._in_batch(self.end), 0)[unit]
        return Uses.of(unit[inside], row[inside])

    def of_phrases(self, values: Floats | Ints | Bools) -> Floats:
        """The sum over each unit's phrases of a value for each row."""
        return self.sum(self.phrases.unit, values[self.phrases.item])

    @cached_property
    def weight(self) -> Floats:
        return self.of_phrases(self.weights)

    @cached_property
    def density(self) -> Floats:
        density: Floats = self.weight / bulk(self.size)
        return density

    # Pairs of letters, which see verbs, figures and parts of words too.

    @cached_property
    def _pairs(self) -> tuple[Uses, Ints, Bools]:
        unit, key, is_content = self.letters.pairs(self.document)
        keys, item = np.unique(key, return_inverse=True)
        content = np.zeros(len(keys), bool)
        content[item] = is_content
        return Uses.of(unit, item), keys, content

    @cached_property
    def pairs(self) -> Uses:
        return self._pairs[0]

    @cached_property
    def is_content(self) -> Bools:
        """For each use of a pair: it has no hiragana."""
        return self._pairs[2][self.pairs.item]

    @cached_property
    def _pair_counts(self) -> Floats:
        # The floor keeps a scrap from being wholly anything.
        return self.sum(self.pairs.unit) + 8

    def of_pairs(self, values: Floats | Ints | Bools) -> Floats:
        """The mean over each unit's pairs of a value for each use."""
        return self.sum(self.pairs.unit, values) / self._pair_counts

    def is_in_others(self, chosen: Bools) -> Bools:
        """For each use of a pair, whether some other chosen unit has it."""
        own = chosen[self.pairs.unit]
        is_held: Bools = np.bincount(self.pairs.item, own)[self.pairs.item] > own
        return is_held

    def shared_with(self, chosen: Bools) -> Floats:
        """The share of each unit's pairs that some other chosen unit has."""
        return self.of_pairs(self.is_in_others(chosen) & self.is_content)

    @cached_property
    def title_pairs(self) -> tuple[Bools, Floats]:
        """Whether each use is in the title, and the title's pairs for each unit."""
        _, codes, bounds = _lines([record.title for record in self.records])
        _, key, _ = Letters.of(codes, bounds).pairs(np.arange(len(self.records)))
        key, used = np.unique(key), self._pairs[1]
        total = np.bincount(key >> 2 * _CODE_BITS, minlength=len(self.records)).astype(float)
        return (locate(key, used) >= 0)[self.pairs.item], total[self.document]

    @cached_property
    def centrality(self) -> Floats:
        return self.of_pairs(np.sqrt(self.pairs.holders - 1) * self.is_content)
