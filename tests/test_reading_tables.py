"""The formats that hold many documents, and frames."""

import datetime

import openpyxl
import pandas
import polars
import pytest
from support.files import write_table

import jtfidf
from jtfidf import Corpus, InputError, Record

ARTICLES = [("円安", '輸入物価が上がった。\n"急騰", とも言う。'), ("", "猫が眠っている。")]
CLEAN = [
    Record("1", "", "円安が進み、物価が上がった。", {"日付": "2024-03-05"}),
    Record("2", "", "", {"日付": "2024-03-06"}),
]


def read(path, content, encoding="utf-8", **options):
    path.write_bytes(content.encode(encoding))
    return list(jtfidf.read(path, **options))


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx", "json", "jsonl", "jsonl.gz"])
def test_every_format_gives_the_same_records(tmp_path, suffix):
    write_table(path := tmp_path / f"a.{suffix}", ARTICLES)
    assert list(jtfidf.read(path)) == [Record(None, *article) for article in ARTICLES]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp932", "utf-16"])
@pytest.mark.parametrize(
    "content",
    [
        "id,日付,本文\n1,2024-03-05,{}\n2,2024-03-06,\n",
        "ID;日付;Ｔｅｘｔ\r\n1;2024/3/5;{}\r\n2;2024/03/06;\r\n",
        "自由回答,,\n2024年3月,,\n,,\nid,日付,本文\n\n1,2024年3月5日,{}\n,,\n2,令和6年3月6日\n",
        'sep=;\n id ; 日付 ; 本文 ;\n1; 2024.3.5; "{}";\n id ; 日付 ; 本文 ;\n2;20240306;;',
        'id,日付,本文\n1,5 Mar 2024,{}\n2,"Wednesday, March 6, 2024",',
        "作成,3月,5日\nid,日付,本文\n1,2024/3/5,{}\n2,2024/3/6,\n\n※複数回答,,\n（出所）調査",
        "id\t日付\t本文\n1\t2024/3/5 0:00\t{}\n2\t2024-03-06T00:00:00\t",
    ],
)
def test_a_table_as_people_save_it(tmp_path, content, encoding):
    assert read(tmp_path / "a.csv", content.format(CLEAN[0].text), encoding) == CLEAN


def test_a_workbook_as_people_save_it(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["このブックの説明"])
    sheet = book.create_sheet("回答")
    for row in (
        ["調査"],
        [],
        ["id", "日付", "本文"],
        [1, datetime.date(2024, 3, 5), CLEAN[0].text],
    ):
        sheet.append([None, *row])
    sheet.append([None, 2, datetime.datetime(2024, 3, 6)])
    book.save(tmp_path / "a.xlsx")
    with pytest.warns(jtfidf.InputWarning, match="sheet Sheet: it has no text column"):
        assert list(jtfidf.read(tmp_path / "a.xlsx")) == CLEAN


def test_named_columns(tmp_path):
    found = read(tmp_path / "a.csv", "no,件,声\n7,題,猫\n", text="声", title="件", id="NO")
    assert found == [Record("7", "題", "猫")]


@pytest.mark.parametrize(
    "content",
    ['{"articles": [{"body": "猫"}, {"body": "犬"}]}', '["猫", "犬"]', '{"text": "猫"}\n\n"犬"\n'],
)
def test_shapes_of_json(tmp_path, content):
    assert [record.text for record in read(tmp_path / "a.json", content)] == ["猫", "犬"]


def test_an_array_that_is_named_json_lines(tmp_path):
    assert read(tmp_path / "a.jsonl", '[\n{"text": "猫"}\n]') == [Record(None, "", "猫")]


