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
from timing import PEERS, heading, keywords, peak_memory, python, race, row, timed

import jtfidf


def characters(path):
    return sum(len(record.title) + len(record.text) for record in jtfidf.read(path))


def bulk(options, folder):
    peers = ("floor", "usual", "tuned")
    ratios = ("× tuned (target 2.0)", "× usual (4)", "`--jobs 1` × usual (2.2)")
    heading("Set", "Million characters", *map(str.title, peers), "jtfidf", "`--jobs 1`", *ratios)
    for path in (options.articles, *options.more, options.long, options.short):
        commands = [(PEERS, name, path) for name in peers]
        commands += [keywords(path), keywords(path, "--jobs", 1)]
        times = race([partial(python, *command) for command in commands], options.rounds)
        _, usual, tuned, all_cores, one_core = times
        row(
            path.stem,
            f"{characters(path) / 1e6:.1f}",
            *(f"{seconds:.1f} s" for seconds in times),
            *(f"{ratio:.2f}" for ratio in (tuned / all_cores, usual / all_cores, usual / one_core)),
        )


def single(options, folder):
    heading("Measure", "Result", "Target")
    records, article = list(jtfidf.read(options.articles)), folder / "article.txt"
    article.write_text(sorted((each.text for each in records), key=len)[len(records) // 2], "utf-8")
    commands = [(PEERS, "usual", article), keywords(article)]
    usual, ours = race([partial(python, *command) for command in commands], 7)
    row("From the shell", f"{ours:.2f} s: {usual / ours:.1f} × the usual recipe", "1.3 ×")
    parse = fugashi.Tagger("-Owakati").parse
    jtfidf.keywords(records[1].text)
    papers = list(jtfidf.read(options.long))
    for name, sample in (("news article", records[::15]), ("paper", papers[::10])):
        # One round, so that each text is new to both.
        texts = [record.text for record in sample]
        calls = [partial(features.each, call, texts) for call in (parse, jtfidf.keywords)]
        bare, ours = (1000 * seconds / len(texts) for seconds in race(calls, 1))
        row(
            f"Warm `keywords()`, the mean {name}",
            f"{ours:.1f} ms; the bare parse takes {bare:.1f} ms",
            f"{max(3, 3 * bare):.0f} ms",
        )


def scale(options, folder):
    heading("Measure", "Result", "Target")
    path, index, larger = options.articles, folder / "index.jtfidf", folder / "ten-times.jsonl"
    building, corpus = timed(lambda: jtfidf.Corpus(path))
    corpus.save(index)
    (loading,) = race([partial(jtfidf.Corpus.load, index)], 3)
    row("`Corpus.load`", f"{loading:.2f} s: {loading / building:.2f} of the time to build", "0.10")
    size = characters(path)
    row("The saved file", f"{index.stat().st_size / size:.0f} bytes a character", "")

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
        row(f"Peak memory above an empty run{name}", f"{above:.0f} bytes a character", "20")
    streamed = [keywords(each, "--reference", index) for each in (path, larger)]
    for name, commands in (("as a corpus", map(keywords, (path, larger))), ("streamed", streamed)):
        once, tenfold = race([partial(python, *command) for command in commands], 1)
        row(f"Ten times the text, {name}", f"{tenfold / once:.1f} × the time", "11 ×")
    low, high = (peak_memory(*command) for command in streamed)
    row("Ten times the text, streamed", f"{high / low:.2f} × the memory", "1.3 ×")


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
