"""The trees that rate sentences. They learn how much of a sentence a reference summary has.

A set has `text`, `summary` and perhaps `title`. Users come with and without titles, so every set
is used both ways: else a title would tell the trees what kind of text they are reading.
"""

import unicodedata
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np
from sets import records_of

import jtfidf
from jtfidf.core.arrays import run_bounds
from jtfidf.data.loader import SUMMARY
from jtfidf.index.batch import analyze_batch
from jtfidf.index.tally import Tally
from jtfidf.ranking.boosting import Examples, grow, softmax
from jtfidf.ranking.evidence import Evidence
from jtfidf.ranking.signals import measure
from jtfidf.reading.records import in_batches
from jtfidf.summary.rating import Rater
from jtfidf.summary.signals import NAMES

# The weight of one document. A long one has more to teach, and the small sets need a say.
WEIGHTS = {"summary-news": 2, "summary-papers": 5, "summary-wiki": 3}
OTHER_WAY = 0.5
"""The weight of a document with its title withheld, or with a stand-in for one."""
STAND_IN_EVERY, STAND_IN_TERMS = 3, 4
TREES, RATE = 600, 0.1
SIGNALS_PER_TREE = 18
SHARPNESS = 2
"""The target is a share to this power, since only the best sentences matter."""
SCRAP = 15
"""Added to a sentence's pairs of letters, so that a short one is not right by chance."""


def build(folder, output):
    examples = [part for name in WEIGHTS for part in examples_of(name, read_set(folder, name))]
    trees = fit([part for _, part in examples])
    (output / SUMMARY.name).write_bytes(f"{trees.to_json(NAMES)}\n".encode())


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


def examples_of(name, records):
    """Pairs of a record's id and its sentences, as they are and the other way."""
    analyzer = jtfidf.Analyzer()
    others = [
        replace(record, title="" if record.title else stand_in_title(record, analyzer))
        for record in records
        if record.title or record.id % STAND_IN_EVERY == 0
    ]
    for given, weight in ((records, WEIGHTS[name]), (others, WEIGHTS[name] * OTHER_WAY)):
        for part in in_batches(given):
            evidence = Evidence(analyze_batch(part, analyzer, measure), Tally.empty(), False)
            yield from _examples(part, Rater(part, evidence), weight)


def stand_in_title(record, analyzer):
    """A headline has a few of the terms that a summary opens with."""
    return " ".join(analyzer(record.metadata["summary"])[:STAND_IN_TERMS])


def _examples(records, rater, weight):
    measures = rater.measures
    usable = measures.is_usable.nonzero()[0]
    for units in np.split(usable, run_bounds(measures.document[usable])[1:-1]):
        record = records[measures.document[units[0]]]
        wanted = bigrams(record.metadata["summary"])
        sentences = (bigrams(measures.texts[unit]) for unit in units)
        shares = np.array([(each & wanted).total() / (each.total() + SCRAP) for each in sentences])
        if shares.any():
            target = weight * shares**SHARPNESS / (shares**SHARPNESS).sum()
            prior, size = np.log(rater.prior[units]), np.array([len(units)])
            yield record.id, Examples(rater.table[:, units], prior, target, size)


def fit(parts):
    examples = Examples.joined(parts)
    return grow(
        examples.table,
        examples.target,
        examples.log_score,
        softmax(examples.target, examples.sizes),
        lambda number, random: random.choice(len(NAMES), SIGNALS_PER_TREE, replace=False),
        TREES,
        sharpness=SHARPNESS,
        rate=RATE,
    )
