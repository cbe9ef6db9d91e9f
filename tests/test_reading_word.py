"""Word documents."""

from support.reading import read_one


def test_word_tables(tmp_path):
    import docx

    document = docx.Document()
    document.add_paragraph("前")
    document.add_table(1, 1).cell(0, 0).text = "表の中"
    document.add_paragraph("後")
    document.save(tmp_path / "a.docx")
    assert read_one(tmp_path / "a.docx").text == "前\n表の中\n後"
