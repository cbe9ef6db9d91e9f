"""Every speed and memory figure of docs/performance.md, beside the peers, in one run.

    python benchmarks/speed.py --articles A.jsonl --long L.jsonl --short S.jsonl \\
        --passages P.jsonl --queries Q.jsonl [--more M.jsonl] [--only bulk]

The files are plain JSON Lines. --short needs a field named region. Run it on an idle Linux machine.
"""

import argparse
import compileall
import json
import tempfile
from functools import partial
from pathlib import Path

import features
import fugashi
import readers
from timing import PEERS, heading, keywords, python, race, row, timed

import jtfidf

BUILD = "import jtfidf, pathlib; jtfidf.Corpus(pathlib.Path({!r}), jobs={}).keywords()"
EMPTY = "import jtfidf; jtfidf.keywords('')"


def characters(path):
    return sum(len(record.title) + len(record.text) for record in jtfidf.read(path))


def bulk(options, folder):
    heading(
        "Set",
        "Million characters",
        "Floor",
        "Usual",
        "Tuned",
        "jtfidf",
        "`--jobs 1`",
        "× tuned",
        "× usual",
        "`--jobs 1` × usual",
    )
    for path in (options.articles, *options.more, options.long, options.short):
        calls = [partial(python, PEERS, name, path) for name in ("floor", "usual", "tuned")]
        times = race(
            [*calls, partial(keywords, path), partial(keywords, path, "--jobs", 1)], options.rounds
        )
        _, usual, tuned, all_cores, one_core = times
        ratios = (
            f"{ratio:.2f}" for ratio in (tuned / all_cores, usual / all_cores, usual / one_core)
        )
        row(
            path.stem,
            f"{characters(path) / 1e6:.1f}",
            *(f"{seconds:.1f} s" for seconds in times),
            *ratios,
        )


def single(options, folder):
    heading("Measure", "Result")
    records = list(jtfidf.read(options.articles))
    article = folder / "article.txt"
    article.write_text(
        sorted((record.text for record in records), key=len)[len(records) // 2], "utf-8"
    )
    usual, ours = race([partial(python, PEERS, "usual", article), partial(keywords, article)], 7)
    row(
        "One article, from the shell",
        f"{ours:.2f} s, {usual / ours:.1f} times the usual recipe's speed",
    )
    parse = fugashi.Tagger("-Owakati").parse
    for name, texts in (
        ("article", records[::15]),
        ("long text", list(jtfidf.read(options.long))[::10]),
    ):
        jtfidf.keywords(records[1].text)
        for state, rounds in (("new", 1), ("seen before", 3)):
            calls = [
                partial(features.each, call, [record.text for record in texts])
                for call in (parse, jtfidf.keywords)
            ]
            bare, ours = (1000 * seconds / len(texts) for seconds in race(calls, rounds))
            row(
                f"Warm `keywords()`, mean {name}, {state}",
                f"{ours:.1f} ms; the bare parse takes {bare:.1f} ms",
            )


def scale(options, folder):
    heading("Measure", "Result")
    path, index = options.articles, folder / "index.jtfidf"
    building, corpus = timed(lambda: jtfidf.Corpus(path))
    corpus.save(index)
    (loading,) = race([partial(jtfidf.Corpus.load, index)], 3)
    row("`Corpus.load`", f"{loading:.2f} s, {loading / building:.2f} of the time to build it")
    size, empty = characters(path), python("-c", EMPTY)
    row("Saved file", f"{index.stat().st_size / size:.0f} bytes a character")
    for name, jobs in (("default", None), ("`jobs=1`", 1)):
        peak = python("-c", BUILD.format(str(path), jobs))
        row(
            f"Peak memory of a ranked corpus, {name}",
            f"{(peak - empty) / size:.1f} bytes a character above an empty run",
        )

    larger = folder / "ten-times.jsonl"
    with larger.open("w", encoding="utf-8") as file:
        for _ in range(10):
            file.writelines(
                json.dumps({"title": d.title, "text": d.text}, ensure_ascii=False) + "\n"
                for d in corpus
            )
    for name, extra in (("as a corpus", ()), ("streamed", ("--reference", index))):
        (once, low), (tenfold, high) = (
            timed(partial(keywords, each, *extra)) for each in (path, larger)
        )
        row(
            f"Ten times the text, {name}",
            f"{tenfold / once:.1f} times the time, {high / low:.2f} times the memory",
        )


PARTS = {
    "bulk": bulk,
    "single": single,
    "scale": scale,
    "features": features.measure,
    "readers": readers.measure,
}


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    for name in ("articles", "long", "short", "passages", "queries"):
        parser.add_argument(f"--{name}", type=Path, required=True)
    parser.add_argument("--more", type=Path, nargs="*", default=[])
    parser.add_argument("--only", choices=PARTS, nargs="*", default=list(PARTS))
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    # As pip does when it installs, for the peers too.
    compileall.compile_dir(Path(jtfidf.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        for name in options.only:
            PARTS[name](options, Path(folder))


if __name__ == "__main__":
    main()
