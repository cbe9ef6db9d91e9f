"""Theme quality and time on JSON Lines files that have `text`, a label and perhaps `title`.

    python benchmarks/themes.py SET.jsonl... [--field theme] [--output FOLDER]

The figure is normalized mutual information with the labels. Documents in no theme count as one
more theme. k-means is scikit-learn's, on tf-idf of nouns, as the mean of three seeds.
"""

import argparse
import json
import time
from pathlib import Path
from statistics import fmean

from sklearn.cluster import KMeans
from sklearn.metrics import normalized_mutual_info_score

import jtfidf


def nmi(truth, found):
    return normalized_mutual_info_score(truth, list(map(str, found)))


def k_means(documents, truth):
    nouns = jtfidf.Corpus(documents, analyzer=jtfidf.Analyzer(unit="word"), min_df=2)
    vectors = nouns.matrix(jtfidf.Weighting("log", "standard", norm="l2"))
    models = (KMeans(len(set(truth)), n_init=3, random_state=seed) for seed in range(3))
    return fmean(nmi(truth, model.fit_predict(vectors)) for model in models)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", type=Path)
    parser.add_argument("--field", default="theme")
    parser.add_argument("--output", type=Path, help="a folder for each document's theme")
    options = parser.parse_args()
    print("| Set | Labels | k-means | Themes | With no `n` | Seconds to build | For themes |")
    print("|---" * 7 + "|")
    for path in options.sets:
        with path.open(encoding="utf-8") as lines:
            rows = list(map(json.loads, lines))
        truth = [str(row[options.field]) for row in rows]
        documents = [{"title": row.get("title", ""), "text": row["text"]} for row in rows]
        start = time.perf_counter()
        corpus = jtfidf.Corpus(documents)
        built = time.perf_counter()
        free = corpus.themes()
        seconds = time.perf_counter() - built
        found = corpus.themes(len(set(truth))).to_column()
        print(
            f"| {path.stem} | {len(set(truth))} | {k_means(documents, truth):.3f}"
            f" | {nmi(truth, found):.3f} | {nmi(truth, free.to_column()):.3f} in {len(free)}"
            f" | {built - start:.1f} | {seconds:.1f} |"
        )
        if options.output:
            pairs = zip(rows, found, strict=True)
            lines = [json.dumps({"id": row["id"], "theme": theme}) for row, theme in pairs]
            (options.output / path.name).write_text("\n".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