BAD = {
    "a.jsonl": ('{"text": "猫"}\n{"text": \n{"text": "犬"}', "line 2: not valid JSON"),
    "b.jsonl": ('{"text": "猫"}\n{"text": []}\n{"text": "犬"}', "line 2: text must be a string"),
    "c.jsonl": ('{"text": "猫"}\n{"note": ""}\n{"text": "犬"}', "line 2: no obvious text column"),
    "d.csv": ("id,text\n1,猫\n1,鳥\n2,犬", "line 3: duplicate id '1'"),
    "e.csv": ("id,text\n1,猫\n3,鳥,魚\n2,犬", "line 3: the row has 3 cells"),
    "f.csv": ('id,text\n1,猫\n3,"鳥"です\n2,犬', "line 3: a quote"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_line_is_named_or_skipped(tmp_path, name):
    content, cause = BAD[name]
    with pytest.raises(InputError, match=f"{name}: {cause}"):
        read(tmp_path / name, content)
    with pytest.warns(jtfidf.InputWarning, match=f"skipped .*{name}: {cause}"):
        assert [each.text for each in read(tmp_path / name, content, skip_bad=True)] == ["猫", "犬"]


@pytest.mark.parametrize("text", [None, "本文"])
def test_without_the_text_column_the_error_lists_the_columns(tmp_path, text):
    with pytest.raises(InputError, match=r"--text.*地域, 理由"):
        read(tmp_path / "a.csv", "調査の題\n地域;理由\n東北;雪\n", text=text)


def test_a_pandas_column_goes_in_and_comes_back_aligned():
    frame = pandas.DataFrame({"声": ["猫", None, "犬", pandas.NA]}, index=[30, 10, 20, 20])
    for corpus in (Corpus(frame["声"]), Corpus(frame, text="声")):
        frame["keywords"] = corpus.keywords().to_column()
        assert frame["keywords"].tolist() == [["猫"], [], ["犬"], []]
    assert Corpus(frame["声"][:3])[20].text == "犬"


def test_a_polars_column_goes_in_and_comes_back_aligned():
    frame = polars.DataFrame({"text": [None, "猫"], "地域": ["東北", None]})
    for corpus in (Corpus(frame["text"]), Corpus(frame)):
        with_keywords = frame.with_columns(corpus.keywords().to_column())
        assert with_keywords["keywords"].to_list() == [[], ["猫"]]


def test_timestamps_in_a_frame_give_periods():
    dates = pandas.to_datetime(["2024-03-05 10:00", None, "2024-04-01 00:00"], utc=True)
    corpus = Corpus(pandas.DataFrame({"text": ["猫", "犬", "鳥"], "date": dates}))
    assert list(corpus.compare("month")) == ["2024-03", "2024-04"]


@pytest.mark.parametrize(
    "above", ["", "内容,店舗の調査,\n", "件名,調査\n内容,3月分\n\n", "コメント\n", "作成,3月,5日\n"]
)
def test_a_cell_that_reads_like_a_column_name_is_not_the_header(tmp_path, above):
    content = above + "番号,種別,自由記述\n1,苦情,狭い。\n2,コメント,広い。\n3,内容,高い。\n"
    assert [record.text for record in read(tmp_path / "a.csv", content)] == [
        "狭い。",
        "広い。",
        "高い。",
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            "番号,声,種別\n1,狭い。,苦情\n2,広い。,コメント\n3,高い。,要望",
            "columns are: 番号, 声, 種別",
        ),
        ("番号,箇所,指摘\n1,本文,狭い\n2,図表,遅い", "columns are: 番号, 箇所, 指摘"),
        ("自由記述,,\nNo,地域,声\n1,東京,狭い", "columns are: No, 地域, 声"),
        ("番号,内容,Q3\n1,苦情,駐車場がとても狭い。", "in 内容 or in Q3"),
    ],
)
def test_the_text_column_is_not_guessed_wrong(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path / "a.csv", content)


def test_merged_cells(tmp_path):
    book = openpyxl.Workbook()
    for row in (
        ["店舗", "自由記述"],
        [None, "良い点", "悪い点"],
        ["本店", "猫", "犬"],
        [None, "鳥", "魚"],
    ):
        book.active.append(row)
    for cells in ("A1:A2", "B1:C1", "A3:A4"):
        book.active.merge_cells(cells)
    book.save(path := tmp_path / "a.xlsx")
    assert [record.text for record in jtfidf.read(path)] == ["猫\n犬", "鳥\n魚"]
    found = [(record.text, record.metadata["店舗"]) for record in jtfidf.read(path, text="悪い点")]
    assert found == [("犬", "本店"), ("魚", "本店")]


def test_a_tsv_file_with_bare_quotes(tmp_path):
    found = read(tmp_path / "a.tsv", 'id\ttext\n1\t"神対応"と評判\n2\t"猫\n')
    assert [record.text for record in found] == ['"神対応"と評判', '"猫']


def test_nested_fields(tmp_path):
    content = '{"content": {"rendered": "猫"}, "source": {"name": "朝の便り"}}'
    with pytest.raises(InputError, match=r"such as content\.rendered"):
        read(tmp_path / "a.jsonl", content)
    corpus = Corpus(read(tmp_path / "a.jsonl", content, text="content.rendered"))
    assert corpus.top_terms(where={"source.name": "朝の便り"}).terms == ["猫"]


def test_rows_of_several_tables_name_their_file(tmp_path):
    for name in ("4月.csv", "5月.csv"):
        (tmp_path / name).write_text("本文\n猫", "utf-8")
    assert [each.metadata["file"] for each in jtfidf.read(tmp_path)] == ["4月.csv", "5月.csv"]


def test_a_lazy_frame_is_refused_but_not_a_column_named_collect():
    with pytest.raises(TypeError, match="collect"):
        Corpus(polars.LazyFrame({"text": ["猫"]}))
    assert Corpus(pandas.DataFrame({"text": ["猫"], "collect": [1]})).vocabulary == ["猫"]


