"""Reports: what they count, what they choose, and that users' text stays text."""

import base64
import dataclasses
import datetime
import hashlib
import json
import re
import subprocess
import sys
import tomllib
from html.parser import HTMLParser
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from scipy.stats import chi2_contingency

import jtfidf
from jtfidf.cli.commands import main
from jtfidf.display.report import figures, layout, page
from jtfidf.explore.reporting.gathering import gather

PARKING = ["駐車場が狭い。", "駐車場の出口で渋滞する。", "週末は駐車場が混むので渋滞が心配だ。"]
SERVICE = ["店員の接客が丁寧だ。", "接客がよく、店員の笑顔がうれしい。", "レジの店員の接客が早い。"]


def survey(**columns):
    """本店 has 30 answers on parking and 10 on service, 支店 5 and 35. January has 本店's."""
    rows = [("本店", PARKING)] * 30 + [("本店", SERVICE)] * 10
    rows += [("支店", PARKING)] * 5 + [("支店", SERVICE)] * 35
    return [
        {
            "text": f"{texts[n % 3]}{n}回目です。",
            "店": shop,
            "date": "2024-01-10" if shop == "本店" else "2024-03-10",
        }
        | {name: column(n) for name, column in columns.items()}
        for n, (shop, texts) in enumerate(rows)
    ]


def content_of(rows, by=None, where=None, themes=0):
    return gather(jtfidf.Corpus(rows)._collection, by, where, themes, "ja")


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.source, self.tags, self.text = path.read_text("utf-8"), [], ""
        self.feed(self.source)
        data, self.script = re.findall(r"(?s)<script[^>]*>(.*?)</script>", self.source)
        self.contexts = json.loads(data)
        self.sections = [attributes["id"] for tag, attributes in self.tags if tag == "section"]

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data * (self.lasttag not in ("script", "style"))


@pytest.fixture
def report(tmp_path):
    def write(rows, *arguments, **options):
        jtfidf.Corpus(rows).report(tmp_path / "report.html", *arguments, **options)
        return Page(tmp_path / "report.html")

    return write


def test_counts_and_shares():
    extra = [{"text": "－", "店": "本店"}, {"text": ""}, {"text": "駐車場が広い。", "date": "不明"}]
    found = content_of(survey() + extra)
    assert (found.total, found.empty, found.documents) == (83, 2, 81)
    keywords = {bar.label.text: (bar.documents, bar.share) for bar in found.keywords}
    assert keywords["駐車場"] == (36, 36 / 81)

    (shops,) = found.groupings
    assert (shops.name, shops.left_out) == ("店", 1)
    groups = {group.label: group for group in shops.groups}
    assert {label: group.documents for label, group in groups.items()} == {"本店": 40, "支店": 40}
    (bar,) = [bar for bar in groups["本店"].terms if bar.label.text == "駐車場"]
    assert (bar.documents, bar.share, bar.rest_share) == (30, 30 / 40, 5 / 40)
    assert bar.label.documents == 30
    assert [quote.term for quote in bar.label.quotes] == ["駐車場"] * 8
    assert {quote.source for quote in bar.label.quotes} == {"店: 本店 / 2024-01"}

    timeline = found.timeline
    assert timeline.labels == ["2024-01", "2024-02", "2024-03"]
    assert (timeline.sizes, timeline.left_out) == ([40, 0, 40], 1)
    lines = {line.label.text: line.shares for line in timeline.terms}
    assert lines["駐車場"] == [30 / 40, None, 5 / 40]

    said = {term.text: {bar.label.text: bar.documents for bar in bars} for term, bars in found.said}
    assert said["駐車場"]["狭い"] == sum("狭い" in row["text"] for row in survey())
    terms = [term.text for term in found.network.terms]
    links = {frozenset((terms[a], terms[b])): score for a, b, score in found.network.links}
    jams = sum("渋滞" in row["text"] for row in survey())
    assert links[frozenset(("駐車場", "渋滞"))] == pytest.approx(jams / 36)


