"""`Corpus` and `Document`: the front through which users reach everything else."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from dataclasses import replace
from itertools import islice, repeat
from typing import TYPE_CHECKING, Any

from jtfidf.analysis.analyzer import Analyzer, analyzer_or_default
from jtfidf.core.arrays import Bools
from jtfidf.core.errors import check_text, import_extra
from jtfidf.core.locks import fork_safe_lock
from jtfidf.display.table import Tabular
from jtfidf.display.text import shortened
from jtfidf.explore.conditions import Where, select
from jtfidf.explore.groups import By, HasColumn, groups_of
from jtfidf.frequencies import Frequencies
from jtfidf.index import storage
from jtfidf.index.batch import Batch, Part, analyze_batch
from jtfidf.index.collection import Collection
from jtfidf.index.given import GivenTerms, part_of_terms
from jtfidf.index.parallel import analyzed_parts
from jtfidf.index.source import Query, Texts
from jtfidf.index.vocabulary import Limits
from jtfidf.ranking.method import Kinds, Method
from jtfidf.ranking.ranker import AnyRanker
from jtfidf.ranking.rankings import Taken, from_rankings, prepare_batch, ranked_part, ranked_parts
from jtfidf.ranking.results import CorpusKeywords, Keywords, keywords_of
from jtfidf.ranking.signals import DOCUMENT_NAMES
from jtfidf.reading.columns import Columns, TextColumns
from jtfidf.reading.records import Id, Record
from jtfidf.reading.values import Documents, as_records, library_of, unnumbered
from jtfidf.search.copies import Duplicates, duplicates
from jtfidf.search.hits import Hits, search, similar
from jtfidf.search.scoring import Scheme
from jtfidf.summary.budget import Budget, CountTokens
from jtfidf.summary.chunking import Chunker, Chunks
from jtfidf.summary.corpora import summarize_document, summarize_each, summarize_group
from jtfidf.summary.results import Summary
from jtfidf.weighting.scheme import Weighting, weighting_or_default

if TYPE_CHECKING:
    import pandas
    from scipy.sparse import csr_array

    # Each is imported by its method, so that the keywords of one article need not wait for them.
    from jtfidf.explore.comparison import Comparison
    from jtfidf.explore.context import Concordance
    from jtfidf.explore.crosstab import Crosstab
    from jtfidf.explore.finding import Codes
    from jtfidf.explore.glossary import Glossary
    from jtfidf.explore.network import Network
    from jtfidf.explore.predicates import Predicates
    from jtfidf.explore.themes import Themes
    from jtfidf.explore.top_terms import Rank, TopTerms
    from jtfidf.explore.topics import Topics
    from jtfidf.explore.trend import Trend

_GROWING = fork_safe_lock()
"""Held to replace a corpus's collection. A reader takes the collection once, and needs no lock."""


class Document:
    """One document of a corpus, scored against the others."""

    def __init__(self, collection: Collection, position: int) -> None:
        record = collection.records[position]
        self.id, self.title, self.text, self.metadata = (
            record.id,
            record.title,
            record.text,
            record.metadata,
        )
        self._collection, self._position = collection, position

    def to_record(self) -> Record:
        return self._collection.records[self._position]

    def keywords(
        self,
        top: int | None = 10,
        *,
        weighting: Weighting | None = None,
        plain: bool = False,
        ranker: AnyRanker = None,
        kinds: Kinds = None,
    ) -> Keywords:
        """As `jtfidf.keywords`, with the corpus's idf."""
        method = Method.of(top, weighting, plain, ranker, kinds)
        part, number = self._collection.place_of(self._position)
        return Keywords(ranked_part(self._collection, method, part), number)

    def summarize(
        self,
        sentences: int | None = None,
        *,
        chars: int | None = None,
        ratio: float | None = None,
        tokens: int | None = None,
        count_tokens: CountTokens | None = None,
        query: str | None = None,
    ) -> Summary:
        """As `jtfidf.summarize`, with the corpus's idf."""
        budget = Budget.of(sentences, chars, ratio, tokens, count_tokens)
        return summarize_document(self._collection, self._position, budget, query)

    def chunks(
        self,
        chars: int | None = None,
        *,
        ratio: float | None = None,
        tokens: int | None = None,
        count_tokens: CountTokens | None = None,
        top: int = 5,
    ) -> Chunks:
        """As `jtfidf.chunks`, with the corpus as the reference."""
        tally, analyzer = self._collection.tally, self._collection.source.text_analyzer("a chunk")
        chunker = Chunker.of(chars, ratio, tokens, count_tokens, top, tally, analyzer)
        return Chunks(chunker([self.to_record()])[0])

    def __repr__(self) -> str:
        return f"Document({self.id!r}, {shortened(self.title or self.text, 30)!r})"


