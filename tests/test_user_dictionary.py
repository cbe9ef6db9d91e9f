import shlex
import subprocess
import sys

import pytest
import unidic_lite

from jtfidf import Analyzer

ENTRIES = [
    "ぴえん丸,1288,1288,100,名詞,固有名詞,一般,*",
    "ゆるふわ系,0,0,100,名詞,普通名詞,一般,*",
    "もふりん,1285,1285,100,名詞,一般,*,*",
    "ゆけ！ねこ＆いぬ,4786,4786,100,名詞,固有名詞,一般,*",
    "メルカリ,4786,4786,3000,名詞,固有名詞,一般,*",
]


@pytest.fixture(scope="module")
def analyzer(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dictionary")
    source, compiled = folder / "words.csv", folder / "words.dic"
    source.write_text("".join(entry + ",*" * 22 + "\n" for entry in ENTRIES), "utf-8")
    options = ["x", "-f", "utf8", "-t", "utf8", "-d", unidic_lite.DICDIR, "-u", compiled, source]
    # A bad row would end the process that builds.
    code = f"import fugashi; fugashi.build_dictionary({shlex.join(map(str, options))!r})"
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)
    return Analyzer(user_dictionary=compiled)


@pytest.mark.parametrize("word", ["ぴえん丸", "ゆるふわ系", "もふりん", "メルカリ"])
def test_the_features_give_the_part_of_speech_whatever_the_ids(analyzer, word):
    assert analyzer(f"{word}を見た。") == [word]
    assert analyzer.tokens(f"{word}を見た。")[0].pos == "名詞"


@pytest.mark.parametrize("written", ["ゆけ！ねこ＆いぬ", "ゆけ!ねこ&いぬ"])
def test_an_entry_with_full_width_signs_matches_either_width(analyzer, written):
    assert analyzer(f"{written}を見た。") == ["ゆけ!ねこ&いぬ"]
