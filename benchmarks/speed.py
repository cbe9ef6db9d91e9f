"""Every speed and memory figure of docs/performance.md, beside the peers, in one run.

    python benchmarks/speed.py --articles A.jsonl --long L.jsonl --short S.jsonl \\
        --passages P.jsonl --queries Q.jsonl [--more M.jsonl] [--only bulk]

The files are plain JSON Lines. --short needs a field named region. Run it on an idle Linux machine.
"""

import argparse
import compileall
import json
import sysconfig
import tempfile
from functools import partial
from pathlib import Path
from random import Random

import features
import fugashi
import readers
from calls import measure as every_call
from timing import PEERS, heading, keywords, peak_memory, python, race, row, timed

import jtfidf
from jtfidf.reading.limits import MAX_CHARACTERS

WARM_CHARACTERS = 1200


def characters(path):
    return sum(len(record.title) + len(record.text) for record in jtfidf.read(path))


def bulk(options, folder):
    peers = ("floor", "usual", "tuned", "pooled")
    ratios = ("× usual", "× tuned", "× pooled")
    heading("Set", "Million characters", *map(str.title, peers), "jtfidf", "`--jobs 1`", *ratios)
    for path in (options.articles, *options.more, options.long, options.short):
        commands = [(PEERS, name, path) for name in peers]
        commands += [keywords(path), keywords(path, "--jobs", 1)]
        times = race([partial(python, *command) for command in commands], options.rounds)
        _, *rivals, all_cores, _ = times
        row(
            path.stem,
            f"{characters(path) / 1e6:.1f}",
            *(f"{seconds:.1f} s" for seconds in times),
            *(f"{seconds / all_cores:.2f}" for seconds in rivals),
        )


def single(options, folder):
    heading("Measure", "Result")
    records, article = list(jtfidf.read(options.articles)), folder / "article.txt"
    article.write_text(sorted((each.text for each in records), key=len)[len(records) // 2], "utf-8")
    commands = [(PEERS, "usual", article), keywords(article)]
    usual, ours = race([partial(python, *command) for command in commands], 7)
    row("From the shell", f"{ours:.2f} s: {usual / ours:.1f} × the usual recipe")
    parse = fugashi.Tagger("-Owakati").parse
    jtfidf.keywords(records[1].text)
    papers = list(jtfidf.read(options.long))
    articles = [each.text[:WARM_CHARACTERS] for each in records if len(each.text) > WARM_CHARACTERS]
    # One round, so that each text is new to both.
    for name, texts in (
        (f"{WARM_CHARACTERS:,} characters of news", articles[::6]),
        ("the mean paper", [each.text for each in papers[::10]]),
    ):
        calls = [partial(features.each, call, texts) for call in (parse, jtfidf.keywords)]
        bare, ours = (1000 * seconds / len(texts) for seconds in race(calls, 1))
        row(
            f"Warm `keywords()`, {name}",
            f"{ours:.1f} ms; the bare parse takes {bare:.1f} ms",
        )


def scale(options, folder):
    heading("Measure", "Result")
    path, index, larger = options.articles, folder / "index.jtfidf", folder / "ten-times.jsonl"
    building, corpus = timed(lambda: jtfidf.Corpus(path))
    corpus.save(index)
    (loading,) = race([partial(jtfidf.Corpus.load, index)], 3)
    row("`Corpus.load`", f"{loading:.2f} s: {loading / building:.2f} of the time to build")
    size = characters(path)
    row("The saved file", f"{index.stat().st_size / size:.0f} bytes a character")

    lines = [json.dumps({"title": d.title, "text": d.text}, ensure_ascii=False) for d in corpus]
    larger.write_text("\n".join(lines * 10), "utf-8")
    (folder / "empty.txt").touch()
    empty = peak_memory(*keywords(folder / "empty.txt"))
    for name, command, times in (
        ("", keywords(path), 1),
        (", `--jobs 1`", keywords(path, "--jobs", 1), 1),
        (", ten times the text", keywords(larger), 10),
    ):
        above = (peak_memory(*command) - empty) / (times * size)
        row(f"Peak memory above an empty run{name}", f"{above:.0f} bytes a character")
    streamed = [keywords(each, "--reference", index) for each in (path, larger)]
    for name, commands in (("as a corpus", map(keywords, (path, larger))), ("streamed", streamed)):
        once, tenfold = race([partial(python, *command) for command in commands], 1)
        row(f"Ten times the text, {name}", f"{tenfold / once:.1f} × the time")
    low, high = (peak_memory(*command) for command in streamed)
    row("Ten times the text, streamed", f"{high / low:.2f} × the memory")


def noise(options, folder):
    heading("One document", "Million characters", "Time", "Peak memory")
    kanji = Random(0).choices([*map(chr, range(ord("一"), ord("龠")))], k=MAX_CHARACTERS)
    news = "\n".join(each.text for each in jtfidf.read(options.articles))
    for name, text in (
        ("News", news * (MAX_CHARACTERS // len(news) + 1)),
        ("Random kanji", "".join(kanji)),
    ):
        for size in (MAX_CHARACTERS // 10, MAX_CHARACTERS):
            (path := folder / "one.txt").write_text(text[:size], "utf-8")
            seconds, peak = timed(partial(peak_memory, *keywords(path)))
            row(name, size // 10**6, f"{seconds:.0f} s", f"{peak / 1e9:.2f} GB")


PARTS = {
    "bulk": bulk,
    "single": single,
    "scale": scale,
    "noise": noise,
    "features": features.measure,
    "calls": every_call,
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
    # pip does this when it installs, but uv does not. The peers' imports would suffer most.
    for folder in (Path(jtfidf.__file__).parent, sysconfig.get_path("purelib")):
        compileall.compile_dir(folder, quiet=2)
    with tempfile.TemporaryDirectory() as folder:
        for name in options.only:
            PARTS[name](options, Path(folder))


if __name__ == "__main__":
    main()
