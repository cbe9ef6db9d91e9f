"""The quality of summaries and of search.

python benchmarks/task_quality.py summaries SET.jsonl            # text, title, summary
python benchmarks/task_quality.py search PASSAGES.jsonl QUERIES.jsonl  # query, relevant: [ids]
"""

import sys
import unicodedata
from collections import Counter
from itertools import pairwise
from statistics import fmean

import jtfidf

CHARACTERS = 300


def bigram_f1(summary, reference):
    ours, theirs = (
        Counter(pairwise(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold())))
        for text in (summary, reference)
    )
    return 2 * (ours & theirs).total() / max(ours.total() + theirs.total(), 1)


def summaries(path):
    corpus = jtfidf.Corpus(jtfidf.read(path))
    for name, summarize in (
        ("jtfidf", lambda document: str(document.summarize(chars=CHARACTERS))),
        ("the opening", lambda document: document.text[:CHARACTERS]),
    ):
        scores = (bigram_f1(summarize(each), each.metadata["summary"]) for each in corpus)
        print(f"{name}: {fmean(scores):.3f}")


def search(passages, queries):
    asked = list(jtfidf.read(queries, text="query"))
    answers = jtfidf.Corpus(jtfidf.read(passages)).search_many(each.text for each in asked)
    reciprocal_ranks = (
        max(
            (hit in query.metadata["relevant"]) / rank
            for rank, hit in enumerate(hits.ids or [None], 1)
        )
        for query, hits in zip(asked, answers, strict=True)
    )
    print(f"MRR@10: {fmean(reciprocal_ranks):.3f}")


if __name__ == "__main__":
    {"summaries": summaries, "search": search}[sys.argv[1]](*sys.argv[2:])
