"""The trees that rate sentences. They learn how much of a sentence a reference summary has.

A set has `text`, `summary` and perhaps `title`. Users come with and without titles, so every set
is used both ways: else a title would tell the trees what kind of text they are reading.

A second model also learns the model-labelled key sentences. One model for both lost on long papers.
"""

import json
import unicodedata
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import labels
import numpy as np
from sets import records_of

import jtfidf
from jtfidf.core.arrays import run_bounds
from jtfidf.data.loader import SUMMARY_TREES
from jtfidf.index.batch import Part, analyze_batch
from jtfidf.index.tally import Tally
from jtfidf.ranking.boosting import Examples, grow, softmax
from jtfidf.ranking.evidence import Evidence
from jtfidf.ranking.signals import measure
from jtfidf.reading.records import in_batches
from jtfidf.summary.passages import Passage
from jtfidf.summary.rating import Model, Rater
from jtfidf.summary.signals import NAMES

# The weight of one document in each model.
WEIGHTS = {"summary-news": (2.4, 1), "summary-papers": (1.5, 2.5), "summary-wiki": (1, 2.5)}
OTHER_WAY = 0.5
"""The weight of a document with its title withheld, or with a stand-in for one."""
STAND_IN_EVERY, STAND_IN_TERMS = 3, 4
WRITTEN = Path(__file__).with_name("written.jsonl")
"""Model-written minutes, rules and notices, with their key sentences."""
LABELLED_WEIGHT, WRITTEN_WEIGHT = 3, 6
BY_RANK = (1, 0.6, 0.4)
"""Of a text's key sentences, from the best."""
TREES, RATE = {Model.ABSTRACTS: 600, Model.KEY_SENTENCES: 400}, 0.1
SIGNALS_PER_TREE = 18
SHARPNESS = 2
"""The target is a share to this power, since only the best sentences matter."""
SCRAP = 15
"""Added to a sentence's pairs of letters, so that a short one is not right by chance."""


class Document(NamedTuple):
    number: int
    """Within its set."""
    weights: dict[Model, float]
    examples: Examples


def build(folder, output):
    documents = documents_of(
        {name: read_set(folder, name) for name in WEIGHTS}, read_labelled(folder)
    )
    for model, path in zip(Model, SUMMARY_TREES, strict=True):
        (output / path.name).write_bytes(f"{fit(documents, model).to_json(NAMES)}\n".encode())


def documents_of(sets, labelled):
    summarized = (each for name, records in sets.items() for each in _summarized(name, records))
    return [*summarized, *_labelled(labelled)]


def read_labelled(folder):
    """Records with their `kind` and their `key` sentences. Each id is its position."""
    rows = [
        (record["title"], record["text"], {"kind": name, "key": key, "weight": LABELLED_WEIGHT})
        for name, record, key in labels.tagged(folder, labels.SENTENCES)
    ]
    written = map(json.loads, WRITTEN.read_text("utf-8").splitlines())
    rows += (("", each["text"], each | {"weight": WRITTEN_WEIGHT}) for each in written)
    return [jtfidf.Record(place, *row) for place, row in enumerate(rows)]


def is_key(sentence, key):
    """A key sentence lacks its speaker's label, and may be cut otherwise."""
    return key in sentence or (len(sentence) > SCRAP and sentence in key)


def read_set(folder, name):
    """Each record's id is its position."""
    return [
        jtfidf.Record(place, each["title"], each["text"], each)
        for place, each in enumerate(records_of(folder, name))
    ]


def bigrams(text):
    """Pairs of letters, ignoring width, case, spaces, marks and ー."""
    folded = unicodedata.normalize("NFKC", text).casefold().replace("ー", "")
    return Counter(pairwise(filter(str.isalnum, folded)))


def _rated(records):
    analyzer = jtfidf.Analyzer()
    for some in in_batches(records):
        part = Part(some, analyze_batch(some, analyzer, measure))
        yield part, Rater(some, Evidence(part.batch, Tally.empty(), False))


def _labelled(records):
    for part, rater in _rated(records):
        m = rater.measures
        start = np.log(rater.prior * np.where(m.role > 0, m.role, 1))
        for place, record in enumerate(part.records):
            passage = Passage(part, place, rater.rate(place), m.demands[place])
            units = m.bounds[place] + np.array(passage.usable)
            found = [
                [is_key(m.texts[unit], key) for key in record.metadata["key"]] for unit in units
            ]
            target = (np.array(found) * BY_RANK[: len(found[0])]).max(axis=1)
            if target.any():
                size = np.array([len(units)])
                examples = Examples(
                    rater.table[:, units], start[units], target / target.sum(), size
                )
                yield Document(
                    record.id, {Model.KEY_SENTENCES: record.metadata["weight"]}, examples
                )


def _summarized(name, records):
    """Each record as it is, and the other way."""
    analyzer = jtfidf.Analyzer()
    others = [
        replace(record, title="" if record.title else stand_in_title(record, analyzer))
        for record in records
        if record.title or record.id % STAND_IN_EVERY == 0
    ]
    for given, share in ((records, 1), (others, OTHER_WAY)):
        weights = {model: share * WEIGHTS[name][model] for model in Model}
        for part, rater in _rated(given):
            yield from _examples(part.records, rater, weights)


def stand_in_title(record, analyzer):
    """A headline has a few of the terms that a summary opens with."""
    return " ".join(analyzer(record.metadata["summary"])[:STAND_IN_TERMS])


def _examples(records, rater, weights):
    measures = rater.measures
    usable = measures.is_usable.nonzero()[0]
    for units in np.split(usable, run_bounds(measures.document[usable])[1:-1]):
        record = records[measures.document[units[0]]]
        wanted = bigrams(record.metadata["summary"])
        sentences = (bigrams(measures.texts[unit]) for unit in units)
        shares = np.array([(each & wanted).total() / (each.total() + SCRAP) for each in sentences])
        if shares.any():
            target = shares**SHARPNESS / (shares**SHARPNESS).sum()
            prior, size = np.log(rater.prior[units]), np.array([len(units)])
            # Every text teaches the first model, and the second if that one would rate it.
            own = {model: weights[model] for model in (Model.ABSTRACTS, rater.model[units[0]])}
            yield Document(record.id, own, Examples(rater.table[:, units], prior, target, size))


def fit(documents, model):
    weighed = ((each.examples, each.weights.get(model)) for each in documents)
    examples = Examples.joined(
        [replace(each, target=each.target * weight) for each, weight in weighed if weight]
    )
    always = np.array([NAMES.index("genre")] * (model == Model.KEY_SENTENCES), int)
    return grow(
        examples.table,
        examples.target,
        examples.log_score,
        softmax(examples.target, examples.sizes),
        lambda _, random: np.append(always, random.choice(len(NAMES), SIGNALS_PER_TREE, False)),
        TREES[model],
        sharpness=SHARPNESS,
        rate=RATE,
    )
