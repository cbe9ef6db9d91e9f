"""The quality of search.

python benchmarks/task_quality.py search PASSAGES.jsonl QUERIES.jsonl  # query, relevant: [ids]
"""

import sys
from statistics import fmean

import jtfidf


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
    {"search": search}[sys.argv[1]](*sys.argv[2:])
