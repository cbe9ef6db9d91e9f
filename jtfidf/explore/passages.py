"""All titles and texts as one string, to search it fast and parse only what stands near a hit."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from jtfidf.analysis.analyzer import Analyzer
from jtfidf.analysis.words.inflection import Word, words_of
from jtfidf.analysis.words.normalize import normalize
from jtfidf.core.arrays import Ints, lengths_of, offsets
from jtfidf.core.keys import code_points
from jtfidf.core.locks import cached_property
from jtfidf.index.collection import Collection
from jtfidf.index.source import InContext, parsed_in_context

_FULL_WIDTH = {code: code + 0xFEE0 for code in range(ord("!"), ord("~") + 1)}
_BEFORE = 8
"""Characters: enough for MeCab to tell where a word starts."""
_PARSED_AT_ONCE = 5000


class Parsed(NamedTuple):
    """The words around a hit."""

    words: list[Word]
    ends: Ints
    """Of each word. Add `shift` for its place in the whole string."""
    shift: int
    first: int | None
    """The word that starts where the hit does, if any."""
    after: int | None
    """The word after the one that ends where the hit does, if any."""


@dataclass(frozen=True)
class Passages:
    text: str
    starts: Ints
    """Of the first title, the first text, the second title and so on."""

    @classmethod
    def of(cls, collection: Collection) -> "Passages":
        def joined() -> Passages:
            fields = [field for each in collection.records for field in (each.title, each.text)]
            return cls("\n".join(fields), offsets(lengths_of(fields) + 1))

        return collection.remembered(cls, joined)

    def field_at(self, places: Ints) -> Ints:
        """Twice the document's position, plus one for its text."""
        return self.starts.searchsorted(places, side="right") - 1

    def hits(self, spellings: Iterable[str]) -> list[tuple[int, int]]:
        """The spans of these strings, in either width: 3密 and ３密."""
        given = set(spellings)
        normal = {normalize(spelling).text for spelling in given}
        forms = (given | normal | {each.translate(_FULL_WIDTH) for each in normal}) - {""}
        return sorted(span for form in forms for span in self._spans_of(form))

    def _spans_of(self, form: str) -> Iterator[tuple[int, int]]:
        reached = 0
        for start in self._characters.likely_starts(form).tolist():
            if start >= reached and self.text.startswith(form, start):
                reached = start + len(form)
                yield start, reached

    @cached_property
    def _characters(self) -> "_Characters":
        return _Characters(self.text)

    def in_context(self, start: int, end: int, reach: int = _BEFORE) -> InContext:
        """Within its line."""
        before, after = self.text[max(start - _BEFORE, 0) : start], self.text[end : end + reach]
        return before.rpartition("\n")[2], self.text[start:end], after.partition("\n")[0]

    def parsed(
        self, hits: Sequence[tuple[int, int]], reach: int, analyzer: Analyzer
    ) -> Iterator[Parsed]:
        """Each hit, with `reach` characters after it."""
        for at in range(0, len(hits), _PARSED_AT_ONCE):
            batch = hits[at : at + _PARSED_AT_ONCE]
            stretches = [self.in_context(start, end, reach) for start, end in batch]
            tokens, hit_start, hit_end = parsed_in_context(stretches, analyzer)
            words = words_of(tokens, analyzer.lexicon)
            starts, ends = tokens.normal.given_spans(tokens.start, tokens.end)
            first, last = starts.searchsorted(hit_start), ends.searchsorted(hit_end)
            columns = (
                np.array(batch)[:, 0] - hit_start,
                np.where(starts[first] == hit_start, first, -1),
                np.where(ends[last] == hit_end, last + 1, -1),
            )
            for shift, *places in zip(*(column.tolist() for column in columns), strict=True):
                yield Parsed(words, ends, shift, *(None if each < 0 else each for each in places))


class _Characters:
    """Where each character is, so that a search looks only at the places of its rarest one."""

    def __init__(self, text: str) -> None:
        # NumPy sorts 16 bits in linear time. The few characters that then look alike do no harm.
        self._codes = code_points(text).astype(np.uint16)
        self._places = self._codes.argsort(kind="stable").astype(np.min_scalar_type(len(text)))
        self._sizes = np.bincount(self._codes, minlength=1 << 16)
        self._bounds = offsets(self._sizes)

    def likely_starts(self, form: str) -> Ints:
        """In order: the places of the form's two rarest characters at the right distance."""
        codes = code_points(form).astype(np.uint16).astype(int)
        rarest, *others = self._sizes[codes].argsort()[:2]
        own = slice(self._bounds[codes[rarest]], self._bounds[codes[rarest] + 1])
        starts: Ints = self._places[own].astype(int) - rarest
        for other in others:
            starts = starts[self._codes.take(starts + other, mode="clip") == codes[other]]
        return starts[starts >= 0]
