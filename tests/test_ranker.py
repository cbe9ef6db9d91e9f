import json
import math

import pytest

import jtfidf
from jtfidf import Ranker


def is_katakana(term):
    return all("ァ" <= character <= "ー" for character in term)


@pytest.fixture(scope="module")
def tagged(articles):
    """A house style that the shipped factors know nothing of: katakana words alone."""
    taught = articles[::2]
    return taught, [list(filter(is_katakana, jtfidf.Analyzer()(each.text))) for each in taught]


@pytest.fixture(scope="module")
def ranker(tagged):
    return Ranker.fit(*tagged, trees=60)


def test_a_house_style_carries_over_to_new_documents(ranker, articles):
    def hits(ranker):
        found = jtfidf.stream(articles[1::2], top=3, ranker=ranker)
        return sum(is_katakana(term) for each in found for term in each.terms)

    assert hits(ranker) >= 2 * hits(None) > 0


def test_a_fit_is_seeded_and_its_file_holds_no_keywords(ranker, tagged, tmp_path):
    ranker.save(first := tmp_path / "first.json")
    Ranker.fit(*tagged, trees=60).save(second := tmp_path / "second.json")
    assert first.read_bytes() == second.read_bytes()
    assert first.read_bytes().isascii()
    text = tagged[0][0].text
    assert jtfidf.keywords(text, ranker=first) == jtfidf.keywords(text, ranker=ranker)


def test_explain_stays_exact(ranker, articles):
    found = jtfidf.keywords(articles[1].text, ranker=ranker)
    why = found.explain(found[0].term)
    assert why.tf * why.idf * math.prod(why.factors.values()) == pytest.approx(found[0].score)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [([], "1 documents"), (["猫"], "list of keywords"), ([["象"]], "nothing to learn")],
)
def test_bad_keywords(keywords, message):
    with pytest.raises((ValueError, TypeError), match=message):
        Ranker.fit(["猫が眠る。"], keywords)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 99}, "newer"),
        ({"trees": [{"above": []}]}, "damaged"),
        ({"format": 1}, "damaged"),
    ],
)
def test_a_bad_file(ranker, tmp_path, change, message):
    ranker.save(path := tmp_path / "ranker.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(jtfidf.InputError, match=message):
        Ranker.load(path)


def test_a_very_long_document():
    text = "猫と犬が走る。" * 80_000 + "量子計算を使う。" * 3000
    assert repr(Ranker.fit([text], [["量子計算"]], trees=30)) == "Ranker(30 trees)"


def test_documents_with_no_group_are_one_collection():
    texts, tags = ["猫と犬", "鳥と魚", "花と山"], [["猫"], ["鳥"], ["花"]]
    fitted = (
        Ranker.fit(texts, tags, groups=["a", missing, missing], trees=2).trees.entries
        for missing in (float("nan"), None)
    )
    assert (next(fitted) == next(fitted)).all()
