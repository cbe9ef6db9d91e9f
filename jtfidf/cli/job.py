"""What the shared options of a command amount to: its documents and its analyzer."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import Any

from jtfidf.analysis.analyzer import Analyzer
from jtfidf.cli.console import say
from jtfidf.core.errors import InputError
from jtfidf.core.pool import with_workers
from jtfidf.corpus import Corpus
from jtfidf.frequencies import Frequencies
from jtfidf.index import storage
from jtfidf.reading.files import read
from jtfidf.reading.records import Record
from jtfidf.reading.values import unnumbered


@dataclass(frozen=True)
class Job:
    paths: tuple[str, ...]
    reading: dict[str, Any]
    analysis: dict[str, Any]
    """Only the options that were given."""
    jobs: int | None

    def analyzer(self, index: str | Path | None = None) -> Analyzer:
        """The options that were given, laid over the settings of a saved index."""
        saved = next(filter(storage.is_saved, [index] if index else self.paths), None)
        if saved is None:
            return Analyzer(**self.analysis)
        with storage.opened(saved) as opened:
            own = opened.analyzer(self.analysis.get("user_dictionary"))
        if own is None:
            raise InputError(f"{saved}: it holds ready-made terms, so no text can join it.")
        return Analyzer(**own.settings() | self.analysis)

    def frequencies(self, index: Path) -> Frequencies:
        return Frequencies.load(index, user_dictionary=self.analysis.get("user_dictionary"))

    def records(self) -> Iterator[Record]:
        for is_saved, group in groupby(self.paths, storage.is_saved):
            if not is_saved:
                yield from with_workers(read(*group, **self.reading, report=say), self.jobs)
                continue
            for path in group:
                with storage.opened(path) as saved:
                    yield from unnumbered(saved.records())

    def corpus(self) -> Corpus:
        """A saved index that comes first is used as it is, unless the options change its terms."""
        first, *rest = self.paths
        if not storage.is_saved(first):
            return Corpus(self.records(), analyzer=self.analyzer(), jobs=self.jobs)
        dictionary = self.analysis.get("user_dictionary")
        corpus = Corpus.load(first, jobs=self.jobs, user_dictionary=dictionary)
        if not (rest or self.analysis):
            return corpus
        analyzer = self.analyzer()
        if analyzer != corpus.analyzer:
            corpus = Corpus(corpus, analyzer=analyzer, jobs=self.jobs)
        return corpus.add(replace(self, paths=tuple(rest)).records())
