import unicodedata

import pytest

import jtfidf
from jtfidf.analysis.words.lookalikes import RADICALS
from jtfidf.analysis.words.normalize import normalize


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("住⺠と⻄⽇本の⻑期の⼾籍は⿊字", "住民と西日本の長期の戸籍は黒字"),
        ("デ－タベ－ス、サ―ビス、ユ-ザ-の声", "データベース、サービス、ユーザーの声"),
        ("ラ一メンとコ一ヒ一を頼む", "ラーメンとコーヒーを頼む"),
        ("ｻ-ﾊﾞ-の暗号キ-", "サーバーの暗号キー"),
        ("ホームぺージとデータべ-ス", "ホームページとデータベース"),
        ("アプりケーションと、へルメット", "アプリケーションと、ヘルメット"),
        ("プ口グラムの工ネルギーとコミュ二ティ", "プログラムのエネルギーとコミュニティ"),
        ("東京ヘの取リ組みをすベて食ベる", "東京への取り組みをすべて食べる"),
    ],
)
def test_look_alikes_fold(written, meant):
    assert normalize(written).text == meant


@pytest.mark.parametrize(
    "text",
    [
        "アメリカ-カナダ間とパリ―ロンドン線",
        "ユーザ一覧、メンバ一人、アジア一のホテル、ビール一ケース",
        "サイトへアクセスし、ドイツへリンクを張る",
        "出力バーとチーム力アップと人工ダイヤ、二カ国、食べログ",
        "データ-その活用、ソニー―シャープ、レベル-1",
        "『SHAME -シェイム-』と、ほーりーさんと、クウェート一カ国",
        "セ・リーグのペ・ヨンジュンとベ平連",
    ],
)
def test_what_is_meant_stays(text):
    assert normalize(text).text == text


def test_folded_words_count_together_and_keep_their_spans():
    text = "ﾃﾞ-ﾀべ一ｽが遅い。データベースを直す。"
    (found,) = jtfidf.keywords(text, top=1)
    assert (found.term, found.count) == ("データベース", 2)
    assert [text[start:end] for start, end in found.spans] == ["ﾃﾞ-ﾀべ一ｽ", "データベース"]


def test_every_radical_becomes_an_ordinary_kanji():
    for radical, kanji in RADICALS.items():
        assert "RADICAL" in unicodedata.name(radical)
        assert unicodedata.name(kanji).startswith("CJK UNIFIED")
