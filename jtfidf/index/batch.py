"""The arrays that stand for a batch of documents. Every later step works from these."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis.analyzer import Analyzer
from jtfidf.analysis.words import background
from jtfidf.analysis.words.normalize import normalize_all
from jtfidf.core.arrays import (
    Bools,
    Ints,
    Keys,
    key_order,
    lengths_of,
    offsets,
    owners,
    ranges,
    run_bounds,
    sizes_of,
)
from jtfidf.core.keys import slice_keys, string_keys
from jtfidf.core.locks import cached_property
from jtfidf.index.candidates import Candidates
from jtfidf.ranking import signals
from jtfidf.reading.records import Record


@dataclass(frozen=True)
class Batch:
    """A row is one candidate of one document. Rows are ordered by key and then by document."""

    documents: int
    # For each row.
    key: Keys
    document: Ints
    count: Ints
    whole: Ints
    """How many of its occurrences are a term, and not part of a longer one."""
    rarity: Ints
    shown: Ints
    """The occurrence that is spelt as the document most often spells it."""
    signals: NDArray[np.uint8]
    """A line for each of `signals.NAMES`. Terms that were given ready-made have no lines."""
    forms: dict[int, str]
    """The rows that are not shown as written."""
    # For each occurrence, grouped by row. Positions index the text, and are negative in the title.
    start: Ints
    end: Ints
    is_whole: Bools
    line: Ints
    # For each pair of a row and a longer row that holds it.
    inner: Ints
    outer: Ints
    # For each line that has an occurrence.
    line_key: Keys
    line_document: Ints
    memo: dict[int, Ints] = field(default_factory=dict, init=False)
    """What a ranker has worked out from `signals` alone. It is not saved."""

    @property
    def is_analyzed(self) -> bool:
        return len(self.signals) > 0

    @cached_property
    def bounds(self) -> Ints:
        """Where the occurrences of each row start."""
        return _compact(offsets(self.count))

    def rows_by_document(self) -> Sequence[Ints]:
        order = self.document.argsort(kind="stable")
        return np.split(order, np.bincount(self.document, minlength=self.documents).cumsum())[:-1]

    def spans(self, row: int, *, whole_only: bool = False) -> list[tuple[int, int]]:
        """Negative in the title, counting back from its end and the line break after it."""
        own = slice(self.bounds[row], self.bounds[row + 1])
        spans = zip(self.start[own].tolist(), self.end[own].tolist(), strict=True)
        return list(compress(spans, self.is_whole[own].tolist()) if whole_only else spans)

    @property
    def characters(self) -> Ints:
        return self.end[self.shown] - self.start[self.shown]

    def signal(self, name: str) -> NDArray[np.uint8]:
        values: NDArray[np.uint8] = self.signals[signals.NAMES.index(name)]
        return values

    @property
    def in_title(self) -> Bools:
        if not self.is_analyzed:
            return np.zeros(len(self.key), bool)
        return self.signal("title") >= signals.IN_TITLE

    def rows_of(self, keys: Keys) -> Ints:
        """The rows that have any of these few distinct keys."""
        first = self.key.searchsorted(keys)
        return ranges(first, self.key.searchsorted(keys, side="right") - first)

    def terms(self, rows: Ints, records: Sequence[Record]) -> list[str]:
        """How these rows are shown."""
        shown = self.shown[rows]
        places = zip(
            self.document[rows].tolist(),
            self.start[shown].tolist(),
            self.end[shown].tolist(),
            strict=True,
        )
        written = [
            records[document].text[start:end]
            if start >= 0
            else records[document].title[start + 1 : end + 1 or None]
            for document, start, end in places
        ]
        terms = normalize_all(written) if self.is_analyzed else written
        return list(map(self.forms.get, rows.tolist(), terms)) if self.forms else terms


def analyze_batch(records: Sequence[Record], analyzer: Analyzer) -> Batch:
    # Space around a title or a text changes no signal.
    titles, texts = (
        [each.title.strip() for each in records],
        [each.text.strip() for each in records],
    )
    title_sizes = lengths_of(titles)
    analysis = analyzer.analyze(list(map("{}\n{}".format, titles, texts)))
    tokens, found = analysis.tokens, Candidates(analysis, title_sizes)
    table, rarity = signals.measure(found)
    start, end = tokens.normal.given_spans(
        tokens.start[found.first_token], tokens.end[found.last_token]
    )
    document = found.occurrence_document
    body_start = (tokens.text_starts[:-1] + title_sizes + 1)[document]
    stripped = [
        (len(r.title.rstrip()) - len(r.title), len(r.text) - len(r.text.lstrip())) for r in records
    ]
    body_start -= np.array(stripped)[document, (start >= body_start).astype(int)]

    is_used = np.zeros(len(found.line_ends), bool)
    is_used[found.line] = True
    line_ends = found.line_ends[is_used]
    line_starts = tokens.start[np.append(0, found.line_ends[:-1] + 1)[is_used]]
    forms = {}
    if analysis.forms:
        spellings = analysis.found.spelling[found.order[found.shown]].tolist()
        forms = {
            row: analysis.forms[key] for row, key in enumerate(spellings) if key in analysis.forms
        }
    return Batch(
        documents=len(records),
        key=found.key,
        document=_compact(found.document),
        count=_compact(found.count),
        whole=_compact(found.whole),
        rarity=_compact(rarity),
        shown=_compact(found.shown),
        signals=table,
        forms=forms,
        start=_compact(start - body_start),
        end=_compact(end - body_start),
        is_whole=found.is_whole,
        line=_compact(offsets(is_used)[found.line]),
        inner=_compact(found.nesting[0]),
        outer=_compact(found.nesting[1]),
        line_key=slice_keys(tokens.normal.codes, line_starts, tokens.end[line_ends - 1]),
        line_document=_compact(tokens.text_bounds.searchsorted(line_ends, side="right") - 1),
    )


def batch_of_terms(documents: Sequence[Sequence[str]]) -> Batch:
    """For terms as given. Each document's text is its terms, joined by spaces."""
    terms = [term for document in documents for term in document]
    document_bounds = offsets(lengths_of(documents))
    sizes, document, keys = lengths_of(terms), owners(document_bounds), string_keys(terms)
    places = offsets(sizes + 1)
    start = places[:-1] - places[document_bounds[document]]
    order = key_order(keys)
    bounds = run_bounds(keys[order], document[order])
    firsts, count, nothing = order[bounds[:-1]], _compact(sizes_of(bounds)), np.zeros(0, np.int16)
    return Batch(
        documents=len(documents),
        key=keys[firsts],
        document=_compact(document[firsts]),
        count=count,
        whole=count,
        rarity=np.full(len(firsts), background.UNLISTED, np.int16),
        shown=_compact(bounds[:-1]),
        signals=np.zeros((0, len(firsts)), np.uint8),
        forms={},
        start=_compact(start[order]),
        end=_compact((start + sizes)[order]),
        is_whole=np.ones(len(terms), bool),
        line=nothing,
        inner=nothing,
        outer=nothing,
        line_key=np.zeros(0, np.uint64),
        line_document=nothing,
    )


def _compact(values: Ints) -> Ints:
    """Half the range is left free, so that small sums of these cannot overflow."""
    is_small = np.maximum.reduce(np.abs(values), initial=0) < 1 << 14
    return values.astype(np.int16 if is_small else np.int32)
