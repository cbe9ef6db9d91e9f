"""Keyword quality on JSON Lines files that have `text`, `keywords` and perhaps `title`.

    python benchmarks/quality.py SET.jsonl... [--refit [--untagged MORE.jsonl...]] [--write FOLDER]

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

import jtfidf

sys.path.append(str(Path(__file__).parents[1] / "training"))
from ranker import fit, read_sets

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


def methods(sets, untagged, refit):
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
        return

    rankers = [
        fit(sets | untagged, lambda place, fold=fold: place % FOLDS != fold)
        for fold in range(FOLDS)
    ]
    bare = {key: untitled(records) for key, records in sets.items()}
    for name, shown, rank in (
        ("", sets, in_corpus),
        (", one at a time", sets, alone),
        (", no titles", bare, in_corpus),
    ):
        by_fold = {key: [rank(shown[key], ranker) for ranker in rankers] for key in sets}
        held_out = {
            key: [by_fold[key][i % FOLDS][i] for i in range(len(sets[key]))] for key in sets
        }
        yield f"jtfidf, out of fold{name}", shown, held_out
    if len(sets) > 1:
        others = {
            key: fit({other: sets[other] for other in sets if other != key} | untagged)
            for key in sets
        }
        yield (
            "jtfidf, fitted on the other sets",
            sets,
            {key: in_corpus(sets[key], others[key]) for key in sets},
        )


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("sets", nargs="+", type=Path)
    parser.add_argument("--untagged", nargs="+", type=Path, default=[], help="more to fit on")
    parser.add_argument(
        "--refit", action="store_true", help="also score out of fold and out of set"
    )
    parser.add_argument("--write", type=Path, help="a folder for each method's keywords")
    arguments = parser.parse_args()
    sets, untagged = read_sets(arguments.sets, arguments.untagged)
    print(f"| F1@5 / F1@10 | {' | '.join(sets)} | Mean | nested |\n|{'---|' * (len(sets) + 3)}")
    for name, shown, rankings in methods(sets, untagged, arguments.refit):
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
