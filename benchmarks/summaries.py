"""The quality of summaries, out of fold, beside the lead and LexRank.

    python benchmarks/summaries.py FOLDER [--untitled] [--write FOLDER]

FOLDER has the `summary-*` sets of training/README.md. Each text goes alone through
`jtfidf.summarize`, with trees that were fitted on the other folds of all the sets. The figure is
the mean F1 of character bigrams against the reference, at the record's `chars`, or else 300.
"""

import argparse
import json
import runpy
import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

import jtfidf

TRAINING = Path(__file__).parents[1] / "training"
sys.path.append(str(TRAINING))
# By its path, since this file has the same name.
training = SimpleNamespace(**runpy.run_path(str(TRAINING / "summaries.py")))

FOLDS = 5
CHARACTERS = 300
LINKED_FROM, DAMPING, ITERATIONS = 0.1, 0.85, 50


def budget(record):
    return record.metadata.get("chars", CHARACTERS)


def bigram_f1(summary, record):
    ours, theirs = map(training.bigrams, (summary, record.metadata["summary"]))
    return 2 * (ours & theirs).total() / max(ours.total() + theirs.total(), 1)


def lead(record):
    return record.text[: budget(record)]


def lexrank(record, analyzer):
    """Erkan and Radev (2004): PageRank over sentences that are alike by tf-idf of their words."""
    sentences = [record.text[start:end] for start, end in jtfidf.split_sentences(record.text)]
    words = TfidfVectorizer(analyzer=lambda text: [each.base for each in analyzer.tokens(text)])
    vectors = words.fit_transform(sentences)
    links = ((vectors @ vectors.T).toarray() > LINKED_FROM) | np.eye(len(sentences), dtype=bool)
    moves, rank = links / links.sum(axis=1, keepdims=True), np.ones(len(sentences))
    for _ in range(ITERATIONS):
        rank = 1 - DAMPING + DAMPING * rank @ moves
    order, chosen, room = np.argsort(-rank, kind="stable"), [], budget(record)
    for place in order:
        if len(sentences[place]) <= room:
            chosen.append(place)
            room -= len(sentences[place])
    return "".join(sentences[place] for place in sorted(chosen or order[:1]))[: budget(record)]


def out_of_fold(sets, labelled, has_titles):
    """For each set, and then for the labelled texts, the summaries of its records in order."""
    documents = training.documents_of(sets, labelled)
    summaries = {name: [""] * len(records) for name, records in sets.items()}
    quoted = [""] * len(labelled)
    for fold in range(FOLDS):
        others = [each for each in documents if each.number % FOLDS != fold]
        trees = [training.fit(others, model) for model in training.Model]
        with patch("jtfidf.summary.rating.shipped_trees", trees.__getitem__):
            for name, records in sets.items():
                summaries[name][fold::FOLDS] = [
                    str(jtfidf.summarize(each.text, each.title * has_titles, chars=budget(each)))
                    for each in records[fold::FOLDS]
                ]
            quoted[fold::FOLDS] = [
                jtfidf.summarize(each.text, each.title * has_titles).items
                for each in labelled[fold::FOLDS]
            ]
    return summaries, quoted


def print_key_sentences(labelled, quoted):
    print("\n| Three sentences of | Texts | Have the best key sentence |\n|---|---|---|")
    found = defaultdict(list)
    for record, sentences in zip(labelled, quoted, strict=True):
        best = record.metadata["key"][0]
        found[record.metadata["kind"]].append(any(training.is_key(x.text, best) for x in sentences))
    for kind, hits in found.items():
        print(f"| {kind} | {len(hits)} | {fmean(hits):.0%} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--untitled", action="store_true", help="withhold the titles")
    parser.add_argument("--write", type=Path, help="a folder for the summaries, as JSON Lines")
    arguments = parser.parse_args()
    sets = {name: training.read_set(arguments.folder, name) for name in training.WEIGHTS}
    labelled, analyzer = training.read_labelled(arguments.folder), jtfidf.Analyzer()
    summaries, quoted = out_of_fold(sets, labelled, not arguments.untitled)
    print("| Set | jtfidf | The lead | LexRank |\n|---|---|---|---|")
    for name, records in sets.items():
        systems = summaries[name], map(lead, records), (lexrank(each, analyzer) for each in records)
        figures = (f"{fmean(map(bigram_f1, each, records)):.3f}" for each in systems)
        print(f"| {name} | {' | '.join(figures)} |", flush=True)
        if arguments.write:
            arguments.write.mkdir(parents=True, exist_ok=True)
            lines = (
                json.dumps({"id": record.metadata["id"], "summary": summary}) + "\n"
                for record, summary in zip(records, summaries[name], strict=True)
            )
            (arguments.write / f"{name}.jsonl").write_text("".join(lines), "utf-8")
    print_key_sentences(labelled, quoted)


if __name__ == "__main__":
    main()
