"""What the shared options of a command amount to: its documents, analyzer and output."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import Any

import click

from jtfidf.analysis.analyzer import Analyzer
from jtfidf.core.atomic import replacing
from jtfidf.core.errors import InputError, import_extra
from jtfidf.core.pool import with_workers
from jtfidf.corpus import Corpus
from jtfidf.display.text import printable
from jtfidf.index import storage
from jtfidf.reading.files import STANDARD_INPUT, files_under, read
from jtfidf.reading.records import Record
from jtfidf.reading.values import unnumbered


def say(message: str) -> None:
    """One safe line on standard error."""
    click.echo(f"jtfidf: {printable(message)}", err=True)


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


def check_not_input(target: Path, inputs: list[str | Path]) -> None:
    if not target.parent.is_dir():
        raise InputError(f"{target}: the folder {target.parent} does not exist.")
    if not target.is_file():
        return
    for given in inputs:
        files: Any = (
            files_under(Path(given))
            if os.path.isdir(given)
            else [0 if given == STANDARD_INPUT else given]
        )
        if any(
            os.path.exists(file) and os.path.samestat(os.stat(file), target.stat())
            for file in files
        ):
            raise InputError(f"{target}: this is one of the inputs. Write somewhere else.")


def save_plot(path: Path | None, draw: Any) -> None:
    if path is not None:
        import_extra("matplotlib", "plot").use("agg")
        figure = draw().figure
        with replacing(path) as file:
            figure.savefig(file, format=path.suffix.lstrip(".") or "png", dpi=150)
