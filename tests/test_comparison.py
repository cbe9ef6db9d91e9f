import itertools
import random

import matplotlib
import numpy as np
import pytest
from matplotlib import pyplot
from scipy import stats

from jtfidf import Corpus
from jtfidf.display import plots
from jtfidf.explore import chance

matplotlib.use("agg")

FILLERS = [
    "天気",
    "電車",
    "音楽",
    "映画",
    "野球",
    "料理",
    "写真",
    "旅行",
    "学校",
    "病院",
    "公園",
    "図書館",
]


def answers(group, count, extra="", seed=0):
    draw = random.Random(f"{group}{extra}{seed}")
    return [
        {"text": "と".join(draw.sample(FILLERS, 4)) + f"について書く。{extra}", "group": group}
        for _ in range(count)
    ]


@pytest.fixture(scope="module")
def survey():
    return Corpus(
        answers("×", 20, "客が減り、客が来ない。")
        + answers("×", 4, "観光客を待つ。")
        + answers("×", 26)
        + answers("×", 1, "倉庫。" * 60)
        + answers("◎", 2, "客が来る。")
        + answers("◎", 18, "紅葉が見える。")
        + answers("◎", 30)
        + answers("◎", 1, "割引券をもらった。") * 30
        + [{"text": "", "group": "×"}] * 9
    )


@pytest.fixture(autouse=True)
def no_open_figures():
    yield
    pyplot.close("all")


def test_shares_are_of_the_answers_and_counts_are_those_of_other_calls(survey):
    found = survey.compare("group")["×"][0]
    assert (found.term, found.count, found.rest_count) == ("客", 44, 2)
    assert (found.documents, found.rest_documents) == (24, 2)
    assert (found.share, found.rest_share) == (24 / 51, 2 / 80)
    top = {each.term: each for each in survey.top_terms(50, where={"group": "×"})}["客"]
    assert (top.count, top.documents) == (44, 24)


def test_one_repeated_source_is_hidden(survey):
    assert [terms.terms for terms in survey.compare("group").values()] == [["紅葉"], ["客"]]
    everything = survey.compare("group", show_all=True)
    assert "割引券" in everything["◎"].terms
    assert "倉庫" in everything["×"].terms


def test_short_answers_that_agree_are_no_copies():
    corpus = Corpus(["駐車場が狭い。"] * 10 + ["接客が丁寧だ。"] * 10)
    assert corpus.compare([1] * 10 + [2] * 10)[1].terms == ["駐車場"]


def test_random_groups_seldom_show_a_term():
    draw = np.random.default_rng(0)
    corpus = Corpus.from_terms(draw.zipf(1.3, (300, 12)).tolist())
    results = [corpus.compare(draw.integers(4, size=300)) for _ in range(60)]
    nothing = [found for found in results if not any(found.values())]
    assert len(nothing) >= 54
    assert "No term marks any group beyond chance" in repr(nothing[0])


def test_p_values_against_scipy():
    tables = np.array([(3, 3, 8), (5, 9, 40), (60, 500, 4000), (2100, 20000, 4500), (1, 1, 1)])
    expected = [stats.hypergeom.sf(k - 1, 45000, having, size) for k, having, size in tables]
    assert chance.p_values(*tables.T, 45000) == pytest.approx(expected, rel=1e-6)


def test_the_limit_against_scipy():
    p = np.random.default_rng(0).random(200) ** 4
    assert ((p <= chance.highest_p(p, 200)) == (stats.false_discovery_control(p) <= 0.05)).all()


def test_only_terms_that_could_pass_count_as_tests():
    having, sizes = np.arange(1, 30).repeat(3), np.array([5, 12, 23])
    lowest = [stats.hypergeom.pmf(min(n, size), 40, n, size) for n in having for size in sizes]
    least = next(n for n in itertools.count(1) if sum(p <= 0.05 / n for p in lowest) <= n)
    assert chance.count_tests(having, sizes) == least


def test_all_groups_are_drawn_on_one_named_scale(survey):
    ax = survey.compare("group").plot()
    assert [bar.get_width() for bar in ax.patches] == pytest.approx([1800 / 80, 2400 / 51])
    assert "% of documents" in ax.get_xlabel()
    texts = [text.get_text() for text in ax.texts]
    assert texts[:2] == ["◎ (n = 80)", "× (n = 51)"]
    assert {"22.5%", "47.1%"} <= set(texts)
    assert any("9 empty" in text for text in texts)


def test_a_plot_has_one_number_of_decimals():
    ax = plots.bars({"": [("猫", 12.345), ("犬", 0.5), ("鳥", 3)]}, None)
    assert [text.get_text() for text in ax.texts] == ["12.3", "0.5", "3.0"]


def test_hundreds_of_groups_make_a_small_plot_that_says_so():
    corpus = Corpus.from_terms([f"{n}a", f"{n}b"] for n in range(300))
    for top in (None, 1000):
        ax = corpus.compare("id", show_all=True).plot(top)
        assert ax.figure.get_figheight() < 12
        assert any("the 12 largest groups" in text.get_text() for text in ax.texts)


# matplotlib warns of each glyph that it would draw as an empty box.
@pytest.mark.filterwarnings("error")
def test_japanese_set_later_is_drawn(survey):
    ax = survey.compare("group").plot()
    ax.set(title="特徴語", xlabel="割合", ylabel="語")
    ax.set_title("図一", loc="left")
    ax.figure.suptitle("調査")
    ax.figure.canvas.draw()
    assert ax.title.get_fontname() == "IPAexGothic"


def are_level_and_apart(ax):
    ax.figure.canvas.draw()
    labels = ax.get_xticklabels()
    boxes = [label.get_window_extent() for label in labels]
    is_apart = not any(one.overlaps(other) for one, other in itertools.pairwise(boxes))
    return is_apart and not any(label.get_rotation() for label in labels)


def test_a_heat_map_marks_what_is_beyond_chance():
    columns = ["どちらともいえない、または無回答", "×"]
    shares, residuals = [[0.5, 0.1], [0.2, 0]], [[3, -3], [1, -1]]
    ax = plots.heat_map(["物価", "天候"], columns, shares, residuals, None, "code", "group", [])
    assert [text.get_text() for text in ax.texts[:4]] == ["50.0%↑", "10.0%↓", "20.0%", "0.0%"]
    assert are_level_and_apart(ax)


def test_a_timeline_keeps_room_for_missing_months():
    ax = plots.timeline(["2023-12", "2024-01", "2024-06"], {"猫": [0.1, 0.2, 0.3]}, None, [])
    assert np.diff(ax.lines[0].get_xdata()).tolist() == [1, 5]
    months = [f"{year}-{month:02}" for year in range(2000, 2025) for month in range(1, 13)]
    ax = plots.timeline(months, {"猫": [0.1] * len(months)}, None, [])
    assert are_level_and_apart(ax)
    assert {label.get_text()[-3:] for label in ax.get_xticklabels()} == {"-01"}
