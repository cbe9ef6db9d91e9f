"""Fit the shipped factors: `python benchmarks/fit_ranker.py SET.jsonl... --untagged MORE.jsonl...`.

Each file is one collection. A SET has `text`, `keywords` and perhaps `title`. An untagged one has
`text`, `title` and perhaps `summary`, and adds a domain. The fit is seeded.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import jtfidf
from jtfidf.data.loader import RANKER

UNTAGGED_DOCUMENTS = 600
SUMMARY_OPENING = 120


def add_arguments(parser):
    parser.add_argument("sets", nargs="+", type=Path)
    parser.add_argument("--untagged", nargs="+", type=Path, default=[], help="more to fit on")


def read_sets(arguments):
    """The tagged sets and the untagged ones, each by name."""
    return (
        {path.name.partition(".")[0]: read(list(jtfidf.read(path))) for path in sorted(paths)}
        for paths, read in ((arguments.sets, list), (arguments.untagged, with_proxy_keywords))
    )


def with_proxy_keywords(records):
    """The title is withheld, and those of its terms that the body repeats stand for keywords."""
    analyzer = jtfidf.Analyzer()

    def tagged(record):
        source = f"{record.title}\n{record.metadata.get('summary', '')[:SUMMARY_OPENING]}"
        terms = [term for term in dict.fromkeys(analyzer(source)) if record.text.count(term) > 1]
        return replace(record, title="", metadata={"keywords": terms})

    return list(map(tagged, records[:: max(len(records) // UNTAGGED_DOCUMENTS, 1)]))


def fit(sets, is_tagged=lambda place: True):
    """The keywords of a document whose position fails `is_tagged` are withheld."""
    rows = [(name, place, record) for name in sets for place, record in enumerate(sets[name])]
    return jtfidf.Ranker.fit(
        [record for _, _, record in rows],
        [record.metadata["keywords"] if is_tagged(place) else [] for _, place, record in rows],
        groups=[name for name, _, _ in rows],
        seed=0,
    )


if __name__ == "__main__":
    add_arguments(parser := argparse.ArgumentParser(description=__doc__))
    tagged, untagged = read_sets(parser.parse_args())
    fit(tagged | untagged).save(RANKER)
