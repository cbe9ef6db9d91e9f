"""Redraw what the manual takes from the code: `python docs/draw.py`."""

import re
from pathlib import Path

import numpy as np
from matplotlib import pyplot

import jtfidf
from jtfidf.weighting.formulas import IDF, NORM, TF

DOCS = Path(__file__).parent
CURVES = ["standard", "smooth", "log1p", "sklearn", "bm25", "probabilistic"]


def with_current_formulas(page):
    """The tables under `tf=`, `idf=` and `norm=`. Their last column is written by hand."""
    for option, table in (("tf", TF), ("idf", IDF), ("norm", NORM)):
        old = re.search(rf"^\| `{option}=` .*\n.*\n((?:\|.*\n)*)", page, re.MULTILINE)
        advice = dict(re.findall(r"^\| `(\w+)` .*\| (.*) \|$", old[1], re.MULTILINE))
        rows = "".join(
            f"| `{name}` | {formula.printed} | {formula.source} | {advice.get(name, '')} |\n"
            for name, formula in table.items()
        )
        page = page[: old.start(1)] + rows + page[old.end(1) :]
    return page


def draw_idf_curves(path):
    # Term n is in n of 100 documents, and the first document has every term.
    corpus = jtfidf.Corpus.from_terms([range(first, 101) for first in range(1, 101)])
    n = np.array(corpus.vocabulary, int)
    figure, ax = pyplot.subplots(figsize=(7, 4), layout="constrained")
    for name in CURVES:
        idf = corpus.matrix(jtfidf.Weighting(idf=name))[[0]].toarray()[0]
        ax.plot(
            np.sort(n), idf[n.argsort()], ":" if name in ("sklearn", "bm25") else "-", label=name
        )
    ax.axhline(0, color="gray", linewidth=0.5)
    ax.set(xlabel="n: documents that have the term, of N = 100", ylabel="idf, base e")
    ax.legend(frameon=False, ncols=2)
    ax.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)


if __name__ == "__main__":
    manual = DOCS / "weighting.md"
    manual.write_text(with_current_formulas(manual.read_text("utf-8")), "utf-8")
    draw_idf_curves(DOCS / "images/idf.png")
    network = jtfidf.Corpus(DOCS.parent / "corpora/articles.csv").network().plot()
    network.figure.savefig(DOCS / "images/network.png", dpi=90)
    comparison = jtfidf.Corpus(DOCS.parent / "corpora/survey.csv").compare("branch").plot()
    comparison.figure.savefig(DOCS / "images/comparison.png", dpi=90)
