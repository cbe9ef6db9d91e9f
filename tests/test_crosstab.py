import json
import random

import numpy as np
import pytest
from scipy.stats import chi2_contingency

from jtfidf import Corpus

CODES = {"物価": ["値上げ", "高騰"], "天候": "雨"}


def survey(size, seed):
    draw = random.Random(seed)
    texts = [
        "値上げが続く。",
        "値上げと高騰が痛い。",
        "雨が多い。",
        "雨で野菜が高騰した。",
        "普通だ。",
    ]
    return [{"text": draw.choice(texts), "region": "ABC"[place % 7 % 3]} for place in range(size)]


@pytest.mark.parametrize(("size", "seed"), [(20, 0), (40, 1), (300, 2)])
def test_against_scipy(size, seed):
    rows = survey(size, seed)
    found = Corpus(rows).crosstab(CODES, by="region")
    for code, words in {"物価": ["値上げ", "高騰"], "天候": ["雨"]}.items():
        seen = np.zeros((2, 3))
        for row in rows:
            seen[
                int(not any(word in row["text"] for word in words)), "ABC".index(row["region"])
            ] += 1
        statistic, p, df, expected = chi2_contingency(seen, correction=False)
        margins = np.outer(1 - seen.sum(1) / size, 1 - seen.sum(0) / size)
        residuals = (seen - expected) / np.sqrt(expected * margins)
        cells, test = [cell for cell in found if cell.code == code], found.tests[code]
        assert [cell.documents for cell in cells] == seen[0].tolist()
        assert [cell.size for cell in cells] == seen.sum(0).tolist()
        assert [cell.share for cell in cells] == pytest.approx(seen[0] / seen.sum(0))
        assert [cell.residual for cell in cells] == pytest.approx(residuals[0])
        assert (test.statistic, test.p, test.df) == pytest.approx((statistic, p, df))
        assert test.reliable == (expected.min() >= 1 and (expected < 5).mean() <= 0.2)


def test_small_counts_and_documents_left_out_are_shown():
    found = Corpus([*survey(12, 0), {"text": "雨"}]).crosstab(CODES, by="region")
    for view in (repr(found), found.to_html()):
        assert "too small to trust the test of: 物価, 天候" in view
        assert "1 with no region" in view
    assert "too small" not in repr(Corpus(survey(300, 0)).crosstab(CODES, by="region"))


def test_a_code_that_no_document_has():
    found = Corpus(survey(30, 0)).crosstab(["雪"], by="region")
    assert {(cell.documents, cell.residual, cell.p) for cell in found} == {(0, 0, 1)}
    assert json.loads(json.dumps(found.to_dict(), allow_nan=False))["tests"][0]["code"] == "雪"


def test_themes_are_codes(corpus):
    themes = corpus.themes(4)
    pairs = list(
        zip(themes.to_column(), [each.metadata["category"] for each in corpus], strict=True)
    )
    found = corpus.crosstab(themes, by="category")
    assert list(found.tests) == [theme.label for theme in themes]
    assert all(cell.documents == pairs.count((cell.code, cell.group)) for cell in found)


def test_where_chooses_and_orders_the_groups():
    corpus = Corpus(survey(60, 0))
    found = corpus.crosstab("雨", by="region", where={"region": ["C", "A"]})
    assert [cell.group for cell in found] == ["C", "A"]
    with pytest.raises(ValueError, match="two groups"):
        corpus.crosstab("雨", by="region", where={"region": "A"})


def test_the_heat_map_has_each_share():
    found = Corpus(survey(60, 0)).crosstab(CODES, by="region")
    ax = found.plot()
    drawn = [text.get_text().rstrip("↑↓") for text in ax.texts]
    assert drawn[:6] == [f"{cell.share:.1%}" for cell in found]
    assert ax.get_xlabel() == "region"


def test_a_small_p_is_not_shown_as_zero():
    found = Corpus(["猫がいる。"] * 20 + ["犬がいる。"] * 20).crosstab(
        "猫", ["a"] * 20 + ["b"] * 20
    )
    assert repr(found).splitlines()[1].endswith(" <0.001")
    assert "&lt;0.001" in found.to_html()
    assert 0 < found.to_dict()["rows"][0]["p"] < 0.001
