"""Keyword quality on JSON Lines files that have `text`, `keywords` and perhaps `title`.

    python benchmarks/quality.py SET.jsonl... [--refit [--data FOLDER]] [--write FOLDER]
    python benchmarks/quality.py --data FOLDER --out-of-fold

With --data, a fit is that of training/ranker.py, and the sets are its tagged ones unless named.

F1 at 5 and 10 is by exact match, ignoring width, case, spaces, ・ and ー, over the keywords that
occur in the document. `nested` is the share of the top 10 that overlap a keyword above them.
"""

import argparse
import json
import sys
import unicodedata
from dataclasses import replace
from pathlib import Path

import fugashi
import numpy as np
import peers
from joblib import Parallel, delayed

import jtfidf

sys.path.append(str(Path(__file__).parents[1] / "training"))
from ranker import TAGGED, UNTAGGED, editor_sets, fit, read_sets
from sets import path_of

FOLDS = 5


def comparable(text):
    folded = unicodedata.normalize("NFKC", text).casefold()
    return "".join(folded.replace("・", "").replace("ー", "").split())


def figures(records, rankings):
    rows = []
    for record, ranking in zip(records, rankings, strict=True):
        body = comparable(record.title + record.text)
        wanted = {
            word for word in map(comparable, record.metadata["keywords"]) if word and word in body
        }
        found = list(map(comparable, ranking[:10]))
        if wanted:
            f1 = [2 * len(wanted.intersection(found[:k])) / (k + len(wanted)) for k in (5, 10)]
            overlapping = [
                any(term in other or other in term for other in found[:rank])
                for rank, term in enumerate(found)
            ]
            rows.append([*f1, sum(overlapping) / 10])
    return np.mean(rows, axis=0)


def in_corpus(records, ranker=None):
    return [found.terms for found in jtfidf.Corpus(records).keywords(ranker=ranker).values()]


def alone(records, ranker=None):
    return [found.terms for found in jtfidf.stream(records, ranker=ranker)]


def untitled(records):
    return [replace(record, title="") for record in records]


def unfitted(sets, refit):
    """Each method's name, the sets that it is scored on, and its rankings for each."""
    for name, recipe in (("nouns", peers.usual), ("joined compounds", peers.compounds)):
        analyzer, stop = recipe(fugashi.Tagger()), set(jtfidf.Analyzer().stopwords)

        def terms(text, analyzer=analyzer, stop=stop):
            return [
                term
                for term in analyzer(unicodedata.normalize("NFKC", text))
                if term not in stop and not term.isdigit()
            ]

        texts = {key: [f"{r.title}\n{r.text}" for r in records] for key, records in sets.items()}
        yield (
            f"scikit-learn, {name}",
            sets,
            {key: list(peers.top_ten(texts[key], terms)) for key in sets},
        )
    yield "jtfidf, shipped factors", sets, {key: in_corpus(sets[key]) for key in sets}
    if not refit:
        yield (
            "jtfidf, shipped factors, one at a time",
            sets,
            {key: alone(sets[key]) for key in sets},
        )


def one_fold(fold, sets, extra):
    """For each way of ranking, each set's rankings by trees that saw no tags of this fold."""
    ranker = fit(sets | extra, lambda place: place % FOLDS != fold)
    return [
        {key: in_corpus(sets[key], ranker) for key in sets},
        {key: alone(sets[key], ranker) for key in sets},
        {key: in_corpus(untitled(sets[key]), ranker) for key in sets},
    ]


def out_of_fold(sets, extra, jobs):
    folds = Parallel(jobs)(delayed(one_fold)(fold, sets, extra) for fold in range(FOLDS))
    bare = {key: untitled(records) for key, records in sets.items()}
    ways = (("", sets), (", one at a time", sets), (", no titles", bare))
    for (name, shown), by_fold in zip(ways, zip(*folds, strict=True), strict=True):
        held_out = {
            key: [by_fold[i % FOLDS][key][i] for i in range(len(sets[key]))] for key in sets
        }
        yield f"jtfidf, out of fold{name}", shown, held_out


def one_left_out(key, sets, extra):
    others = {other: sets[other] for other in sets if other != key}
    return in_corpus(sets[key], fit(others | extra))


def methods(sets, extra, arguments):
    if not arguments.out_of_fold:
        yield from unfitted(sets, arguments.refit)
    if arguments.out_of_fold or arguments.refit:
        yield from out_of_fold(sets, extra, arguments.jobs)
    if arguments.refit and not arguments.out_of_fold and len(sets) > 1:
        found = Parallel(arguments.jobs)(delayed(one_left_out)(key, sets, extra) for key in sets)
        yield "jtfidf, fitted on the other sets", sets, dict(zip(sets, found, strict=True))


def read(arguments):
    """The sets to score, and those that are only fitted on."""
    folder, is_fitting = arguments.data, arguments.refit or arguments.out_of_fold
    tagged = arguments.sets or [path_of(folder, name) for name in TAGGED]
    if not (folder and is_fitting):
        return read_sets(tagged, arguments.untagged)
    sets, untagged = read_sets(
        tagged, [*arguments.untagged, *(path_of(folder, name) for name in UNTAGGED)]
    )
    return sets, untagged | editor_sets(folder)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("sets", nargs="*", type=Path)
    parser.add_argument("--data", type=Path, help="the folder that training/build.py takes")
    parser.add_argument("--out-of-fold", action="store_true", help="only those three rows")
    parser.add_argument("--jobs", type=int, default=-1, help="fits at once; one a core by default")
    parser.add_argument("--untagged", nargs="+", type=Path, default=[], help="more to fit on")
    parser.add_argument(
        "--refit", action="store_true", help="also score out of fold and out of set"
    )
    parser.add_argument("--write", type=Path, help="a folder for each method's keywords")
    arguments = parser.parse_args()
    if not (arguments.sets or arguments.data):
        parser.error("name some sets, or --data")
    sets, extra = read(arguments)
    print(f"| F1@5 / F1@10 | {' | '.join(sets)} | Mean | nested |\n|{'---|' * (len(sets) + 3)}")
    for name, shown, rankings in methods(sets, extra, arguments):
        rows = [figures(shown[key], rankings[key]) for key in sets]
        mean = np.mean(rows, axis=0)
        cells = [f"{row[0]:.3f} / {row[1]:.3f}" for row in (*rows, mean)]
        print(f"| {name} | {' | '.join(cells)} | {mean[2]:.3f} |", flush=True)
        for key in sets if arguments.write else ():
            pairs = zip(sets[key], rankings[key], strict=True)
            lines = [
                json.dumps({"id": record.id, "keywords": terms}) + "\n" for record, terms in pairs
            ]
            (arguments.write / f"{name}.{key}.jsonl").write_text("".join(lines))


if __name__ == "__main__":
    main()
