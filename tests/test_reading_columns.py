"""No answer is lost: several text columns, odd headers, printed tables and workbooks."""

import csv
import json
import struct
import zipfile

import numpy
import openpyxl
import pandas
import pytest
import xlwt
from click.testing import CliRunner
from odf import opendocument, table, text

import jtfidf
from jtfidf import Corpus, InputError
from jtfidf.cli.commands import main

A, B, C, D = "駐車場が狭い。", "料金が高い。", "品揃えが良い。", "接客が丁寧だった。"


def save(path, rows):
    if path.suffix == ".csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
    elif path.suffix == ".jsonl":
        lines = (json.dumps(dict(zip(rows[0], row, strict=True))) for row in rows[1:])
        path.write_text("\n".join(lines))
    elif path.suffix == ".xls":
        sheet = (book := xlwt.Workbook()).add_sheet("回答")
        for number, row in enumerate(rows):
            for column, cell in enumerate(row):
                sheet.write(number, column, cell)
        book.save(path)
    elif path.suffix == ".ods":
        book = opendocument.OpenDocumentSpreadsheet()
        book.spreadsheet.addElement(sheet := table.Table(name="回答"))
        for row in rows:
            sheet.addElement(line := table.TableRow())
            for value in row or [""]:
                line.addElement(cell := table.TableCell(valuetype="string"))
                cell.addElement(text.P(text=value))
        book.save(path)
    else:
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append([cell or None for cell in row])
        book.save(path)
    return path


def texts(records):
    return [record.text for record in records]


@pytest.fixture(params=["csv", "xlsx"])
def read(request, tmp_path):
    path = tmp_path / f"a.{request.param}"
    return lambda *rows, **options: list(jtfidf.read(save(path, rows), **options))


@pytest.fixture(params=["csv", "xlsx", "jsonl", "frame"])
def anywhere(request, tmp_path):
    def documents(*rows, **options):
        if request.param == "frame":
            return Corpus(pandas.DataFrame(rows[1:], columns=rows[0]), **options)
        return list(jtfidf.read(save(tmp_path / f"a.{request.param}", rows), **options))

    return documents


@pytest.mark.parametrize(
    "names", [("ご意見", "ご感想"), ("自由記述", "自由記述.1"), ("コメント", "その他のご要望")]
)
def test_two_columns_of_answers_are_one_document(anywhere, names):
    assert texts(anywhere(names, (A, B), ("", D))) == [f"{A}\n{B}", D]


@pytest.mark.parametrize("names", [("本文", "要約"), ("text", "summary"), ("回答", "設問")])
@pytest.mark.filterwarnings("error::jtfidf.InputWarning")
def test_what_is_made_from_the_text_stays_metadata(anywhere, names):
    found = list(anywhere(names, (A, B), (C, D)))
    assert (texts(found), found[0].metadata) == ([A, C], {names[1]: B})


def test_labels_do_not_win_over_prose(anywhere):
    with pytest.raises(InputError, match="in 内容 or in 詳細"):
        anywhere(("内容", "詳細"), ("苦情", A), ("要望", B))
    assert texts(anywhere(("回答", "コメント"), ("はい", A), ("はい", B))) == [A, B]


def test_prose_under_another_name_is_a_choice(anywhere):
    rows = ("自由記述", "Q7"), (A, B), (C, D)
    with pytest.raises(InputError, match="in 自由記述 or in Q7"):
        anywhere(*rows)
    assert texts(anywhere(*rows, text=["Q7", "自由記述"])) == [f"{B}\n{A}", f"{D}\n{C}"]


def test_the_choices_of_a_form_are_not_prose(anywhere):
    rows = [("とても満足している", answer) for answer in (A, B, C, D)]
    assert texts(anywhere(("Q1", "自由記述"), *rows)) == [A, B, C, D]


@pytest.mark.parametrize("name", [None, "自由記述"])
def test_a_repeated_name(read, name):
    rows = ("自由記述", "Q2", "自由記述"), (A, "はい", B), ("", "いいえ", D)
    assert texts(read(*rows, text=name)) == [f"{A}\n{B}", D]
    frame = pandas.DataFrame(rows[1:], columns=rows[0])
    assert texts(Corpus(frame, text=name)) == [f"{A}\n{B}", D]


