"""The model-labelled cases in phrases.tsv. A reported mistake becomes one more row there."""

from pathlib import Path

import pytest

import jtfidf

ROWS = Path(__file__).with_name("phrases.tsv").read_text("utf-8").split("\n")
CASES = [row.split("\t") for row in ROWS if row and not row.startswith("#")]


@pytest.mark.parametrize(("text", "wanted", "unwanted"), CASES, ids=range(len(CASES)))
def test_top_ten(text, wanted, unwanted):
    terms = set(jtfidf.keywords(text.replace("\\n", "\n").replace("\\0", "\0")).terms)
    assert set(filter(None, wanted.split("|"))) <= terms
    assert not terms & set(unwanted.split("|"))
