"""The terms and signals of the sample articles. After raising RULES_VERSION, or editing the data:

python tests/support/snapshot.py
"""

import json
import sys
import zlib
from pathlib import Path

import jtfidf
from jtfidf.analysis.phrases.rules import RULES, RULES_VERSION
from jtfidf.data.loader import data_version
from jtfidf.index.batch import analyze_batch
from jtfidf.index.tally import Tally
from jtfidf.ranking import signals
from jtfidf.ranking.evidence import Evidence

FILE = Path(__file__).parents[1] / "snapshot.json"
ARTICLES = Path(__file__).parents[2] / "corpora" / "articles.csv"


def checksum(*arrays):
    return f"{zlib.crc32(repr([array.tolist() for array in arrays]).encode()):08x}"


def current():
    records, analyzer = list(jtfidf.read(ARTICLES)), jtfidf.Analyzer()
    batch = analyze_batch(records, analyzer, signals.measure)
    table = signals.full_table(Evidence(batch, Tally.of(batch), is_member=True))
    mentions = (batch.key, batch.count, batch.kind, batch.role, batch.start, batch.end)
    return {
        "version": [RULES_VERSION, data_version()],
        "rule names": [rule.name for rule in RULES],
        "mentions": checksum(*mentions),
        "signals": dict(zip(signals.NAMES, map(checksum, table), strict=True)),
        "terms": {each.id: "|".join(dict.fromkeys(analyzer(each.text))) for each in records},
    }


def saved():
    return json.loads(FILE.read_text("utf-8"))


def changes(old, new):
    """What differs. A new signal is no change, since saved files list theirs by name."""
    return [
        *(name for name in ("rule names", "mentions") if old[name] != new[name]),
        *(
            f"{part}: {name}"
            for part in ("signals", "terms")
            for name, value in old[part].items()
            if new[part].get(name) != value
        ),
    ]


if __name__ == "__main__":
    new = current()
    if FILE.exists() and saved()["version"] == new["version"] and changes(saved(), new):
        sys.exit("The analysis has changed. Raise RULES_VERSION in analysis/phrases/rules.py.")
    FILE.write_text(json.dumps(new, ensure_ascii=False, indent=1) + "\n", "utf-8")
