"""Where a term is used. Every count of documents comes from here, so all calls agree.

The one rule: a document has a term if its title or text has it as a run of whole words, alone or
in a longer phrase, in any spelling, alias or inflected form. 客 is in 観光|客 but not in 来客|数.
A denied verb or adjective is another term: 売れない is not 売れる.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np

from jtfidf.analysis.phrases.mentions import Field
from jtfidf.core.arrays import Bools, Ints, Keys, ranges
from jtfidf.core.errors import check_text
from jtfidf.explore.abbreviations import shared_forms
from jtfidf.explore.inflected import Inflected
from jtfidf.explore.passages import Passages
from jtfidf.index.batch import with_starts
from jtfidf.index.collection import Collection
from jtfidf.reading.records import Record

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Codes: TypeAlias = str | Iterable[str] | Mapping[str, str | Iterable[str]]
"""A term, several terms, or labels that each stand for any of their terms."""

_NO_SPANS = np.zeros((0, 2), np.int64)
_CHECKED_AT_ONCE = 10_000


class Use(NamedTuple):
    document: int
    in_title: bool
    start: int
    end: int

    def around(self, records: Sequence[Record], width: int) -> tuple[str, str, str]:
        """What is before it, it as it is written, and what is after it."""
        record, start, end = records[self.document], self.start, self.end
        text = record.title if self.in_title else record.text
        return text[max(start - width, 0) : start], text[start:end], text[end : end + width]


def documents_having(collection: Collection, terms: Sequence[str], chosen: Bools) -> "csr_array":
    """A row for each term and a column for each document: its uses there, by the one rule.

    Only chosen documents have entries. Ask for all terms at once, and for hundreds rather than a
    whole vocabulary: each is searched for in the texts, and then remembered.
    """
    from scipy.sparse import csr_array

    finder = Finder(collection)
    documents = [finder.documents_at(spans) for spans in finder.spans(terms)]
    row = np.arange(len(terms)).repeat([len(each) for each in documents])
    column = np.concatenate([np.zeros(0, np.int64), *documents])
    kept = chosen[column]
    entries = np.ones(kept.sum(), np.int64), (row[kept], column[kept])
    return csr_array(entries, shape=(len(terms), len(chosen)))


def coded(collection: Collection, codes: Codes, chosen: Bools) -> dict[str, Bools]:
    """For each code, the chosen documents that have any of its terms."""
    if not isinstance(codes, Iterable):
        raise TypeError(f'Give terms, or codes as in {{"物価": ["値上げ"]}}, not {codes!r:.80}.')
    if not isinstance(codes, Mapping):
        codes = {term: term for term in ([codes] if isinstance(codes, str) else codes)}
    terms_of = {
        label: list(terms)
        if isinstance(terms, Iterable) and not isinstance(terms, str)
        else [terms]
        for label, terms in codes.items()
    }
    finder = Finder(collection)
    finder.spans([term for terms in terms_of.values() for term in terms])
    for label, terms in terms_of.items():
        if not terms:
            raise ValueError(f"The code {label!r} has no terms.")
    return {
        label: np.any([finder.having(term, chosen) for term in terms], axis=0)
        for label, terms in terms_of.items()
    }


@dataclass(frozen=True)
class Finder:
    """The index lacks verbs and the 猫 of 猫カフェ, so it searches texts too."""

    collection: Collection

    def places(self, term: str, chosen: Bools) -> list[Use]:
        """In reading order."""
        (spans,), passages = self.spans([term]), Passages.of(self.collection)
        spans = spans[chosen[self.documents_at(spans)]]
        field = passages.field_at(spans[:, 0])
        columns = (field // 2, field % 2 == 0, *(spans.T - passages.starts[field]))
        return list(map(Use, *(column.tolist() for column in columns)))

    def having(self, term: str, chosen: Bools) -> Bools:
        """The chosen documents that have the term."""
        (spans,) = self.spans([term])
        return chosen & (np.bincount(self.documents_at(spans), minlength=len(chosen)) > 0)

    def documents_at(self, spans: Ints) -> Ints:
        return Passages.of(self.collection).field_at(spans[:, 0]) // 2

    def spans(self, terms: Sequence[str]) -> list[Ints]:
        """For each term, a row of start and end in `Passages` for each of its uses, in order."""
        for term in terms:
            check_text("term", term)
        known: dict[str, Ints] = self.collection.remembered(Finder, dict)
        new = [term for term in dict.fromkeys(terms) if term not in known]
        known.update(zip(new, self._find(new), strict=True))
        return [known[term] for term in terms]

    def forms(self, term: str) -> tuple[str, ...]:
        """All forms of its thing, such as 日本銀行 and 日銀, or else the term alone."""
        forms_by_key = self.collection.remembered(shared_forms, self._forms_by_key)
        keys = self.collection.source.keys_of(term).tolist()
        return next((forms_by_key[key] for key in keys if key in forms_by_key), (term,))

    def distinct(self, terms: Iterable[str], without: str | None = None) -> Iterable[int]:
        """The places of the terms that are no form of an earlier one, nor of `without`."""
        seen = set() if without is None else {self.forms(without)}
        for place, term in enumerate(terms):
            if (forms := self.forms(term)) not in seen:
                seen.add(forms)
                yield place

    def _forms_by_key(self) -> dict[int, tuple[str, ...]]:
        # From all documents, so that a term means the same whichever are chosen.
        things = shared_forms(self.collection, np.ones(len(self.collection.records), bool))
        return {form.key: tuple(each.text for each in forms) for forms in things for form in forms}

    def _find(self, terms: list[str]) -> list[Ints]:
        passages, source = Passages.of(self.collection), self.collection.source
        analyzer = source.analyzer
        found, unsure = [], []
        for place, term in enumerate(terms):
            name = term.strip() if analyzer else term
            forms = {name, *self.forms(name)}
            spans, spellings = self._in_index(
                np.unique(np.concatenate([source.keys_of(form) for form in forms]))
            )
            if analyzer and (inflected := Inflected.of(name, analyzer)):
                uses = _as_spans(list(inflected.spans(passages, analyzer)))
                # A name may end like a verb: るるぶ. An indexed verb may be denied.
                is_name = {"動詞", "形容詞"}.isdisjoint(analyzer.pos)
                spans = np.concatenate([uses, spans]) if is_name else uses
            elif name:
                hits = _as_spans(passages.hits(forms | spellings))
                hits = hits[~np.isin(hits[:, 0], spans[:, 0])]
                unsure += [(place, start, end) for start, end in hits.tolist()]
            found.append(spans)
        words: list[list[tuple[int, int]]] = [[] for _ in terms]
        for at in range(0, len(unsure), _CHECKED_AT_ONCE):
            batch = unsure[at : at + _CHECKED_AT_ONCE]
            are_words = source.are_words([passages.in_context(*hit[1:]) for hit in batch])
            for place, start, end in compress(batch, are_words.tolist()):
                words[place].append((start, end))
        return [
            _outermost(np.concatenate([spans, _as_spans(more)]))
            for spans, more in zip(found, words, strict=True)
        ]

    def _in_index(self, keys: Keys) -> tuple[Ints, set[str]]:
        """The mentions of these keys, and how they are spelt."""
        starts, spans, spellings = Passages.of(self.collection).starts, [_NO_SPANS], {}
        for (records, batch), first in with_starts(self.collection.parts):
            if not len(rows := batch.rows_of(keys)):
                continue
            count = batch.count[rows].astype(np.int64)
            mention = ranges(batch.bounds[rows].astype(np.int64), count)
            document = batch.document[rows].astype(np.int64).repeat(count) + first
            start = starts[2 * document + (batch.mention_field[mention] != Field.TITLE)]
            spans.append(np.stack([batch.start[mention] + start, batch.end[mention] + start], 1))
            # Not the rows that have it as an alias: one text's 鈴木 is not another's.
            own = rows[np.isin(batch.key[rows], keys)]
            for spelling, row in dict(zip(batch.spelling[own].tolist(), own, strict=True)).items():
                if spelling not in spellings:
                    own_row = np.array([row])
                    (spellings[spelling],) = batch.written(own_row, batch.shown[own_row], records)
        return np.concatenate(spans), set(spellings.values())


def _as_spans(spans: list[tuple[int, int]]) -> Ints:
    return np.array(spans, np.int64).reshape(-1, 2)


def _outermost(spans: Ints) -> Ints:
    """In order. 夏目漱石 is one use, although its alias 漱石 is in it."""
    spans = spans[np.lexsort((-spans[:, 1], spans[:, 0]))]
    reached = np.maximum.accumulate(np.append(0, spans[:, 1]))[:-1]
    outermost: Ints = spans[spans[:, 1] > reached]
    return outermost
