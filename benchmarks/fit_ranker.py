"""Fit the shipped factors: `python benchmarks/fit_ranker.py SET.jsonl...`.

Each file has `text`, `keywords` and perhaps `title`, and is one collection. The fit is seeded.
"""

import sys
from collections.abc import Callable, Mapping

import jtfidf
from jtfidf.tasks.ranking.ranker import SHIPPED


def fit(
    sets: Mapping[str, list[jtfidf.Record]], is_tagged: Callable[[int], bool] = lambda _: True
) -> jtfidf.Ranker:
    """The keywords of a document whose position fails `is_tagged` are withheld."""
    rows = [(name, place, record) for name in sets for place, record in enumerate(sets[name])]
    return jtfidf.Ranker.fit(
        [record for _, _, record in rows],
        [record.metadata["keywords"] if is_tagged(place) else [] for _, place, record in rows],
        groups=[name for name, _, _ in rows],
        seed=0,
    )


if __name__ == "__main__":
    fit({path: list(jtfidf.read(path)) for path in sorted(sys.argv[1:])}).save(SHIPPED)