def test_rows_of_units_and_totals_are_no_documents(tmp_path):
    rows = ["id,本文,金額", ",,（円）", "1,合計,300", "2,,200", "合計,,500"]
    (tmp_path / "a.csv").write_text("\n".join(rows), "utf-8")
    found = [(record.id, record.text) for record in jtfidf.read(tmp_path / "a.csv")]
    assert found == [("1", "合計"), ("2", "")]


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("<!-- wp:list --><ul><li>円<b>安</b></li><li>R&amp;D</li></ul>", "円安\nR&D"),
        ("<p>春です。</p>[caption id='a']<img src='a.jpg'> 梅[/caption]", "春です。\n梅"),
        ("<p>と</p>の違い", "<p>と</p>の違い"),
    ],
)
def test_a_cell_that_is_html(tmp_path, cell, text):
    assert read(tmp_path / "a.csv", f"id,text\n1,{cell}")[0].text == text


def test_a_cut_text_gives_way_to_the_whole(tmp_path):
    cut, whole = "駅前の広場で朝市を開き… https://t.co/a", "駅前の広場で朝市を開きます。"
    content = f'{{"text": "{cut}", "quote": "雨なら中止", "more": {{"full": "{whole}"}}}}'
    assert read(tmp_path / "a.jsonl", content)[0].text == whole
    assert read(tmp_path / "a.jsonl", content, text="text")[0].text == cut


def test_the_field_that_has_the_sentences_of_an_empty_record_is_named(tmp_path):
    content = '[{"text": "猫だ。"}, {"text": "", "cards": [{"note": "犬が走る。"}]}]'
    with pytest.warns(jtfidf.InputWarning, match=r"column cards\.note:"):
        read(tmp_path / "a.json", content)
    both = read(tmp_path / "a.json", content, text=["text", "cards.note"])
    assert [record.text for record in both] == ["猫だ。", "犬が走る。"]


def test_a_script_that_only_names_its_data(tmp_path):
    content = 'window.a.part0 = [{"post": {"type": "LONG_TEXT", "value": "猫だ。"}}];'
    with pytest.raises(InputError, match=r"such as post\.value"):
        read(tmp_path / "a.js", content, text="post")
    assert [each.text for each in read(tmp_path / "a.js", content, text="post.value")] == ["猫だ。"]


def test_a_merged_text_counts_once_for_each_respondent(tmp_path):
    book = openpyxl.Workbook()
    for row in (["番号", "区分", "ご意見"], [1, "個人", "狭い。"], [None, "在勤"], [2, "団体"]):
        book.active.append(row)
    book.active.merge_cells("C2:C4")
    book.save(path := tmp_path / "a.xlsx")
    found = [(record.metadata["番号"], record.text) for record in jtfidf.read(path)]
    assert found == [("1", "狭い。"), ("2", "狭い。")]


def test_an_answer_that_goes_on_in_the_next_row(tmp_path):
    content = "番号,ご意見\n1,近くの図書\n,館の本\n,を増やして\n2,道が暗い\n,公園が狭い\n"
    found = [record.text for record in read(tmp_path / "a.csv", content)]
    assert found == ["近くの図書館の本を増やして", "道が暗い", "公園が狭い"]


@pytest.mark.parametrize("text", ["Q2", "一言どうぞ"])
def test_a_header_of_three_rows(tmp_path, text):
    content = 'Q1\tQ2\n満足度\t一言どうぞ\n"{""Id"":1}"\t"{""Id"":2}"\n満足\t広い。\n'
    assert read(tmp_path / "a.tsv", content, text=text) == [
        Record(None, "", "広い。", {"Q1": "満足"})
    ]


@pytest.mark.parametrize(
    ("header", "text"),
    [
        ("ID,目的,一言\n,回答,自由回答", None),
        ("ID,目的,一言\n,Response,Response", "一言"),
        (",目的,一言\nID,回答,回答", None),
    ],
)
def test_a_question_keeps_its_name_above_a_word_for_any_answer(tmp_path, header, text):
    content = f"{header}\n1,通学,席が少ない。\n2,通学,駅が遠い。\n"
    first = read(tmp_path / "a.csv", content, text=text)[0]
    assert first == Record("1", "", "席が少ない。", {"目的": "通学"})


def test_an_answer_with_no_name_is_not_the_rest_of_the_one_above(tmp_path):
    answers = ["駐車場が狭い", "となりの席がうるさい。", "トイレがきれい", "なし。"]
    rows = map(",".join, zip(["山田", "", "佐藤", ""], answers, strict=True))
    (path := tmp_path / "a.csv").write_text("\n".join(["お名前,ご意見", *rows]), "utf-8")
    assert [record.text for record in jtfidf.read(path)] == answers


def test_a_reply_that_quotes_a_text_does_not_replace_it(tmp_path):
    text = "駐車場がもう少し広ければ"
    line = f'{{"text": "{text}…", "返信": "{text}とのご意見ですが、予定はありません。"}}'
    (path := tmp_path / "a.jsonl").write_text(line, "utf-8")
    assert next(jtfidf.read(path, text="text")).text == f"{text}…"


def test_preformatted_text_in_a_cell_of_html_is_kept(tmp_path):
    (path := tmp_path / "a.csv").write_text("本文\n<p>件名</p><pre>お知らせ</pre>", "utf-8")
    assert next(jtfidf.read(path)).text.replace("\n", "") == "件名お知らせ"
