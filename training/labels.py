"""The model-labelled tags, names and sentences. The files hold places in texts, and no words."""

from pathlib import Path

from sets import records_of

TAGS, NAMES, SENTENCES = (
    Path(__file__).with_name(f"editor_{name}.tsv") for name in ("tags", "names", "sentences")
)
FOR_MEASURING = "summary-news"
"""Its excerpts in `editor_names.tsv` are never fitted on."""
_KINDS = {"P": "person", "O": "organization", "L": "place", "N": "name"}


def tagged(folder, path=TAGS):
    """Each article's set, its record, and its tags, or else its sentences."""
    for name, record, text, places in _rows(folder, path):
        yield name, record, [text[_slice(each)] for each in places.split()]


def named(folder):
    """Each excerpt's set, and a record of it such as the `names-*` sets have."""
    for name, _, text, excerpt, places in _rows(folder, NAMES):
        text = text[_slice(excerpt)]
        spans = [(_KINDS[each[0]], _slice(each[1:])) for each in places.split()]
        entities = [
            {"kind": kind, "start": span.start, "end": span.stop, "text": text[span]}
            for kind, span in spans
        ]
        yield name, {"text": text, "entities": entities}


def _rows(folder, path):
    rows = [line.split("\t") for line in path.read_text("utf-8").splitlines() if line[0] != "#"]
    records = {
        name: {str(each["id"]): each for each in records_of(folder, name)}
        for name in dict.fromkeys(row[0] for row in rows)
    }
    for name, identifier, *fields in rows:
        record = records[name][identifier]
        yield name, record, f"{record['title']}\n{record['text']}", *fields


def _slice(place):
    start, size = map(int, place.split("+"))
    return slice(start, start + size)
