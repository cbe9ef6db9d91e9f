"""The model-labelled cases in phrases.tsv and names.tsv. A reported mistake becomes a row there."""

from pathlib import Path

import pytest

import jtfidf


def cases(name, top):
    rows = Path(__file__).with_name(f"{name}.tsv").read_text("utf-8").split("\n")
    return [
        pytest.param(*row.split("\t")[:3], top, id=f"{name}:{line}")
        for line, row in enumerate(rows, 1)
        if row and not row.startswith("#")
    ]


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted", "top"), [*cases("phrases", 10), *cases("names", 5)]
)
def test_top_terms(text, wanted, unwanted, top):
    terms = set(jtfidf.keywords(text.replace("\\n", "\n").replace("\\0", "\0"), top=top).terms)
    for forms in filter(None, wanted.split("|")):
        assert len(terms & set(forms.split("="))) == 1, (forms, terms)
    assert not terms & set(unwanted.split("|"))
