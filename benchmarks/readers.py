"""How fast each format is read, on the same articles."""

import runpy
import shutil
from functools import partial
from pathlib import Path

from timing import heading, race, row

import jtfidf

WRITERS = runpy.run_path(str(Path(__file__).parents[1] / "tests/support/files.py"))


def measure(options, folder):
    heading("Format", "Million characters a second")
    articles = [
        (
            record.title,
            "\n".join(filter(str.isprintable, record.text.replace("　", " ").split("\n"))),
        )
        for record in jtfidf.read(options.articles)
    ]
    articles = articles[::5]
    for suffix in ("jsonl", "jsonl.gz", "json", "csv", "tsv", "xlsx"):
        WRITERS["write_table"](folder / f"table.{suffix}", articles)
        _time(suffix, folder / f"table.{suffix}")
    for suffix in ("txt", "md", "html", "docx", "pdf"):
        (folder / suffix).mkdir()
        for number, article in enumerate(articles[::20]):
            WRITERS["write_article"](folder / suffix / f"{number}.{suffix}", *article)
        _time(f"{suffix}, a file each", folder / suffix)
    heading("A corpus from a folder", "All cores", "`jobs=1`", "Ratio")
    for suffix, files in (("html", 1500), ("docx", 300), ("pdf", 150)):
        _on_all_cores(folder / suffix, files)


def _on_all_cores(folder, files):
    """The folder is filled up with copies, since writing is slower than reading."""
    written = sorted(folder.iterdir())
    for number in range(len(written), files):
        shutil.copy(written[number % len(written)], folder / f"{number}.{folder.name}")

    def build(jobs):
        return jtfidf.Corpus(jtfidf.read(folder, skip_bad=True), jobs=jobs)

    ours, one_core = race([partial(build, None), partial(build, 1)], 1)
    row(
        f"{files:,} {folder.name} files",
        f"{ours:.1f} s",
        f"{one_core:.1f} s",
        f"{one_core / ours:.2f}",
    )


def _time(name, path):
    def characters():
        return sum(len(record.text) for record in jtfidf.read(path, skip_bad=True))

    size = characters()
    row(name, f"{size / race([characters], 1)[0] / 1e6:.2f}")
