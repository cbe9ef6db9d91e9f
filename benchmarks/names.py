"""The quality of names, on a JSON Lines file in the format of the `names-*` sets.

    python benchmarks/names.py FOLDER/names-jacred.jsonl
    python benchmarks/names.py FOLDER  # the model-labelled news that nothing was fitted on

docs/names.md defines the figures. Matching ignores width, case, spaces, ・ and ー.
"""

import argparse
import sys
from pathlib import Path

import numpy as np
from quality import comparable

import jtfidf

sys.path.append(str(Path(__file__).parents[1] / "training"))
import labels

KINDS = {"people": "person", "organizations": "organization", "places": "place"}
TOP = 5


def f1(records, names, kinds):
    wanted = {
        (number, comparable(name["text"]), name["kind"])
        for number, record in enumerate(records)
        for name in record.metadata["entities"]
        if name["kind"] in kinds
    }
    found = {
        (number, comparable(name.text), name.kind)
        for number, own in enumerate(names)
        for name in own
        if name.kind in kinds
    }
    return 2 * len(wanted & found) / (len(wanted) + len(found))


def is_broken(term, text, names):
    """Whether every use of a term that is no name cuts into one, or adds to a person's."""
    letters = [(letter, place) for place, each in enumerate(text) for letter in comparable(each)]
    folded = "".join(letter for letter, _ in letters)
    uses = [
        (letters[at][1], letters[at + len(term) - 1][1] + 1)
        for at in range(len(folded))
        if folded.startswith(term, at)
    ]

    def spoils(name, start, end):
        touches = start < name["end"] and name["start"] < end
        holds = start <= name["start"] and name["end"] <= end
        return touches and (name["kind"] == "person" or not holds)

    return bool(uses) and all(any(spoils(name, *use) for name in names) for use in uses)


def slots(record, keywords):
    """whole, broken and twice"""
    names = record.metadata["entities"]
    thing_of = {comparable(name["text"]): name.get("cluster", name["text"]) for name in names}
    offered = {comparable(form) for each in keywords for form in (each.term, *each.aliases)}
    best = list(filter(None, map(comparable, keywords.terms[:TOP])))
    things = [thing_of[term] for term in best if term in thing_of]
    return (
        np.mean([spelling in offered for spelling in thing_of]),
        sum(is_broken(term, record.text, names) for term in best if term not in thing_of) / TOP,
        (len(things) - len(set(things))) / TOP,
    )


def read(path):
    if not path.is_dir():
        return list(jtfidf.read(path))
    return [
        jtfidf.Record(None, "", each["text"], {"entities": each["entities"]})
        for name, each in labels.named(path)
        if name == labels.FOR_MEASURING
    ]


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("set", type=Path)
    records, analyzer = read(parser.parse_args().set), jtfidf.Analyzer()
    names = [analyzer.names(record.text) for record in records]
    by_kind = ", ".join(f"{word} {f1(records, names, [kind]):.3f}" for word, kind in KINDS.items())
    pairs = zip(records, jtfidf.stream(records, top=None), strict=True)
    whole, broken, twice = np.mean(
        [slots(record, found) for record, found in pairs if record.metadata["entities"]], axis=0
    )
    print(
        f"F1 {f1(records, names, KINDS.values()):.3f} ({by_kind});"
        f" whole {whole:.3f}; broken {broken:.3f}; twice {twice:.3f}"
    )


if __name__ == "__main__":
    main()