@pytest.mark.parametrize("beside", ["", "自由記述"])
def test_a_header_of_two_rows(read, beside):
    rows = (
        ("ID", "属性", "", "自由記述", beside),
        ("", "性別", "年代", "店内", "店外"),
        ("1", "男", "20代", C, A),
        ("2", "女", "30代", D, B),
    )
    found = read(*rows)
    assert texts(found) == [f"{C}\n{A}", f"{D}\n{B}"]
    assert (found[0].id, found[0].metadata) == ("1", {"性別": "男", "年代": "20代"})
    assert [(each.id, each.text) for each in read(*rows, text="店外")] == [("1", A), ("2", B)]


def test_a_header_with_a_blank_cell(read):
    rows = ("公園", "北", "特になし"), ("公園", "南", A)
    assert texts(read(("区分", "", "回答"), *rows)) == ["特になし", A]
    assert texts(read(("回答", ""), (A, "済"), (B, "未"))) == [A, B]
    with pytest.raises(InputError, match="columns are: 区分, 所見"):
        read(("区分", "", "所見"), *rows)


@pytest.mark.parametrize("options", [{}, {"text": 2}, {"text": "2"}, {"header": False}])
def test_a_table_with_no_header(read, options):
    assert texts(read(("1", A), ("2", B), **options)) == [A, B]


def test_a_question_is_a_header(read):
    with pytest.raises(InputError, match="--no-header"):
        read(("ご意見をお書きください。",), (A,))


def test_text_repeats_on_the_command_line(tmp_path):
    path = save(tmp_path / "a.csv", [("猫", "犬", "鳥")])
    arguments = ["keywords", str(path), "--no-header", "--text", "1", "--text", "3"]
    output = CliRunner().invoke(main, arguments).output
    assert [word in output for word in "猫犬鳥"] == [True, False, True]


def test_an_empty_answer_keeps_its_row(read):
    assert texts(read(["回答"], [A], [], [""], [B], [])) == [A, "", "", B]
    assert texts(read(["回答"], [], [A], [], [B], [])) == [A, B]


def test_a_printed_table(read):
    header, legend = ("分野", "", "所感"), ("", "", "（－：回答なし、＊：非公表）")
    found = read(
        *[("１．東北",), legend, header, ("家計\n動向", "", A), ("", "仙台", "－"), ("", "◎", B)],
        *[(), ("２．関東",), legend, header, ("雇用", "", C), ("", "東京", D), ("", "", A)],
        text="所感",
    )
    assert texts(found) == [A, "", B, C, D, A]
    assert [each.metadata["分野"] for each in found] == ["家計動向"] * 3 + ["雇用"] * 3


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("店舗", ["", "北", "", "南"]),
        ("割引", ["有", "", "有", ""]),
        ("氏名", ["森", "", "林", ""]),
        ("好きな商品", ["パン", "牛乳", "", ""]),
        ("好きな商品", ["パン", "", "牛乳", ""]),
        ("クーポン", ["春割", "", "学割", ""]),
        ("他に使う店舗", ["北", "", "南", ""]),
        ("どこで知りましたか", ["新聞", "", "友人", ""]),
    ],
)
def test_a_column_that_is_often_empty_is_not_filled(read, name, cells):
    found = read((name, "回答"), *zip(cells, (A, B, C, D), strict=True))
    assert [each.metadata[name] for each in found] == cells


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_every_kind_of_workbook(tmp_path, suffix):
    rows = [(), (), ("", "id", "回答"), ("", "01", A), ("", "01", B)]
    with pytest.warns(jtfidf.InputWarning, match="row 5: duplicate id"):
        found = list(jtfidf.read(save(tmp_path / f"a.{suffix}", rows), skip_bad=True))
    assert found == [jtfidf.Record("01", "", A)]


def test_ids_keep_their_zeros_and_their_sheet(tmp_path):
    book = openpyxl.Workbook()
    for name in ("4月", "5月"):
        sheet = book.create_sheet(name)
        sheet.append(["ID", "〒", "回答"])
        sheet.append([7, 600001, A])
        sheet["A2"].number_format, sheet["B2"].number_format = "000", "000\\-0000"
    book.save(path := tmp_path / "a.xlsx")
    found = [(each.id, each.metadata["〒"]) for each in jtfidf.read(path)]
    assert found == [("4月/007", "060-0001"), ("5月/007", "060-0001")]


