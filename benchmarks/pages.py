"""How much of an article the HTML reader and trafilatura keep, and how much else.

python benchmarks/pages.py ARTICLES
"""

import runpy
import sys
from collections import Counter
from itertools import islice, pairwise
from pathlib import Path

import trafilatura

import jtfidf
from jtfidf.reading.blocks import joined
from jtfidf.reading.html import article

pages = runpy.run_path(str(Path(__file__).parents[1] / "tests/support/pages.py"))["pages"]


def ours(page):
    title, blocks = article(page)
    return title, joined(blocks)


def theirs(page):
    found = trafilatura.bare_extraction(page, include_comments=False, with_metadata=True)
    title = (found and found.title) or ""
    return title, ((found and found.text) or "").removeprefix(title)


def pairs(text):
    return Counter(pairwise("".join(text.split())))


def main(path):
    records = list(islice(jtfidf.read(path), 0, 7000, 70))
    totals = {}
    for number, record in enumerate(records):
        # Every other article is cut short, as notices are.
        paragraphs = [line for line in record.text.split("\n") if line.strip()]
        paragraphs = paragraphs[: 2 if number % 2 else None]
        others = [records[(number - step) % len(records)].title for step in range(1, 7)]
        wanted = pairs("".join(paragraphs))
        for template, page in pages(record.title, paragraphs, others).items():
            for name, reader in (("jtfidf", ours), ("trafilatura", theirs)):
                title, text = reader(f"<!doctype html><html>{page}</html>")
                found = pairs(text)
                shared = (found & wanted).total()
                is_title = title.split() == record.title.split()
                scores = (shared / wanted.total(), shared / max(found.total(), 1), is_title)
                for group in (template, "all"):
                    totals.setdefault((group, name), []).append(scores)
    print("template", "reader", "recall", "precision", "titles", sep="\t")
    for key, scores in sorted(totals.items()):
        print(
            *key, *(f"{sum(each) / len(each):.3f}" for each in zip(*scores, strict=True)), sep="\t"
        )


if __name__ == "__main__":
    main(sys.argv[1])
