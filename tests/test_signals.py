"""Hand-worked values of signals. A new signal gets a row here."""

import pytest

import jtfidf
from jtfidf.index.batch import analyze_batch
from jtfidf.ranking.signals import measure

# The signal, a title, a text, and the value for some candidates.
EXAMPLES = [
    ("count", "", "猫と猫と猫と犬", {"猫": 8, "犬": 4}),
    ("whole_share", "", "半導体と半導体工場", {"半導体": 6, "半導体工場": 12}),
    ("held_share", "", "機械学習と機械学習と機械", {"機械": 8, "機械学習": 0}),
    ("title", "", "猫", {"猫": 0}),
    ("title", "半導体工場", "猫", {"猫": 1, "半導体": 2, "半導体工場": 3}),
    ("characters", "", "再生可能エネルギー", {"再生可能エネルギー": 9}),
    ("words", "", "再生可能エネルギー", {"再生可能エネルギー": 3}),
    ("as_verb", "", "導入する。導入が進む。", {"導入": 6}),
    ("marked", "", "「量子」と量子と電子", {"量子": 1, "電子": 0}),
    ("opens_line", "", "猫と犬\n猫", {"猫": 12, "犬": 0}),
]


@pytest.mark.parametrize(("name", "title", "text", "expected"), EXAMPLES)
def test_signal(name, title, text, expected):
    records = [jtfidf.Record(0, title, text)]
    batch = analyze_batch(records, jtfidf.Analyzer(), measure)
    rows = batch.rows_by_document()[0]
    values = dict(zip(batch.terms(rows, records), batch.signal(name)[rows].tolist(), strict=True))
    assert {term: values[term] for term in expected} == expected