@pytest.mark.parametrize(("field", "differs"), [("店", True), ("組", False)])
def test_the_heat_map_colours_only_what_is_beyond_chance(field, differs):
    rows = survey(組=lambda n: "AB"[n % 2])
    corpus = jtfidf.Corpus(rows)
    themes = corpus.themes(2)
    found = gather(corpus._collection, field, None, themes, "ja")
    pairs = list(zip(themes.to_column(), (row[field] for row in rows), strict=True))
    groups = found.groupings[0].groups
    for place, theme in enumerate(found.themes):
        counts = [pairs.count((theme.label, group.label)) for group in groups]
        assert [group.themes[place].share for group in groups] == [n / 40 for n in counts]
        p = chi2_contingency([counts, [40 - n for n in counts]], correction=False).pvalue
        assert (p < 0.01) == differs
        leans = [np.sign(group.themes[place].lean) for group in groups]
        assert leans == [np.sign(n - np.mean(counts)) * differs for n in counts]


def test_nothing_outside_where_is_quoted(tmp_path):
    rows = survey()
    for row in rows[40:]:
        row["text"] = "内緒だが" + row["text"]
    corpus = jtfidf.Corpus(rows)
    themes = corpus.themes(2)
    corpus.report(tmp_path / "a.html", where={"店": "本店"}, themes=themes)
    shown = Page(tmp_path / "a.html")
    # The labels are the caller's own.
    assert "内緒" not in re.sub("|".join(themes.labels), "", shown.source)
    assert "店 = 本店" in shown.text
    assert "条件で除いた回答40" in shown.text


def test_the_fields_that_it_chooses(report):
    rows = survey(
        満足度=lambda n: n % 5 + 1,
        評価=lambda n: "甲乙丙丁戊"[n % 5],
        担当者=lambda n: ["ひみつA", "ひみつB"][n % 2],
        窓口=lambda n: ["山田太郎", "佐藤花子"][n % 2],
        送信元=lambda n: f"secret{n % 2}@example.com",
        user_id=lambda n: f"secret{n % 3}",
        整理=lambda n: f"secret{n}",
        一言=lambda n: ["ひみつがある。", "ひみつはない。"][n % 2],
        国=lambda n: "日本",
        tags=lambda n: ["ひみつ"] * (n % 2),
        id=lambda n: f"secret-{n}",
    )
    assert [grouping.name for grouping in content_of(rows).groupings] == ["店", "満足度"]
    assert not re.search("secret|ひみつ|山田", report(rows).source)
    assert [grouping.name for grouping in content_of(rows, ["担当者", "店"]).groupings] == [
        "担当者",
        "店",
    ]
    assert content_of(rows, []).groupings == []


def test_a_field_of_two_parts():
    rows = survey(分野=lambda n: f"{['家計', '企業', '雇用'][n % 3]}（第{n % 7}区）")
    sizes = {grouping.name: len(grouping.groups) for grouping in content_of(rows).groupings}
    assert sizes == {"店": 2, "分野": 3, "分野のかっこ内": 7}


@pytest.mark.parametrize(
    "by", [["甲"] * 30 + ["乙"] * 50, iter(["甲"] * 30 + ["乙"] * 50), lambda each: each.id < 30]
)
def test_labels_and_functions(by):
    (grouping,) = content_of(survey(), by).groupings
    assert sorted(group.documents for group in grouping.groups) == [30, 50]


def test_too_many_groups_are_counted(report):
    assert "件数の少ない30グループ" in report(survey(), "id", themes=2).text


