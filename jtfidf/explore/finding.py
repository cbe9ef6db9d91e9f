"""Where a term is used. Every count of documents comes from here, so all calls agree.

The one rule: a document has a term if its title or text has it as a run of whole words, alone or
in a longer phrase, in any spelling, alias or inflected form. 客 is in 観光|客 but not in 来客|数.
A denied verb or adjective is another term: 売れない is not 売れる.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, TypeVar

import numpy as np

from jtfidf.analysis.phrases.mentions import Field
from jtfidf.core.arrays import Bools, Ints, lengths_of, offsets, owners, ranges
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

_Found = TypeVar("_Found")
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

    Only chosen documents have entries. Ask for all terms at once: that is much quicker than one
    by one, and each is then remembered.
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
    for label, terms in terms_of.items():
        if not terms:
            raise ValueError(f"The code {label!r} has no terms.")
    finder = Finder(collection)
    finder.spans([term for terms in terms_of.values() for term in terms])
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
        spans, passages = self.chosen_spans(term, chosen), Passages.of(self.collection)
        field = passages.field_at(spans[:, 0])
        columns = (field // 2, field % 2 == 0, *(spans.T - passages.starts[field]))
        return list(map(Use, *(column.tolist() for column in columns)))

    def chosen_spans(self, term: str, chosen: Bools) -> Ints:
        (spans,) = self.spans([term])
        return spans[chosen[self.documents_at(spans)]]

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
        return self._remembered("spans", terms, self._find)

    def forms(self, terms: Sequence[str]) -> list[tuple[str, ...]]:
        """For each, all forms of its thing, such as 日本銀行 and 日銀, or else the term alone."""
        by_key = self.collection.remembered(shared_forms, self._forms_by_key)
        return [
            next((by_key[key] for key in keys if key in by_key), (term,))
            for term, keys in zip(terms, self._keys(terms), strict=True)
        ]

    def distinct(self, terms: Sequence[str], without: str | None = None) -> Iterator[int]:
        """The places of the terms that are no form of an earlier one, nor of `without`."""
        seen = set() if without is None else set(self.forms([without]))
        for place, forms in enumerate(self.forms(terms)):
            if forms not in seen:
                seen.add(forms)
                yield place

    def is_part(self, term: str, longer: str) -> bool:
        """By the one rule: 金利 is part of 政策金利, but 京都 is not of 東京都."""
        if term == longer or term not in longer:
            return False
        return bool(self.collection.source.are_words([longer.partition(term)])[0])

    def _remembered(
        self, name: str, terms: Sequence[str], find: Callable[[list[str]], list[_Found]]
    ) -> list[_Found]:
        """What `find` gives for each term. It is asked once, about all that are new."""
        known: dict[str, _Found] = self.collection.remembered((Finder, name), dict)
        if new := [term for term in dict.fromkeys(terms) if term not in known]:
            known.update(zip(new, find(new), strict=True))
        return [known[term] for term in terms]

    def _keys(self, terms: Sequence[str]) -> list[list[int]]:
        """Those that each term may have, sorted."""
        source = self.collection.source

        def find(new: list[str]) -> list[list[int]]:
            keys = source.analyzer.keys_of(new).T if source.analyzer else map(source.keys_of, new)
            return [sorted(set(own.tolist())) for own in keys]

        return self._remembered("keys", terms, find)

    def _forms_by_key(self) -> dict[int, tuple[str, ...]]:
        # From all documents, so that a term means the same whichever are chosen.
        things = shared_forms(self.collection, np.ones(len(self.collection.records), bool))
        return {form.key: tuple(each.text for each in forms) for forms in things for form in forms}

    def _find(self, terms: list[str]) -> list[Ints]:
        passages, analyzer = Passages.of(self.collection), self.collection.source.analyzer
        names = [term.strip() for term in terms] if analyzer else terms
        forms = [{name, *own} for name, own in zip(names, self.forms(names), strict=True)]
        keys = [set().union(*self._keys(list(own))) for own in forms]
        found, spellings = _in_index(self.collection, keys)
        if analyzer is None:
            return list(map(_outermost, found))
        unsure = []
        for place, inflected in enumerate(Inflected.of_each(names, analyzer)):
            if inflected:
                uses = _as_spans(list(inflected.spans(passages, analyzer)))
                # A name may end like a verb: るるぶ. An indexed verb may be denied.
                is_name = {"動詞", "形容詞"}.isdisjoint(analyzer.pos)
                found[place] = np.concatenate([uses, found[place]]) if is_name else uses
            elif names[place]:
                indexed = set(found[place][:, 0].tolist())
                hits = passages.hits(forms[place] | spellings[place])
                unsure += [(place, start, end) for start, end in hits if start not in indexed]
        words: list[list[tuple[int, int]]] = [[] for _ in terms]
        for at in range(0, len(unsure), _CHECKED_AT_ONCE):
            batch = unsure[at : at + _CHECKED_AT_ONCE]
            stretches = [passages.in_context(start, end) for _, start, end in batch]
            for place, start, end in compress(batch, self.collection.source.are_words(stretches)):
                words[place].append((start, end))
        return [
            _outermost(np.concatenate([spans, _as_spans(more)]))
            for spans, more in zip(found, words, strict=True)
        ]


def _in_index(collection: Collection, keys: list[set[int]]) -> tuple[list[Ints], list[set[str]]]:
    """For each term's keys, the spans of their mentions and how those are spelt."""
    flat = np.array([key for own in keys for key in own], np.uint64)
    term_of = owners(offsets(lengths_of(keys)))
    starts, mentions = Passages.of(collection).starts, [np.zeros((3, 0), np.int64)]
    spelt: dict[int, str] = {}
    for (records, batch), first in with_starts(collection.parts):
        rows, which = batch.rows_by_key(flat)
        term, count = term_of[which], batch.count[rows].astype(np.int64)
        mention = ranges(batch.bounds[rows].astype(np.int64), count)
        document = batch.positions(first, rows).repeat(count)
        start = starts[2 * document + (batch.mention_field[mention] != Field.TITLE)]
        spans = batch.start[mention] + start, batch.end[mention] + start
        mentions.append(np.stack([term.repeat(count), *spans]))
        # Not the rows that have it as an alias: one text's 鈴木 is not another's.
        own = batch.key[rows] == flat[which]
        pairs = (term << 32 | batch.spelling[rows])[own].tolist()
        new = {pair: row for pair, row in zip(pairs, rows[own], strict=True) if pair not in spelt}
        rows = np.array(list(new.values()), int)
        spelt.update(zip(new, batch.written(rows, batch.shown[rows], records), strict=True))
    spellings: list[set[str]] = [set() for _ in keys]
    for pair, spelling in spelt.items():
        spellings[pair >> 32].add(spelling)
    table = np.concatenate(mentions, axis=1)
    ends = np.bincount(table[0], minlength=len(keys)).cumsum()
    return np.split(table[1:, table[0].argsort(kind="stable")].T, ends[:-1]), spellings


def _as_spans(spans: list[tuple[int, int]]) -> Ints:
    return np.array(spans, np.int64).reshape(-1, 2)


def _outermost(spans: Ints) -> Ints:
    """In order. 夏目漱石 is one use, although its alias 漱石 is in it."""
    spans = spans[np.lexsort((-spans[:, 1], spans[:, 0]))]
    reached = np.maximum.accumulate(np.append(0, spans[:, 1]))[:-1]
    outermost: Ints = spans[spans[:, 1] > reached]
    return outermost