class Corpus(Tabular):
    """Documents that are analysed once and then supply each other's idf.

    >>> corpus = Corpus(["円安で輸入物価が上がった。", "半導体の輸出が伸びた。"])
    >>> corpus.vocabulary
    ['円安', '半導体', '輸入物価', '輸出']

    Args:
        documents: Strings, dicts, records from `read`, a `Path`, a Series or a DataFrame.
        text, title, id: The columns or keys to use, where they are not obvious.
            A list of text columns is joined, with a line for each.
        jobs: How many processes may work. By default all cores, on large input only.
        min_df, max_df, max_terms: Limits on the columns of `matrix`, as in scikit-learn.
    """

    columns = ("id", "title", "text")

    def __init__(
        self,
        documents: Documents = (),
        *,
        analyzer: Analyzer | None = None,
        text: TextColumns = None,
        title: str | None = None,
        id: str | None = None,
        jobs: int | None = None,
        min_df: float = 1,
        max_df: float = 1.0,
        max_terms: int | None = None,
    ) -> None:
        self._collection = Collection(
            [], Texts(analyzer_or_default(analyzer)), Limits(min_df, max_df, max_terms), jobs
        )
        self._frame: tuple[str, Any] = ("", None)
        """The library and index of the frame that the documents came from."""
        self.add(documents, text=text, title=title, id=id)

    @classmethod
    def from_terms(
        cls,
        documents: Iterable[Iterable[str | int]],
        *,
        min_df: float = 1,
        max_df: float = 1.0,
        max_terms: int | None = None,
    ) -> Corpus:
        """Terms as given, such as citations: no analysis, no stop words and no factors."""
        return cls._of(Collection([], GivenTerms(), Limits(min_df, max_df, max_terms))).add(
            documents
        )

    @classmethod
    def _of(cls, collection: Collection) -> Corpus:
        corpus = cls()
        corpus._collection = collection
        return corpus

    def add(
        self,
        documents: Documents,
        *,
        text: TextColumns = None,
        title: str | None = None,
        id: str | None = None,
    ) -> Corpus:
        """Add documents in place and return the corpus. If one is bad, none is added."""
        parts = self._parts(documents, Columns.of(text, title, id), prepare_batch)
        library = library_of(documents)
        index: Any = getattr(documents, "index", None) if library == "pandas" else None
        with _GROWING:
            if len(self) and index is not None:
                # Only if all came from pandas does each document have a label.
                index = None if self._frame[1] is None else self._frame[1].append(index)
            frame = (library, index) if parts or not len(self) else self._frame
            self._collection, self._frame = self._collection.grown(parts), frame
        return self

    def _parts(
        self, documents: Documents, columns: Columns, analyze: Callable[..., Batch]
    ) -> list[Part]:
        analyzer = self._collection.source.analyzer
        if analyzer is None:
            return part_of_terms(documents)
        if isinstance(documents, Corpus):
            documents = list(unnumbered(documents._collection.records))
        total = len(documents) if isinstance(documents, Sized) else None
        records = as_records(documents, columns)
        return analyzed_parts(records, analyzer, self._collection.jobs, total, analyze)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write one file, atomically. It holds the texts: `frequencies.save` writes one without."""
        collection = self._collection
        storage.save(path, collection.tally, self.analyzer, collection)

    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        *,
        jobs: int | None = None,
        user_dictionary: str | os.PathLike[str] | None = None,
    ) -> Corpus:
        """Open a saved corpus. Name its `user_dictionary` if that file has moved."""
        with storage.opened(path) as saved:
            analyzer = saved.analyzer(user_dictionary)
            empty = Collection(
                [], Texts(analyzer) if analyzer else GivenTerms(), saved.limits(), jobs
            )
            if saved.has_batches(DOCUMENT_NAMES):
                return cls._of(replace(empty, parts=list(saved.parts())))
            records = list(saved.records())
        # Keys from other rules would not match new texts, so the texts are analysed again.
        return cls._of(empty).add(records)

    @property
    def analyzer(self) -> Analyzer | None:
        """None for a corpus made by `from_terms`."""
        return self._collection.source.analyzer

    @property
    def frequencies(self) -> Frequencies:
        """The counts without the documents."""
        return Frequencies(self._collection.tally, self.analyzer)

    def __len__(self) -> int:
        return len(self._collection.records)

    def __iter__(self) -> Iterator[Document]:
        collection = self._collection
        return map(Document, repeat(collection), range(len(collection.records)))

    def __contains__(self, identifier: object) -> bool:
        return identifier in self._collection.positions

    def __getitem__(self, identifier: Id) -> Document:
        collection = self._collection
        return Document(collection, collection.position_of(identifier))

    def rows(self) -> Iterator[tuple[Any, ...]]:
        return ((record.id, record.title, record.text) for record in self._collection.records)

    def _on_screen(self) -> tuple[Sequence[str], list[Sequence[Any]], str]:
        rows = [
            (identifier, shortened(title, 20), shortened(text, 20))
            for identifier, title, text in islice(self.rows(), 5)
        ]
        return self.columns, [*rows], f"A corpus of {len(self):,} documents."

    def _chosen(self, where: Where | None) -> tuple[Collection, Bools]:
        collection = self._collection
        return collection, select(collection.records, where)

    def _aligned(self, by: Any) -> Any:
        """A Series follows the index of the corpus's frame, as in pandas' own groupby."""
        index = self._frame[1]
        if index is None or library_of(by) != "pandas" or not hasattr(by, "reindex"):
            return by
        return by.reindex(index) if by.index.is_unique and index.isin(by.index).all() else by

    def _searched(self, where: Where | None) -> tuple[Collection, Bools | None]:
        """Without conditions, a query does no work for each document."""
        return (self._collection, None) if where is None else self._chosen(where)

    def keywords(
        self,
        top: int | None = 10,
        *,
        weighting: Weighting | None = None,
        plain: bool = False,
        ranker: AnyRanker = None,
        kinds: Kinds = None,
    ) -> CorpusKeywords:
        """Every document's keywords, by id. The options are those of `jtfidf.keywords`."""
        method = Method.of(top, weighting, plain, ranker, kinds)
        with _GROWING:
            collection, frame = self._collection, self._frame
        ranked = ranked_parts(collection, method, range(len(collection.parts)))
        return CorpusKeywords(
            {keywords.id: keywords for batch in ranked for keywords in keywords_of(batch)}, *frame
        )

    def summarize(
        self,
        sentences: int | None = None,
        *,
        chars: int | None = None,
        ratio: float | None = None,
        tokens: int | None = None,
        count_tokens: CountTokens | None = None,
        query: str | None = None,
        where: Where | None = None,
    ) -> Summary:
        """One summary of the corpus, or of the documents that `where` chooses."""
        budget = Budget.of(sentences, chars, ratio, tokens, count_tokens)
        return summarize_group(*self._chosen(where), budget, query)

    def summaries(
        self,
        sentences: int | None = None,
        *,
        chars: int | None = None,
        ratio: float | None = None,
        tokens: int | None = None,
        count_tokens: CountTokens | None = None,
        query: str | None = None,
    ) -> Iterator[tuple[Id | None, str]]:
        """Each document's id and the text of its summary, in order. It uses all cores."""
        budget = Budget.of(sentences, chars, ratio, tokens, count_tokens)
        return summarize_each(self._collection, budget, query)

    def top_terms(
        self,
        top: int = 20,
        *,
        where: Where | None = None,
        containing: str | None = None,
        kinds: Kinds = None,
        rank: Rank = "keywords",
    ) -> TopTerms:
        """The keywords of the corpus or a part. With `containing`, those that go with that term."""
        from jtfidf.explore.top_terms import top_terms

        return top_terms(*self._chosen(where), top, containing, kinds, rank)

    def glossary(
        self, top: int = 100, *, where: Where | None = None, kinds: Kinds = None
    ) -> Glossary:
        """The main terms and names in 五十音 order, with readings, aliases and definitions."""
        from jtfidf.explore.glossary import glossary

        return glossary(*self._chosen(where), top, kinds)

    def compare(
        self, by: By, top: int = 10, *, where: Where | None = None, show_all: bool = False
    ) -> Comparison:
        """The terms that mark each group against the rest, beyond chance unless `show_all`.

        `by` is a field or period, several fields, a column of labels, a function or themes.
        """
        from jtfidf.explore.comparison import compare

        return compare(*self._chosen(where), self._aligned(by), top, where, show_all)

    def themes(self, n: int | None = None, where: Where | None = None) -> Themes:
        """What the documents are about, in `n` themes or in as many as suit them."""
        from jtfidf.explore.themes import themes

        with _GROWING:
            collection, frame = self._collection, self._frame
        return themes(collection, select(collection.records, where), n, frame)

    def topics(
        self,
        channel: By | None = None,
        period: By | None = None,
        top: int = 10,
        *,
        where: Where | None = None,
    ) -> Topics:
        """What many channels talk about in each period, by TF-PDF."""
        from jtfidf.explore.topics import topics

        channel, period = self._aligned(channel), self._aligned(period)
        return topics(*self._chosen(where), channel, period, top, where)

    def context(self, term: str, width: int = 20, *, where: Where | None = None) -> Concordance:
        """Every occurrence of a term and its variants, with `width` characters on each side."""
        from jtfidf.explore.context import context

        return context(*self._chosen(where), term, width)

    def said_about(self, term: str, top: int = 10, *, where: Where | None = None) -> Predicates:
        """The predicates of a term, with negation kept: 客足 → 減る, 戻らない."""
        from jtfidf.explore.predicates import said_about

        return said_about(*self._chosen(where), term, top)

    def network(
        self,
        top: int = 40,
        links: int = 50,
        *,
        where: Where | None = None,
        containing: str | None = None,
        kinds: Kinds = None,
    ) -> Network:
        """The strongest links among the `top` terms: those that share most documents."""
        from jtfidf.explore.network import network

        return network(*self._chosen(where), top, links, containing, kinds)

    def trend(self, terms: Codes, period: By = "month", *, where: Where | None = None) -> Trend:
        """The share of each period's documents that have each term, or each {label: [terms]}."""
        from jtfidf.explore.trend import trend

        collection, chosen = self._chosen(where)
        return trend(collection, terms, groups_of(collection, self._aligned(period), chosen, where))

    def crosstab(self, codes: Codes | HasColumn, by: By, *, where: Where | None = None) -> Crosstab:
        """The share of each group that has each {label: [terms]} or theme, with a test."""
        from jtfidf.explore.crosstab import crosstab

        collection, chosen = self._chosen(where)
        return crosstab(collection, codes, groups_of(collection, self._aligned(by), chosen, where))

    def report(
        self,
        path: str | os.PathLike[str],
        by: By | None = None,
        *,
        where: Where | None = None,
        title: str | None = None,
        language: str = "ja",
        themes: Themes | int | None = None,
    ) -> None:
        """Write the whole analysis as one HTML file, atomically. It quotes the documents.

        `by` is as for `compare`, but each field of a list is compared by itself. Without it, a few
        fields are chosen. `themes` is a result of `themes()`, or how many to find: 0 for none.
        """
        from jtfidf.explore.reporting.gathering import write_report

        write_report(path, self._collection, self._aligned(by), where, title, language, themes)

    def search(
        self, query: Query, top: int = 10, *, scheme: Scheme = "bm25", where: Where | None = None
    ) -> Hits:
        """The best documents for a query. The first search builds an index."""
        return self.search_many([query], top, scheme=scheme, where=where)[0]

    def search_many(
        self,
        queries: Iterable[Query],
        top: int = 10,
        *,
        scheme: Scheme = "bm25",
        where: Where | None = None,
    ) -> list[Hits]:
        """The same for many queries, much faster than one by one."""
        if isinstance(queries, str):
            raise TypeError("search_many takes a list of queries. Use search for one.")
        return search(*self._searched(where), list(queries), top, scheme)

    def similar(
        self,
        id: Id | None = None,
        top: int = 10,
        *,
        text: Query | None = None,
        weighting: Weighting | None = None,
        where: Where | None = None,
    ) -> Hits:
        """The documents nearest to one of them, or to any `text`, by cosine.

        By default tf is `log` and idf `log1p`.
        """
        if (id is None) == (text is None):
            raise TypeError("similar takes either a document's id or text=, and not both.")
        collection, chosen = self._chosen(where)
        weighting = weighting_or_default(weighting or Weighting("log", "log1p"))
        if id is not None:
            return similar(collection, chosen, collection.position_of(id), top, weighting)
        if self.analyzer is not None:
            check_text("text", text)
        elif isinstance(text, str):
            text = text.split()
        batches = [part.batch for part in self._parts([text], Columns(), analyze_batch)]
        return similar(collection, chosen, batches, top, weighting)

    def duplicates(self, threshold: float = 0.9, *, where: Where | None = None) -> Duplicates:
        """Each document that repeats an earlier one, with a score from `threshold` to 1."""
        collection, chosen = self._chosen(where)
        return duplicates(collection.records, chosen, threshold)

    @property
    def vocabulary(self) -> list[str]:
        """The term of each column of `matrix`."""
        return self._collection.limited[0].terms.copy()

    def matrix(
        self, weighting: Weighting | None = None, documents: Documents | None = None
    ) -> csr_array:
        """A row for each document. New `documents` get the same columns and this corpus's idf."""
        vocabulary, counts = self._collection.limited
        weighting = weighting_or_default(weighting)
        if documents is None:
            return counts.weighted(weighting)
        return vocabulary.count(
            [part.batch for part in self._parts(documents, Columns(), analyze_batch)]
        ).weighted(weighting, counts.statistics)

    def table(self, weighting: Weighting | None = None) -> pandas.DataFrame:
        """A tidy DataFrame of document, term, count, tf, idf and tfidf."""
        pandas = import_extra("pandas", "pandas")
        collection = self._collection
        vocabulary, counts = collection.limited
        weights = counts.weigh(weighting_or_default(weighting))
        columns = {
            "document": pandas.Index(collection.positions).take(counts.document),
            "term": pandas.Index(vocabulary.terms).take(counts.column),
            "count": counts.counts.data.astype(int),
        }
        return pandas.DataFrame(
            columns | {"tf": weights.tf, "idf": weights.idf, "tfidf": weights.value}
        )

    def mutual_information(self, base: float = math.e) -> float:
        """Between terms and documents: the mean over documents of relative tf × standard idf."""
        return self._collection.counts.mutual_information(base)


def from_keywords(
    corpus: Corpus, take: Callable[[Iterator[Keywords]], Taken], options: dict[str, Any]
) -> Iterator[Taken]:
    """What `take` makes of the keywords of each batch, in order and on all cores."""
    collection, method = corpus._collection, Method.of(**options)
    parts = range(len(collection.parts))
    return from_rankings(collection, method, parts, lambda ranking: take(keywords_of(ranking)))
