"""The commands that analyse a survey."""

import csv
import json
from collections import Counter
from pathlib import Path

import pytest
from click.testing import CliRunner
from python_calamine import CalamineWorkbook

import jtfidf
from jtfidf.cli.codes import parsed_codes
from jtfidf.cli.commands import main

SURVEY = Path(__file__).parents[1] / "corpora/survey.csv"
with SURVEY.open(encoding="utf-8") as file:
    ROWS = list(csv.DictReader(file))
ANSWERED = [row for row in ROWS if row["text"] not in ("", "－")]


def run(command, *more, status=0, path=SURVEY):
    arguments = [*command.split(), *map(str, more), str(path)]
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def objects(command, *more, path=SURVEY):
    return json.loads(run(command, *more, "--format", "json", path=path).stdout)


@pytest.fixture(scope="module")
def survey():
    return jtfidf.Corpus(jtfidf.read(SURVEY))


@pytest.mark.parametrize(
    ("command", "call"),
    [
        ("themes --themes 4", lambda c: c.themes(4)),
        ("compare --by themes -n 3", lambda c: c.compare(c.themes(3))),
        (
            "compare --by branch --by year --show-all",
            lambda c: c.compare(["branch", "year"], show_all=True),
        ),
        ("crosstab --by age -n 3", lambda c: c.crosstab(c.themes(3), "age")),
        ("crosstab --by themes --code 狭い", lambda c: c.crosstab(["狭い"], c.themes())),
        ("context --term 減る --width 5", lambda c: c.context("減る", 5)),
        ("said-about --term 駐車場 --top 3", lambda c: c.said_about("駐車場", 3)),
        ("terms --rank frequency", lambda c: c.top_terms(10, rank="frequency")),
        ("similar --document A002", lambda c: c.similar("A002")),
        ("similar --like 満車で困る --top 2", lambda c: c.similar(text="満車で困る", top=2)),
    ],
)
def test_rows_are_those_of_python(survey, command, call):
    expected = call(survey).to_dict()["rows"]
    assert expected
    assert objects(command) == expected


def test_a_crosstab_counts_codes_from_options_and_a_file(tmp_path):
    (codes := tmp_path / "codes.txt").write_text("# 館内\n車=駐車場、満車\n", "cp932")
    found = objects("crosstab --by branch --code 絵本 --codes", codes)
    sizes = Counter(row["branch"] for row in ANSWERED)
    assert {(cell["code"], cell["group"]): (cell["documents"], cell["size"]) for cell in found} == {
        (code, branch): (
            sum(row["branch"] == branch and any(map(row["text"].count, terms)) for row in ROWS),
            size,
        )
        for code, terms in {"車": ["駐車場", "満車"], "絵本": ["絵本"]}.items()
        for branch, size in sizes.items()
    }


def test_the_ways_to_write_a_code():
    lines = [
        "物価＝値上げ、 高騰",
        "時間: 10:30",
        "10:30",
        "人手,採用,,",
        ",,",
        '"物価=円安,光熱費"',
    ]
    assert parsed_codes(lines) == {
        "物価": ["値上げ", "高騰", "円安", "光熱費"],
        "時間": ["10:30"],
        "10:30": ["10:30"],
        "人手": ["人手", "採用"],
    }


def test_a_trend_takes_ranges():
    found = objects("trend --term アプリ --where rating=1..2 --where date=2024-10..2024-11")
    low = [row for row in ROWS if row["rating"] in "12" and "アプリ" in row["text"]]
    assert [(point["period"], point["documents"]) for point in found] == [
        (month, sum(row["date"].startswith(month) for row in low))
        for month in ("2024-10", "2024-11")
    ]


def test_a_search_takes_ranges():
    [found] = objects("search --query 絵本 --top 99 --where rating=..3")
    wanted = {row["id"] for row in ROWS if row["rating"] in "123"}
    with_term = {row["id"] for row in ROWS if "絵本" in row["text"]}
    assert wanted & with_term <= {hit["id"] for hit in found["hits"]} <= wanted