def test_cells_in_the_last_rows_of_a_sheet(tmp_path):
    book = openpyxl.load_workbook(save(path := tmp_path / "a.xlsx", [("id", "回答"), ("1", A)]))
    book.active["A1048575"], book.active["B1048575"], book.active["S1048576"] = "2", B, "x"
    book.save(path)
    assert texts(jtfidf.read(path)) == [A, B]


def test_an_object_with_both_text_and_a_list(tmp_path):
    path = tmp_path / "a.json"
    path.write_text(json.dumps({"comment": "書き出し", "reviews": [{"text": A}, {"text": B}]}))
    with pytest.raises(InputError, match=r"in comment or in reviews\.text"):
        list(jtfidf.read(path))
    for name in ("reviews", "reviews.text"):
        assert texts(jtfidf.read(path, text=name)) == [A, B]
    assert texts(jtfidf.read(path, text="comment")) == ["書き出し"]
    assert texts(jtfidf.read(path, text=["comment", "reviews.text"])) == [f"書き出し\n{A}\n{B}"]


def test_a_unique_slice_of_an_index_that_was_not():
    column = pandas.Series([A, B, C], index=[5, 7, 7])
    assert not column.index.is_unique
    assert [each.id for each in Corpus(column.iloc[:2])] == [5, 7]


def test_zeros_and_merged_cells_in_xls(tmp_path):
    sheet = (book := xlwt.Workbook()).add_sheet("回答")
    for column, name in enumerate(("id", "店舗", "回答")):
        sheet.write(0, column, name)
    sheet.write_merge(1, 2, 1, 1, "本店")
    for number, answer in enumerate((A, B), 1):
        sheet.write(number, 0, number, xlwt.easyxf(num_format_str="000"))
        sheet.write(number, 2, answer)
    book.save(path := tmp_path / "a.xls")
    found = [(each.id, each.metadata["店舗"]) for each in jtfidf.read(path)]
    assert found == [("001", "本店"), ("002", "本店")]


def test_zeros_and_merged_cells_in_ods(tmp_path):
    rows = ("id", "店舗", "回答"), ("001", "本店", A), ("002", "", B)
    book = opendocument.load(save(path := tmp_path / "a.ods", rows))
    cells = book.getElementsByType(table.TableCell)
    cells[4].setAttribute("numberrowsspanned", 2)
    for number in (1, 2):
        cells[3 * number].setAttribute("valuetype", "float")
        cells[3 * number].setAttribute("value", number)
    book.save(path)
    found = [(each.id, each.metadata["店舗"]) for each in jtfidf.read(path)]
    assert found == [("001", "本店"), ("002", "本店")]


def test_an_answer_or_a_title_that_starts_like_a_note(read):
    assert texts(read(["回答"], ["×：駐車場"], ["※料金"])) == ["×：駐車場", "※料金"]
    assert read(("title", "本文"), ("円安", A), ("【速報】地震", ""))[1].title == "【速報】地震"