@pytest.mark.parametrize(
    ("days", "period", "count"),
    [(1, "day", 4), (7, "week", 4), (31, "month", 4), (366, "year", 4), (3660, "year", 31)],
)
def test_the_period_suits_the_dates(days, period, count):
    first = datetime.date(1990, 1, 1)
    found = content_of(survey(date=lambda n: first + datetime.timedelta(days * (n // 20))))
    assert (found.timeline.period, len(found.timeline.labels)) == (period, count)
    assert sum(found.timeline.sizes) == 80


def test_a_stray_date_and_a_tiny_period():
    extra = [{"text": "駐車場が広い。", "date": date} for date in ("1970-01-01", "2024-02-10")]
    timeline = content_of(survey() + extra).timeline
    assert (timeline.sizes, timeline.left_out) == ([40, 1, 40], 1)
    assert {line.shares[1] for line in timeline.terms} == {None}


def test_birthdays_are_no_time_axis():
    rows = survey(date=lambda n: "2024-01-10", 生年月日=lambda n: f"19{50 + n % 4}-01-10")
    assert content_of(rows).timeline is None


@pytest.mark.parametrize("language", page.LANGUAGES)
def test_the_page_is_whole_and_asks_for_nothing(report, language):
    shown = report(survey(), language=language)
    assert " ".join(shown.sections) == "overview themes keywords differences time network method"
    assert {"ja": "原文を引用", "en": "quotes the answers"}[language] in shown.text
    assert not re.search(r"://|url\(|@import|\bsrc=", shown.source)
    assert all(each["href"].startswith(("#", "data:")) for _, each in shown.tags if "href" in each)
    digest = base64.b64encode(hashlib.sha256(shown.script.encode()).digest()).decode()
    assert f"script-src 'sha256-{digest}'" in shown.source
    places = {int(each["data-context"]) for _, each in shown.tags if "data-context" in each}
    assert places == set(range(len(shown.contexts)))
    assert all(1 <= len(context["quotes"]) <= 8 for context in shown.contexts)
    assert report(survey(), language=language).source == shown.source


def test_the_languages_have_the_same_keys():
    folder = Path(page.__file__).parent
    ja, en = (tomllib.loads((folder / f"{name}.toml").read_text("utf-8")) for name in ("ja", "en"))
    assert ja.keys() == en.keys()


def test_users_text_stays_text(report):
    markup = "</script><u x='1\">{{7*7}}{unit}&lt;"
    rows = survey(**{markup: lambda n: markup + "AB"[n // 40]})
    for row in rows:
        row["text"] = f"{markup}\u202e\0{row['text']}"
    shown = report(rows, markup, title=markup, where={markup: [markup + "A", markup + "B"]})
    assert not [tag for tag, attributes in shown.tags if tag == "u" or attributes.get("x") == "1"]
    assert shown.text.strip().startswith(markup)
    assert f"「{markup}」の内訳" in shown.text
    assert any(quote[1].startswith(markup) for each in shown.contexts for quote in each["quotes"])
    assert "\u202e" not in shown.source


@pytest.mark.parametrize("texts", [PARKING, ["猫"], ["はい", "はい"], ["駐車場が狭い。"] * 30])
def test_a_few_documents(report, texts):
    shown = report(texts)
    assert shown.sections[0] == "overview"
    assert not {"differences", "time"} & set(shown.sections)
    assert f"分析した回答{len(texts)}" in shown.text


def test_long_articles_are_cut(report):
    shown = report([{"title": "報告", "text": "".join(PARKING + SERVICE) * 50}] * 3, themes=1)
    assert "分析した文書3" in shown.text
    assert max(len("".join(q[1:])) for each in shown.contexts for q in each["quotes"]) <= 160


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        (["", "－"], {}, "nothing to report"),
        (PARKING, {"language": "fr"}, "Unknown language"),
        (PARKING, {"themes": "many"}, "themes must be"),
        (survey(), {"by": "店名"}, "Unknown field"),
    ],
)
def test_a_failure_leaves_the_old_file(tmp_path, rows, options, message):
    path = tmp_path / "report.html"
    path.write_text("old")
    with pytest.raises(ValueError, match=message):
        jtfidf.Corpus(rows).report(path, **options)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("width", [350, 960])
@pytest.mark.parametrize("seed", range(4))
def test_no_label_covers_another(width, seed):
    random = np.random.default_rng(seed)
    pairs = random.permutation(list(combinations(range(10 * seed + 10), 2)))[:36]
    links = np.unique(pairs, return_inverse=True)[1].reshape(-1, 2)
    widths = random.integers(30, 215, links.max() + 1)
    height, centres = layout.lay_out(widths.tolist(), links.tolist(), width)
    half = np.column_stack([widths, np.full(len(widths), layout.LABEL_HEIGHT)]) / 2
    assert ((centres - half >= 0) & (centres + half <= (width, height))).all()
    for one, other in combinations(range(len(widths)), 2):
        assert (abs(centres[one] - centres[other]) > half[one] + half[other]).any()


def test_axes_and_lines():
    assert figures.ticks([0.31, None]) == pytest.approx([0, 0.1, 0.2, 0.3, 0.4])
    assert figures.ticks([1.0]) == pytest.approx([0, 0.25, 0.5, 0.75, 1])
    assert figures.ticks([9], 1) == [0, 5, 10]
    assert figures.path([0.5, 1, None, 0], 1) == "M12.5,50.0 37.5,0.0M87.5,100.0"


def test_the_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = "店,声\n" + "".join(f"{row['店']},{row['text']}\n" for row in survey())
    Path("a.csv").write_text(table, "cp932")
    command = ["report", "a.csv", "--text", "声"]
    assert CliRunner().invoke(main, [*command, "--heading", "秋の調査"]).exit_code == 0
    shown = Page(Path("report.html"))
    assert "秋の調査" in shown.text
    assert "「店」の内訳" in shown.text
    assert CliRunner().invoke(main, [*command, "-o", "a.csv"]).exit_code == 1
    assert Path("a.csv").read_text("cp932") == table


def test_it_needs_no_extra(tmp_path):
    program = (
        "import sys; sys.modules.update(dict.fromkeys(sys.argv[2:]))\n"
        "import jtfidf; assert 'jinja2' not in sys.modules\n"
        f"jtfidf.Corpus({survey()!a}).report(sys.argv[1])"
    )
    extras = ["matplotlib", "networkx", "pandas", "sklearn"]
    subprocess.run([sys.executable, "-c", program, tmp_path / "a.html", *extras], check=True)
    assert "network" in Page(tmp_path / "a.html").sections


def test_a_series_follows_the_index_of_the_frame(tmp_path):
    frame = pytest.importorskip("pandas").DataFrame(survey())
    corpus = jtfidf.Corpus(frame)
    corpus.report(tmp_path / "a.html", frame["店"])
    corpus.report(tmp_path / "b.html", frame["店"][::-1])
    assert (tmp_path / "a.html").read_bytes() == (tmp_path / "b.html").read_bytes()


def test_workers_gather_the_same_report(monkeypatch):
    alone = gather(jtfidf.Corpus(survey())._collection, None, None, 2, "ja")
    monkeypatch.setattr("jtfidf.explore.reporting.gathering.POOL_FROM_BATCHES", 1)
    assert gather(jtfidf.Corpus(survey(), jobs=2)._collection, None, None, 2, "ja") == alone


def test_a_catch_all_is_no_headline_and_hidden_groups_are_counted():
    found = gather(jtfidf.Corpus(survey())._collection, list(range(80)), None, 2, "ja")
    first, second = found.themes
    themes = [dataclasses.replace(first, is_catch_all=True), second]
    html = page.page(dataclasses.replace(found, themes=themes), None, "ja")
    (headline,) = re.findall("多いテーマは.*", html)
    assert second.label in headline
    assert first.label not in headline
    assert "30グループ（計30件）" in html
