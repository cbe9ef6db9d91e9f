"""Tagged documents as examples to fit on.

Each is used in four ways, with and without its title and its corpus, since users come with all
four. Where the title is hidden, its terms count as keywords too: they say what the text is about.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from jtfidf.analysis.analyzer import Analyzer
from jtfidf.core.arrays import (
    Bools,
    best_per_group,
    lengths_of,
    offsets,
    owners,
    run_bounds,
    sizes_of,
)
from jtfidf.core.keys import in_document
from jtfidf.index.batch import Batch, analyze_batch
from jtfidf.index.tally import Tally
from jtfidf.ranking.boosting import Examples
from jtfidf.ranking.evidence import Evidence
from jtfidf.ranking.signals import full_table, measure
from jtfidf.reading.records import Record, in_batches

_CANDIDATES = 150
"""Of each document: the best by the factors set by hand. The rest are hardly ever keywords."""
_UNTITLED_WEIGHT, _ALONE_WEIGHT = 0.5, 1.2


def examples_of(
    records: Sequence[Record], keywords: Sequence[Sequence[str]], analyzer: Analyzer
) -> Iterator[Examples]:
    """For one collection of documents, which supplies their idf."""
    yield from _examples(records, keywords, analyzer, 1.0)
    titled = [place for place, record in enumerate(records) if record.title and keywords[place]]
    if titled:
        yield from _examples(
            [replace(records[place], title="") for place in titled],
            [[*keywords[place], *analyzer(records[place].title)] for place in titled],
            analyzer,
            _UNTITLED_WEIGHT,
        )


def _examples(
    records: Sequence[Record], keywords: Sequence[Sequence[str]], analyzer: Analyzer, weight: float
) -> Iterator[Examples]:
    batches = [analyze_batch(part, analyzer, measure) for part in in_batches(records)]
    corpus, nothing = Tally.summed(map(Tally.of, batches)), Tally.empty()
    starts = offsets(np.array([batch.documents for batch in batches])).tolist()
    for batch, start in zip(batches, starts, strict=False):
        is_keyword = _is_keyword(batch, keywords[start : start + batch.documents], analyzer)
        found = np.bincount(batch.document, is_keyword, batch.documents)
        # One hit adds 2 / (5 + keywords) to a document's F1 at 5.
        target = is_keyword * (weight * 8 / (5 + found))[batch.document]
        for evidence, share in (
            (Evidence(batch, corpus, True), 1.0),
            (Evidence(batch, nothing, False), _ALONE_WEIGHT),
        ):
            rows = best_per_group(batch.document, evidence.by_priors, _CANDIDATES)
            rows = rows[found[batch.document[rows]] > 0]
            sizes = sizes_of(run_bounds(batch.document[rows]))
            yield Examples(
                full_table(evidence)[:, rows],
                np.log(evidence.by_priors[rows]),
                share * target[rows],
                sizes,
            )


def _is_keyword(batch: Batch, keywords: Sequence[Sequence[str]], analyzer: Analyzer) -> Bools:
    keys = analyzer.keys_of([keyword for group in keywords for keyword in group])
    wanted = in_document(keys, owners(offsets(lengths_of(keywords))))
    is_keyword = np.isin(in_document(batch.key, batch.document), wanted)
    aliases = in_document(batch.alias_key, batch.document[batch.alias_row])
    is_keyword[batch.alias_row[np.isin(aliases, wanted)]] = True
    return is_keyword
