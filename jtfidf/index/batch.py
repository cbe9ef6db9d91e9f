"""The arrays that stand for a batch of documents. Every later step works from these."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis.analyzer import Analyzer
from jtfidf.analysis.phrases.mentions import Field, Role
from jtfidf.analysis.search_terms import ParsedWords
from jtfidf.analysis.words.normalize import normalize_all
from jtfidf.core.arrays import Bools, Ints, Keys, offsets, places_by_group, ranges
from jtfidf.core.keys import slice_keys
from jtfidf.core.locks import cached_property
from jtfidf.index.candidates import Candidates
from jtfidf.reading.records import Record


class Place(NamedTuple):
    """Of a mention, in the title or the text as it was given."""

    field: int
    start: int
    end: int


class Signals(NamedTuple):
    names: tuple[str, ...]
    table: NDArray[np.uint8]
    """A line for each name, and a column for each row of a batch."""


@dataclass(frozen=True)
class Batch:
    """A row is one candidate of one document. Rows are ordered by key and then by document."""

    documents: int
    # For each row.
    key: Keys
    document: Ints
    count: Ints
    whole: Ints
    """How many of its mentions are a term, and not part of a longer one."""
    free: Ints
    """How many are a term or span several."""
    asides: Ints
    """How many are in furniture, a speaker's label or the like."""
    rarity: Ints
    shown: Ints
    """The mention that is spelt as the document most often spells it."""
    spelling: NDArray[np.uint32]
    """Equal for rows of one key that are shown alike."""
    kind: NDArray[np.uint8]
    rule: NDArray[np.uint8]
    signals: Signals
    forms: dict[int, str]
    """The rows that are not shown as the normal form of what is written."""
    # For each mention, grouped by row and in reading order within it.
    mention_field: NDArray[np.uint8]
    start: Ints
    end: Ints
    role: NDArray[np.uint8]
    line: Ints
    # For each other form of a row, ordered by its key.
    alias_key: Keys
    alias_row: Ints
    alias_mention: Ints
    alias_reason: NDArray[np.uint8]
    # For each pair of a row and a longer row that holds it.
    inner: Ints
    outer: Ints
    # For each line that has a mention.
    line_key: Keys
    line_document: Ints
    memo: dict[object, Any] = field(default_factory=dict, init=False)
    """What has been worked out from this batch alone, and so holds in any corpus."""

    @cached_property
    def bounds(self) -> Ints:
        """Where the mentions of each row start."""
        return compact(offsets(self.count))

    def positions(self, first: int, rows: Ints | Bools | slice = slice(None)) -> Ints:
        """Of these rows' documents, in a corpus where this batch starts at `first`."""
        return self.document[rows].astype(np.int64) + first

    def rows_by_document(self) -> Sequence[Ints]:
        return places_by_group(self.document, self.documents)

    def places(self, row: int, *, terms_only: bool = False) -> list[Place]:
        own = slice(self.bounds[row], self.bounds[row + 1])
        columns = (self.role, self.mention_field, self.start, self.end)
        return [
            Place(*place)
            for role, *place in zip(*(column[own].tolist() for column in columns), strict=True)
            if role == Role.TERM or not terms_only
        ]

    @property
    def characters(self) -> Ints:
        return self.end[self.shown] - self.start[self.shown]

    def signal(self, name: str) -> NDArray[np.uint8]:
        values: NDArray[np.uint8] = self.signals.table[self.signals.names.index(name)]
        return values

    @property
    def in_title(self) -> Bools:
        in_title: Bools = self.mention_field[self.bounds[:-1]] == Field.TITLE
        return in_title

    def rows_of(self, keys: Keys) -> Ints:
        """The rows that have any of these few distinct keys, as their own or an alias's."""
        return np.unique(self.rows_by_key(keys)[0])

    def rows_by_key(self, keys: Keys) -> tuple[Ints, Ints]:
        """Each row that has one of these keys, as its own or an alias's, and which key that is."""
        (own, of_own), (aliases, of_aliases) = (
            _places_of(keys, among) for among in (self.key, self.alias_key)
        )
        return np.append(own, self.alias_row[aliases]), np.append(of_own, of_aliases)

    def aliases(self, rows: Ints, records: Sequence[Record]) -> dict[int, dict[str, int]]:
        """By their place among these rows: their other forms in reading order, and why."""
        if not len(self.alias_row):
            return {}
        place_of = np.full(len(self.key), -1)
        place_of[rows] = np.arange(len(rows))
        wanted = (place_of[self.alias_row] >= 0).nonzero()[0]
        wanted = wanted[self.alias_mention[wanted].argsort()]
        written = self.written(self.alias_row[wanted], self.alias_mention[wanted], records)
        found: dict[int, dict[str, int]] = {}
        for place, alias, why in zip(
            place_of[self.alias_row[wanted]].tolist(),
            written,
            self.alias_reason[wanted].tolist(),
            strict=True,
        ):
            found.setdefault(place, {})[alias] = why
        return found

    def terms(self, rows: Ints, records: Sequence[Record]) -> list[str]:
        """How these rows are shown."""
        terms = self.written(rows, self.shown[rows], records)
        return list(map(self.forms.get, rows.tolist(), terms)) if self.forms else terms

    def written(self, rows: Ints, shown: Ints, records: Sequence[Record]) -> list[str]:
        columns = (
            self.document[rows],
            self.mention_field[shown],
            self.start[shown],
            self.end[shown],
        )
        written = [
            (records[document].title if field == Field.TITLE else records[document].text)[start:end]
            for document, field, start, end in zip(
                *(each.tolist() for each in columns), strict=True
            )
        ]
        return normalize_all(written)


