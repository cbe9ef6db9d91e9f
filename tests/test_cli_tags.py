import csv
import json

import pytest
from click.testing import CliRunner

import jtfidf
from jtfidf.cli.commands import main
from jtfidf.reading.tag_cells import split_tags, tags_of

SUBJECTS = {
    "ペット": "猫と犬に餌をやり、首輪を付けて散歩した。",
    "Personal Finance": "株式と投資信託を買い、配当と金利を比べた。",
    "料理": "玉ねぎと人参を鍋で煮込み、醤油で味を付けた。",
}
PLACES = ["札幌", "仙台", "横浜", "金沢", "京都", "神戸", "広島", "福岡", "那覇", "長野"]
ARCHIVE = [
    (f"{place}の日記", f"{place}で{text}", tag)
    for place in PLACES
    for tag, text in SUBJECTS.items()
]
DRAFT = ("下書き", "猫の首輪と犬の餌を買って散歩した。", "")


def run(*arguments, status=0):
    result = CliRunner().invoke(main, ["tag", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def objects(*arguments):
    return json.loads(run(*arguments, "--format", "json").stdout)


def terms(row):
    return [each["term"] for each in row["suggested"]]


def sheet(path, rows, header=("題名", "本文", "タグ")):
    with path.open("w", encoding="cp932", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return path


@pytest.mark.parametrize(
    ("cell", "tags"),
    [
        *(
            (cell, ["猫", "Web API"])
            for cell in [
                "猫, Web API",
                "猫、Web API、",
                "猫；Web API",
                "猫|Web API",
                "猫\nWeb API",
                '["猫", "Web API"]',
                "['猫', 'Web API']",
                "[猫, Web API]",
                "[猫][Web API]",
                "- 猫\n- Web API",
                "#猫 #Web API",
                "＃猫＃Web API",
                "「猫」「Web API」",
                ["#猫", "Web API"],
                [{"name": "猫"}, {"name": "Web API"}],
            ]
        ),
        ("#C# #F#", ["C#", "F#"]),
        (
            "C#, TCP/IP, 1,000円, デジタル・ディバイド",
            ["C#", "TCP/IP", "1,000円", "デジタル・ディバイド"],
        ),
        (["Smith, J.", 2024], ["Smith, J.", "2024"]),
        *((cell, []) for cell in [None, "", "[]", "なし", float("nan")]),
    ],
)
def test_separators(cell, tags):
    assert split_tags(cell, None) == tags


def test_spaces_separate_only_where_the_words_recombine():
    def read(*cells):
        return tags_of([jtfidf.Record(0, "", "", {"tags": cell}) for cell in cells], ["tags"], None)

    assert read("ruby web", "web css", "ruby css")[0] == ["ruby", "web"]
    assert read("Google Ads", "Google Maps", "料理")[0] == ["Google Ads"]
    assert read("ruby web", "web css", "ruby, css")[0] == ["ruby web"]


def test_suggestions_follow_the_rows_own_columns(tmp_path):
    result = run(sheet(tmp_path / "a.csv", [*ARCHIVE, DRAFT]), "-o", tmp_path / "out.csv")
    header, *rows = csv.reader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert header == ["題名", "本文", "タグ", "suggested", "confidence"]
    assert [tuple(row[:3]) for row in rows] == [*ARCHIVE, DRAFT]
    assert rows[-1][3].startswith("ペット")
    assert not any(row[2] in row[3] for row in rows[:-1])
    assert "3 tags from 30 documents" in result.stderr
    assert "precision" in result.stderr
    assert "suggested_new" in objects(tmp_path / "out.csv")[0]


def test_an_archive_of_markdown_and_its_saved_model(tmp_path):
    posts, draft, model = tmp_path / "posts", tmp_path / "draft.md", tmp_path / "blog.tags"
    posts.mkdir()
    for number, (title, text, tag) in enumerate(ARCHIVE):
        post = f"---\ntitle: {title}\ntags:\n  - {tag}\n---\n{text}"
        (posts / f"{number}.md").write_text(post, "utf-8")
    draft.write_text("# 下書き\n投資信託の配当と金利を調べた。", "utf-8")
    (row,) = objects(draft, "--archive", posts, "--save", model, "--closed")
    assert (row["title"], terms(row)[0]) == ("下書き", "Personal Finance")
    assert objects(draft, "--model", model) == [row]
    assert not any(own["tags"][0] in terms(own) for own in objects(posts, "--model", model))


def test_a_model_remembers_its_column_and_separator(tmp_path):
    header, model = ("題名", "本文", "分類"), tmp_path / "a.tags"
    archive = sheet(tmp_path / "a.csv", ARCHIVE, header)
    run(archive, "--tag-column", "分類", "--separator", "+", "--save", model)
    tagged = sheet(tmp_path / "b.csv", [(*DRAFT[:2], "日記+ペット")], header)
    assert "ペット" not in terms(objects(tagged, "--model", model)[0])
    bare = sheet(tmp_path / "c.csv", [DRAFT[:2]], header[:2])
    assert terms(objects(bare, "--model", model)[0])[0] == "ペット"
    assert "no column" in run(bare, "--model", model, "--tag-column", "分野", status=1).stderr


def test_new_rows_may_spell_the_archives_column_in_another_case(tmp_path):
    archive = sheet(tmp_path / "a.csv", ARCHIVE, ("題名", "本文", "Genre"))
    tagged = sheet(tmp_path / "b.csv", [(*DRAFT[:2], "ペット")], ("題名", "本文", "genre"))
    (row,) = objects(tagged, "--archive", archive, "--tag-column", "Genre")
    assert "ペット" not in terms(row)


def test_missing_tags(tmp_path):
    rows = [
        (title, text, "ペット、動物" if tag == "ペット" else tag) for title, text, tag in ARCHIVE
    ]
    rows[0] = ARCHIVE[0]
    found = objects(sheet(tmp_path / "a.csv", [*rows, DRAFT]), "--missing")
    assert [(row["題名"], row["missing"]) for row in found] == [("札幌の日記", "動物")]


def test_a_list_needs_no_column(tmp_path):
    (tmp_path / "tags.txt").write_text("首輪\n金利\n", "utf-8")
    drafts = sheet(tmp_path / "a.csv", [DRAFT[:2]], ("題名", "本文"))
    assert terms(objects(drafts, "--tags", tmp_path / "tags.txt")[0]) == ["首輪"]
    assert "--tag-column" in run(drafts, status=1).stderr


def test_blank_tags_in_the_first_column_are_not_filled_down(tmp_path):
    rows = [
        ("ペット", "猫。"),
        ("", "株。"),
        ("", "鍋。"),
        ("料理", "米。"),
        ("", "犬。"),
        ("", "海。"),
    ]
    records = jtfidf.read(sheet(tmp_path / "a.csv", rows, ("タグ", "本文")))
    assert [record.metadata["タグ"] for record in records] == [tag for tag, _ in rows]


def test_mistakes_are_named_and_no_input_is_overwritten(tmp_path):
    rows = sheet(tmp_path / "a.csv", ARCHIVE, ("題名", "本文", "分類"))
    draft, before = sheet(tmp_path / "b.csv", [DRAFT]), rows.read_bytes()
    assert "分類" in run(rows, "--tag-column", "種別", status=1).stderr
    assert terms(objects(draft, "--archive", rows, "--tag-column", "分類")[0])[0] == "ペット"
    assert "No document has a tag" in run(draft, status=1).stderr
    assert "only one" in run(draft, "--archive", rows, "--tags", rows, status=2).stderr
    for option in ("--save", "--output"):
        assert "inputs" in run(draft, "--archive", rows, option, rows, status=1).stderr
    assert rows.read_bytes() == before