def test_a_binary_workbook(tmp_path):
    """No library writes xlsb, so this builds its records: a type, a size and the data."""

    def record(kind, data=b""):
        code = [kind] if kind < 128 else [kind & 127 | 128, kind >> 7]
        return bytes([*code, len(data)]) + data

    def string(value):
        return struct.pack("<I", len(value)) + value.encode("utf-16-le")

    rows = b"".join(
        record(0, struct.pack("<I13x", number)) + record(6, bytes(8) + string(value))
        for number, value in enumerate(("回答", A, B))
    )
    area = record(148, struct.pack("<4I", 0, 2, 0, 0))
    sheets = record(156, struct.pack("<2I", 0, 1) + string("rId1") + string("4月"))
    link = '<Relationships><Relationship Id="rId1" Type="{}" Target="{}"/></Relationships>'
    kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/"
    parts = {
        "_rels/.rels": link.format(f"{kinds}officeDocument", "xl/workbook.bin"),
        "xl/_rels/workbook.bin.rels": link.format(f"{kinds}worksheet", "worksheets/sheet1.bin"),
        "xl/workbook.bin": record(131) + sheets + record(144) + record(157) + record(132),
        "xl/worksheets/sheet1.bin": record(129)
        + area
        + record(145)
        + rows
        + record(146)
        + record(130),
    }
    with zipfile.ZipFile(path := tmp_path / "a.xlsb", "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    assert texts(jtfidf.read(path)) == [A, B]


def test_a_number_in_a_cell_is_not_the_name_of_a_column(read):
    assert texts(read(("1", "狭い"), ("2", "高い"), text=2)) == ["狭い", "高い"]
    assert texts(read(("ID", "1", "2"), ("7", "狭い", "高い"), text="2")) == ["高い"]


def test_a_prompt_under_the_header_is_no_answer(read):
    assert texts(read(("ID", "回答"), ("", "ご意見をお書きください"), ("1", A), ("2", B))) == [A, B]


def test_answers_under_a_blank_name(read):
    assert texts(read(("ID", "回答", ""), ("1", A, B), ("2", "", C))) == [f"{A}\n{B}", C]


def test_blocks_within_blocks(read):
    labels = [("本店", "接客"), ("", ""), ("", "料金"), ("", ""), ("支店", "接客"), ("", "")]
    found = read(("店舗", "分野", "回答"), *((*pair, A) for pair in labels))
    meant = ["本店接客"] * 2 + ["本店料金"] * 2 + ["支店接客"] * 2
    assert ["".join(each.metadata.values()) for each in found] == meant


def test_a_frame_with_arrays_and_missing_values():
    frame = pandas.DataFrame({"回答": [A], "vector": [numpy.zeros(3)], "コメント": [pandas.NA]})
    assert texts(Corpus(frame)) == [A]


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "jsonl"])
def test_serial_dates(tmp_path, suffix):
    rows = [("回答日", "平日", "回答"), (45356, "45356", A), (45292.75, "45292", B)]
    assert [each.metadata for each in jtfidf.read(save(tmp_path / f"a.{suffix}", rows))] == [
        {"回答日": "2024-03-05", "平日": "45356"},
        {"回答日": "2024-01-01 18:00:00", "平日": "45292"},
    ]


def test_a_far_row_of_an_ods_sheet_keeps_its_number(tmp_path):
    near = save(tmp_path / "near.ods", [("id", "回答", *"abcdefghijklmnopqrstuvwxyz"), ("1", A)])
    gap = (
        '<table:table-row table:number-rows-repeated="999997"><table:table-cell/></table:table-row>'
    )
    with zipfile.ZipFile(near) as book, zipfile.ZipFile(tmp_path / "far.ods", "w") as far:
        for name in book.namelist():
            data = book.read(name)
            if name == "content.xml":
                last = data[data.rindex(b"<table:table-row") : data.index(b"</table:table>")]
                data = data.replace(last, last + gap.encode() + last)
            far.writestr(name, data)
    with pytest.raises(InputError, match="row 1000000: duplicate id"):
        list(jtfidf.read(tmp_path / "far.ods"))


@pytest.mark.parametrize(
    "names",
    [
        ("本文", "理由"),
        ("text", "ご感想"),
        ("回答", "担当者へのご意見"),
        ("ご意見", "対応で良かった点"),
    ],
)
def test_answers_beside_the_text_are_read_with_it(anywhere, names):
    assert texts(anywhere(names, (A, B), (C, D))) == [f"{A}\n{B}", f"{C}\n{D}"]


@pytest.mark.parametrize(
    "names", [("本文", "備考"), ("text", "コメント"), ("回答", "備考"), ("本文", "Q7")]
)
def test_other_sentences_stay_metadata_and_are_named_once(anywhere, names, recwarn):
    found = list(anywhere(names, (A, B), (C, D)))
    assert (texts(found), found[0].metadata) == ([A, C], {names[1]: B})
    assert texts(anywhere(names, (A, B), (C, D), text=names[0])) == [A, C]
    (said,) = (each.message for each in recwarn if each.category is jtfidf.InputWarning)
    assert f"column {names[1]}: its sentences" in str(said)