def _places_of(keys: Keys, among: Keys) -> tuple[Ints, Ints]:
    first = among.searchsorted(keys)
    sizes = among.searchsorted(keys, side="right") - first
    return ranges(first, sizes), np.arange(len(keys)).repeat(sizes)


class Part(NamedTuple):
    records: list[Record]
    batch: Batch


def with_starts(parts: Sequence[Part]) -> Iterator[tuple[Part, int]]:
    """Each part, and the position of its first document."""
    start = 0
    for part in parts:
        yield part, start
        start += len(part.records)


def no_signals(candidates: Candidates) -> Signals:
    return Signals((), np.zeros((0, len(candidates.key)), np.uint8))


def analyze_batch(
    records: Sequence[Record],
    analyzer: Analyzer,
    measure: Callable[[Candidates], Signals] = no_signals,
    *,
    for_search: bool = False,
) -> Batch:
    # Space around a title or a text changes no signal.
    titles, texts = (
        [each.title.strip() for each in records],
        [each.text.strip() for each in records],
    )
    analysis = analyzer.analyze(texts, titles)
    tokens, mentions, candidates = analysis.tokens, analysis.mentions, Candidates(analysis)
    start, end = tokens.normal.given_spans(
        tokens.start[candidates.first_token], tokens.end[candidates.last_token]
    )
    field_starts = np.empty((2, len(records)), np.int64)
    field_starts[Field.TITLE] = tokens.text_starts[:-1] - [_indent(each.title) for each in records]
    field_starts[Field.TEXT] = analysis.body_starts - [_indent(each.text) for each in records]
    field_start = field_starts[candidates.field, candidates.mention_document]

    is_used = np.zeros(len(candidates.line_ends), bool)
    is_used[candidates.line] = True
    line_ends = candidates.line_ends[is_used]
    line_starts = tokens.start[np.append(0, candidates.line_ends[:-1] + 1)[is_used]]
    shown, forms = candidates.order[candidates.shown], {}
    if analysis.forms:
        spellings = enumerate(mentions.spelling[shown].tolist())
        forms = {row: analysis.forms[key] for row, key in spellings if key in analysis.forms}
    alias_row, alias_mention = candidates.aliases
    batch = Batch(
        documents=len(records),
        key=candidates.key,
        document=compact(candidates.document),
        count=compact(candidates.count),
        whole=compact(candidates.terms),
        free=compact(candidates.whole),
        asides=compact(candidates.asides),
        rarity=compact(candidates.rarity),
        shown=compact(candidates.shown),
        spelling=(mentions.spelling[shown] >> np.uint64(32)).astype(np.uint32),
        kind=candidates.kind,
        rule=mentions.rule[shown],
        signals=measure(candidates),
        forms=forms,
        mention_field=candidates.field,
        start=compact(start - field_start),
        end=compact(end - field_start),
        role=candidates.role,
        line=compact(offsets(is_used)[candidates.line]),
        alias_key=mentions.form[candidates.order[alias_mention]],
        alias_row=compact(alias_row),
        alias_mention=compact(alias_mention),
        alias_reason=mentions.merged_by[candidates.order[alias_mention]],
        inner=compact(candidates.nesting[0]),
        outer=compact(candidates.nesting[1]),
        line_key=slice_keys(tokens.normal.codes, line_starts, tokens.end[line_ends - 1]),
        line_document=compact(tokens.text_bounds.searchsorted(line_ends, side="right") - 1),
    )
    if for_search:
        batch.memo[ParsedWords] = ParsedWords.of(tokens)
    return batch


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())


def compact(values: Ints) -> Ints:
    """Half the range is left free, so that small sums of these cannot overflow."""
    is_small = np.maximum.reduce(values, initial=0) < 1 << 14
    return values.astype(np.int16 if is_small else np.int32)