def test_themes_stand_beside_their_rows_and_can_be_read_back(survey, tmp_path):
    run("themes --beside -o", target := tmp_path / "themes.xlsx")
    sheet = CalamineWorkbook.from_path(target).get_sheet_by_index(0, load_merged_cells=False)
    header, *rows = sheet.to_python()
    themes = survey.themes()
    assert header == [*ROWS[0], "theme"]
    assert [(row[0], row[-1] or None) for row in rows] == [
        (row["id"], label) for row, label in zip(ROWS, themes.to_column(), strict=True)
    ]
    found = objects("crosstab --by theme --code 駐車場", path=target)
    assert {cell["group"]: cell["size"] for cell in found} == {
        theme.label: theme.documents for theme in themes
    }


def test_a_column_may_be_named_themes(tmp_path):
    (path := tmp_path / "own.csv").write_text("themes,text\n甲,猫がいる\n乙,犬がいる\n", "utf-8")
    found = objects("crosstab --by themes --code 猫", path=path)
    assert {cell["group"]: cell["documents"] for cell in found} == {"甲": 1, "乙": 0}


def test_copies_and_neighbours_in_a_file_with_no_ids(tmp_path):
    texts = "評価,回答\n1,駐車場が狭い。\n5,絵本が多い。\n2,駐車場が狭い！\n"
    (path := tmp_path / "own.csv").write_text(texts, "utf-8")
    assert objects("duplicates", path=path) == [
        {"id": 2, "other": 0, "score": 1, "opening": "駐車場が狭い！"}
    ]
    beside = objects("duplicates --beside", path=path)
    assert [row["duplicate_of"] for row in beside] == [None, None, 0]
    assert [hit["id"] for hit in objects("similar --document 0", path=path)] == [2]
    (draft := tmp_path / "draft.txt").write_text("絵本を読む。", "utf-8")
    assert [hit["id"] for hit in objects("similar --like-file", draft, path=path)] == [1]


@pytest.mark.parametrize(
    "command",
    ["compare --by branch", "crosstab --by branch --code 席", "trend --term 席", "topics"],
)
def test_what_is_left_out_goes_to_standard_error(command):
    result = run(command, "--format", "csv")
    assert f"{len(ANSWERED)} documents" in result.stderr
    assert f"{len(ROWS) - len(ANSWERED)} empty" in result.stderr
    assert "empty" not in result.stdout


@pytest.mark.parametrize(
    "command", ["themes", "crosstab --by age", "trend --term 席", "said-about --term 席"]
)
def test_plots(command, tmp_path):
    run(command, "--plot", plot := tmp_path / "plot.png")
    assert plot.read_bytes().startswith(b"\x89PNG")


def test_the_network_follows_containing(tmp_path):
    run("terms --containing 絵本 --plot-kind network --plot", plot := tmp_path / "plot.svg")
    # Matplotlib writes each label in a comment beside its outline.
    assert "子ども" in plot.read_text("utf-8")
    assert "アプリ" not in plot.read_text("utf-8")


@pytest.mark.parametrize(
    ("command", "status", "message"),
    [
        ("trend", 2, "--term"),
        ("trend --code 物価=", 1, "NAME=TERM"),
        ("crosstab --by age --code ,", 1, "empty"),
        ("crosstab --by themes", 2, "--code"),
        ("compare --by themes --by age", 2, "themes --beside"),
        ("compare --by age --themes 3", 2, "--by themes"),
        ("compare --by age --by brunch", 1, "branch"),
        ("context --term 宇宙船", 0, "Nothing found"),
        ("similar", 2, "one of"),
        ("similar --document Z9", 1, "Z9"),
        ("summarize --beside --together", 2, "--beside"),
    ],
)
def test_mistakes_are_named(command, status, message):
    assert message in run(command, status=status).stderr


def test_a_network_plot_keeps_to_the_kinds(tmp_path, monkeypatch):
    drawn = []
    monkeypatch.setattr("jtfidf.cli.commands.exploring.save_plot", lambda _, f: drawn.append(f()))
    path = tmp_path / "news.csv"
    path.write_text("text\n" + "夏目漱石と正岡子規は松山で俳句を語った。\n" * 2, encoding="utf-8")
    run("terms --kinds person --plot-kind network", path=path)
    assert {text.get_text() for text in drawn[0].texts} == {"夏目漱石", "正岡子規"}