def test_an_xls_sheet_with_dates_and_a_cell_in_its_last_corner(tmp_path):
    sheet = (book := xlwt.Workbook()).add_sheet("回答")
    for column, name in enumerate(("開始", "終了", "再訪", "回答")):
        sheet.write(0, column, name)
    for column, value in enumerate((45356, 45356.5)):
        sheet.write(1, column, value, xlwt.easyxf(num_format_str="yyyy/m/d"))
    sheet.write(1, 2, True)
    sheet.write(1, 3, A)
    sheet.write(65535, 255, "x")
    book.save(path := tmp_path / "a.xls")
    meant = {"開始": "2024-03-05", "終了": "2024-03-05T12:00:00", "再訪": "True"}
    assert list(jtfidf.read(path)) == [jtfidf.Record(None, "", A, meant)]


def test_the_questions_of_a_faq_are_read_with_their_answers(tmp_path):
    rows = ["駐車場はありますか？,二十台分あります。", "返品はできますか？,七日以内なら可能です。"]
    for copies, first in ((1, rows[0].replace(",", "\n")), (2, "二十台分あります。")):
        (tmp_path / "a.csv").write_text("\n".join(["質問,回答", *rows * copies]), "utf-8")
        assert next(jtfidf.read(tmp_path / "a.csv")).text == first


def test_an_id_that_is_written_as_a_formula(tmp_path):
    (tmp_path / "a.csv").write_text('id,本文\n="007",猫が眠る。', "utf-8")
    assert next(jtfidf.read(tmp_path / "a.csv")).id == "007"


@pytest.mark.parametrize(
    "note",
    ["※複数回答", "※無回答を除く。", "※◎は良いを示す", "※原文のまま掲載しています。", "※n=120"],
)
def test_an_answer_may_start_like_a_note(read, note):
    answers = [A, "※照明が切れています。", B, C, D, A, "※回答を掲載してほしい"]
    rows = [("" if "※" in each else "20代", each) for each in [*answers, note]]
    assert texts(read(("年代", "ご意見"), *rows)) == answers


@pytest.mark.parametrize("options", [{}, {"text": "ご意見"}])
def test_blocks_side_by_side_are_different_respondents(read, options):
    names = ("番号", "ご意見", "", "番号", "ご意見")
    found = read(["調査"], names, ("1", A, "", "3", C), ("2", B, "", "", ""), **options)
    assert [(each.metadata, each.text) for each in found] == [
        ({"番号": "1"}, A),
        ({"番号": "2"}, B),
        ({"番号": "3"}, C),
    ]


def test_blocks_side_by_side_share_the_columns_to_their_left(tmp_path):
    rows = [("店", "id", "本文", "id", "本文"), ("港", "1", A, "3", C), ("", "2", B, "4", D)]
    book = openpyxl.load_workbook(path := save(tmp_path / "a.xlsx", rows))
    book.active.merge_cells("A2:A3")
    book.save(path)
    assert list(jtfidf.read(path)) == [
        jtfidf.Record(number, "", answer, {"店": "港"})
        for number, answer in zip("1234", (A, B, C, D), strict=True)
    ]


def test_repeated_columns_without_an_id_are_one_respondent(read):
    assert texts(read(("番号", "評価", "ご意見", "評価", "ご意見"), ("1", "2", A, "4", C))) == [
        f"{A}\n{C}"
    ]


def test_a_title_that_is_named_like_a_text_beside_an_id(anywhere):
    (found,) = anywhere(("id", "内容", "コメント"), ("1", A, B), title="内容")
    assert (found.title, found.text) == (A, B)


@pytest.mark.parametrize("suffix", ["xlsx", "xls"])
def test_a_hidden_sheet_with_the_text_column_is_named(tmp_path, suffix):
    book = openpyxl.Workbook() if suffix == "xlsx" else xlwt.Workbook()
    for name, cells in {
        "今年": ("本文", A),
        "去年": ("本文", B),
        "選択肢": ("年代", "20代"),
    }.items():
        if suffix == "xlsx":
            sheet = book.create_sheet(name)
            sheet["A1"], sheet["A2"] = cells
            sheet.sheet_state = "visible" if name == "今年" else "hidden"
        else:
            sheet = book.add_sheet(name)
            for number, cell in enumerate(cells):
                sheet.write(number, 0, cell)
            sheet.visibility = int(name != "今年")
    book.save(path := tmp_path / f"a.{suffix}")
    with pytest.warns(jtfidf.InputWarning, match="sheet 去年: it is hidden") as warned:
        assert texts(jtfidf.read(path)) == [A]
    assert len(warned) == 1
