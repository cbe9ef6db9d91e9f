"""How fast each format is read, on the same articles."""

import runpy
from functools import partial
from pathlib import Path

from timing import heading, keywords, python, race, row

import jtfidf

WRITERS = runpy.run_path(str(Path(__file__).parents[1] / "tests/support/files.py"))
# Of html, docx and pdf, about ten seconds' worth for one core.
FILES = {"txt": 500, "md": 500, "html": 4000, "docx": 4000, "pdf": 600}
BUILD = (
    "import sys, jtfidf;"
    " jtfidf.Corpus(jtfidf.read(sys.argv[1], skip_bad=True), jobs=int(sys.argv[2]))"
)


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
        WRITERS["write_table"](folder / f"table.{suffix}", articles[::5])
        _time(suffix, folder / f"table.{suffix}")
    for suffix, files in FILES.items():
        (folder / suffix).mkdir()
        for number in range(files):
            article = articles[number * len(articles) // files]
            WRITERS["write_article"](folder / suffix / f"{number}.{suffix}", *article)
        _time(f"{suffix}, a file each", folder / suffix)
    heading("A folder", "`Corpus`", "`jobs=1`", "Ratio", "`keywords`", "`--jobs 1`", "Ratio")
    for suffix in ("html", "docx", "pdf"):
        path = folder / suffix
        library = [("-c", BUILD, path, jobs) for jobs in (-1, 1)]
        command = [keywords(path, "--skip-bad"), keywords(path, "--skip-bad", "--jobs", 1)]
        row(
            f"{FILES[suffix]:,} {suffix} files",
            *_compared(library, options.rounds),
            *_compared(command, options.rounds),
        )


def _compared(commands, rounds):
    """Whole processes, on all cores and on one."""
    all_cores, one_core = race([partial(python, *command) for command in commands], rounds)
    return f"{all_cores:.1f} s", f"{one_core:.1f} s", f"{one_core / all_cores:.2f}"


def _time(name, path):
    def characters():
        return sum(len(record.text) for record in jtfidf.read(path, skip_bad=True))

    size = characters()
    row(name, f"{size / race([characters], 1)[0] / 1e6:.2f}")
