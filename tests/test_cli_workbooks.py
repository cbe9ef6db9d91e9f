"""Excel output, and results beside the user's own columns."""

import csv
import json

import openpyxl
import pytest
from click.testing import CliRunner
from python_calamine import CalamineWorkbook

from jtfidf.cli import workbook
from jtfidf.cli.commands import main
from jtfidf.cli.output import Output

ANSWERS = [
    ["id", "郵便番号", "評価", "回答"],
    ["007", "0600001", "4", "札幌市の駐車場が狭い。田中太郎さんに伝えた。"],
    ["008", "1000001", "", ""],
    ["009", "5300001", "2", "=1+1 の絵本がほしい。"],
]


def run(*arguments, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def sheets(path):
    book = CalamineWorkbook.from_path(path)
    found = (book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names)
    return [sheet.to_python() for sheet in found]


@pytest.fixture
def answers(tmp_path):
    with open(path := tmp_path / "answers.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(ANSWERS)
    return path


@pytest.fixture
def target(tmp_path):
    return tmp_path / "out.xlsx"


def test_text_stays_text(target):
    texts = ["=1+1", "{=A1}", "+81", "@人", "007", "1e5", "2024-01-02", "https://example.com/"]
    texts += ["<r>&</r>", " 前後 ", "一\n二\t三", "_x0041_", "TRUE"]
    Output(target, None).write(["=見出し"], [[text] for text in texts])
    assert sheets(target) == [[[text] for text in ["=見出し", *texts]]]
    cells = [cell for (cell,) in openpyxl.load_workbook(target).active]
    assert {(cell.data_type, cell.hyperlink) for cell in cells} == {("s", None)}


def test_other_values(target):
    row = [3, 0.25, True, None, float("nan"), float("inf"), 10**18 + 1, ["a", 1], "あ\0\x1b\ud800"]
    Output(target, None).write(list("abcdefghi"), [row])
    written = [3, 0.25, True, "", "", "inf", "1000000000000000001", "a, 1", "あ" + "\ufffd" * 3]
    assert sheets(target)[0][1] == written


def test_a_long_text_goes_on_in_the_next_columns(target):
    text = "𠮷" * 20_000 + "野" * 30_000
    with pytest.warns(UserWarning, match="text takes 3 columns"):
        Output(target, None).write(["text", "n"], [[text, 1], ["短い", 2]])
    [[header, long, short]] = sheets(target)
    assert header == ["text", "text (2)", "text (3)", "n"]
    assert "".join(long[:3]) == text
    assert max(len(piece.encode("utf-16-le")) for piece in long[:3]) <= 2 * 32_767
    assert short == ["短い", "", "", 2]


def test_many_rows_go_on_in_the_next_sheet(target, monkeypatch):
    monkeypatch.setattr(workbook, "ROWS", 3)
    with pytest.warns(UserWarning, match="has 2 sheets"):
        Output(target, None).write(["n"], [[1], [2], [3], [4]])
    assert sheets(target) == [[["n"], [1], [2]], [["n"], [3], [4]]]


def test_a_failure_keeps_the_old_file(target):
    target.write_text("old")
    with pytest.raises(ZeroDivisionError):
        Output(target, None).write(["n"], ([1 / n] for n in (1, 0)))
    with pytest.raises(ValueError, match="16,384 columns"):
        Output(target, None).write(["n"] * 16_385, [])
    assert target.read_text() == "old"


def test_a_workbook_needs_a_file(answers):
    assert "--output" in run("keywords", answers, "--format", "xlsx", status=1).stderr


@pytest.mark.parametrize(
    "command",
    [
        "keywords",
        "names",
        "explain --term 駐車場",
        "summarize",
        "chunks",
        "search --query 絵本",
        "terms",
        "glossary",
        "topics",
        "context --term 駐車場",
        "said-about --term 駐車場",
        "similar --like 絵本",
        "duplicates",
        "themes",
        "compare --by id --show-all",
        "crosstab --by id --code 絵本",
        "trend --period id --term 絵本",
    ],
)
def test_a_workbook_has_the_rows_of_the_csv(answers, target, command):
    run(*command.split(), answers, "-o", target)
    printed = run(*command.split(), answers, "--format", "csv").stdout.lstrip("\ufeff")
    header, *rows = csv.reader(printed.splitlines())
    [[own_header, *own_rows]] = sheets(target)
    assert (own_header, [row[0] for row in own_rows]) == (header, [row[0] for row in rows])


@pytest.mark.parametrize(
    ("command", "column", "first"),
    [
        ("keywords --kinds person", "keywords", "田中太郎"),
        ("names", "place", "札幌市"),
        ("summarize", "summary", "札幌市の駐車場が狭い。"),
    ],
)
def test_results_stand_beside_each_row(answers, target, command, column, first):
    run(*command.split(), answers, "--beside", "-o", target)
    [[header, *rows]] = sheets(target)
    assert header[:4] == ANSWERS[0]
    assert [row[:4] for row in rows] == [
        [*row[:2], row[2] and int(row[2]), row[3]] for row in ANSWERS[1:]
    ]
    assert rows[0][header.index(column)].startswith(first)
    assert not any(rows[1][4:])


@pytest.mark.parametrize("command", ["index", "report"])
def test_a_file_that_is_no_workbook_is_not_named_as_one(answers, target, command):
    assert "no workbook" in run(command, answers, "-o", target, status=1).stderr
    assert not target.exists()


def test_an_empty_answer_of_a_saved_index_keeps_its_id(answers, tmp_path):
    run("index", answers, "-o", index := tmp_path / "answers.jtfidf")
    printed = run("keywords", index, "--beside", "--format", "tsv").stdout
    assert [line[:3] for line in printed.splitlines()[1:]] == ["007", "008", "009"]


def test_streamed_keywords_stand_beside_each_row(answers, tmp_path):
    run("index", answers, "-o", index := tmp_path / "answers.jtfidf")
    printed = run("keywords", answers, "--beside", "--reference", index, "--format", "json").stdout
    rows = json.loads(printed)
    assert [row["郵便番号"] for row in rows] == ["0600001", "1000001", "5300001"]
    assert [keyword["term"] for keyword in rows[2]["keywords"]] == ["絵本"]
