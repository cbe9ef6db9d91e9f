"""How fast each format is read, on the same articles."""

import runpy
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
    for suffix in ("jsonl", "jsonl.gz", "json", "csv", "tsv", "xlsx"):
        WRITERS["write_table"](folder / f"table.{suffix}", articles)
        _time(suffix, folder / f"table.{suffix}")
    for suffix in ("txt", "md", "html", "docx", "pdf"):
        (folder / suffix).mkdir()
        for number, article in enumerate(articles[::25]):
            WRITERS["write_article"](folder / suffix / f"{number}.{suffix}", *article)
        _time(f"{suffix}, a file each", folder / suffix)


def _time(name, path):
    def characters():
        return sum(len(record.text) for record in jtfidf.read(path, skip_bad=True))

    size = characters()
    row(name, f"{size / race([characters], 2)[0] / 1e6:.2f}")
