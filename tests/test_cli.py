import csv
import io
import json
import os
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner
from rich.cells import cell_len

import jtfidf
from jtfidf.cli.commands import main
from jtfidf.weighting.formulas import IDF, TF

COMMAND = [sys.executable, "-m", "jtfidf"]
on_posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


def run(*arguments, given=None, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), given, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def objects(*arguments, given=None):
    printed = run(*arguments, "--format", "jsonl", given=given).stdout
    return [json.loads(line) for line in printed.splitlines()]


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def test_keywords_are_those_of_python(articles_file, corpus):
    assert objects("keywords", articles_file, "--top", 3) == [
        found.to_dict() for found in corpus.keywords(3).values()
    ]
    plain = corpus.keywords(weighting=jtfidf.Weighting("log", "max", base=2), plain=True)
    options = ["--plain", "--tf", "log", "--idf", "max", "--base", 2]
    assert objects("keywords", articles_file, *options) == [k.to_dict() for k in plain.values()]


def test_the_other_commands_are_those_of_python(articles_file, corpus):
    def column(name, *arguments):
        return [row[name] for row in objects(arguments[0], articles_file, *arguments[1:])]

    summaries = [str(document.summarize(chars=80)) for document in corpus]
    assert column("summary", "summarize", "--chars", 80) == summaries
    together = corpus.summarize(where={"category": "文化"}, query="酒")
    assert column("summary", "summarize", "--where", "category=文化", "--query", "酒") == [
        str(together)
    ]
    assert column("term", "terms", "--top", 4) == corpus.top_terms(4).terms
    assert column("score", "compare", "--by", "month") == [
        row[2] for row in corpus.compare("month").rows()
    ]
    assert column("term", "topics", "--channel", "source") == corpus.topics("source")["all"].terms
    assert column("id", "explain", "--term", "半導体") == ["economy-2", "technology-7"]


def test_search(articles_file, corpus, tmp_path):
    hits = corpus.search("円安", 2)
    (tmp_path / "q.jsonl").write_text(lines({"id": "q", "query": "円安"}))
    assert objects("search", articles_file, "--queries", tmp_path / "q.jsonl", "--top", 2) == [
        {"id": "q", "hits": [{"id": hit.id, "score": hit.score} for hit in hits]}
    ]
    assert hits[0].snippet in run("search", articles_file, "--query", "円安").stdout


def test_standard_input_is_text_or_json_lines():
    assert (
        objects("keywords", "-", given="猫が眠っている。".encode("cp932"))[0]["keywords"][0]["term"]
        == "猫"
    )
    found = objects("keywords", given=lines({"id": 7, "text": "犬"}, {"text": ""}))
    assert [(each["id"], len(each["keywords"])) for each in found] == [(7, 1), (1, 0)]


def test_vocabulary_files(tmp_path):
    files = {"terms": "鬼滅の刃", "synonyms": "携帯,スマホ", "extra-stopwords": "猫"}
    for name, content in files.items():
        (tmp_path / name).write_text(content, "utf-8")
    options = [part for name in files for part in (f"--{name}", tmp_path / name)]
    (found,) = objects("keywords", *options, given="猫とスマホと鬼滅の刃")
    assert {keyword["term"] for keyword in found["keywords"]} == {"携帯", "鬼滅の刃"}


def test_an_index_stands_for_its_documents(articles_file, corpus, tmp_path):
    index, counts, text = tmp_path / "a.jtfidf", tmp_path / "counts", "円安と半導体の話"
    run("index", articles_file, "-o", index)
    run("index", articles_file, "-o", counts, "--frequencies-only")
    assert objects("keywords", index) == objects("keywords", articles_file)
    for reference in (index, counts):
        expected = jtfidf.keywords(text, reference=corpus).to_dict()
        assert objects("keywords", "--reference", reference, given=text) == [expected]
    assert "33 documents" in run("index", "--add", "-o", index, given=text).stderr
    assert (
        "33 documents"
        in run("index", "--add", "--frequencies-only", "-o", counts, given=text).stderr
    )
    assert (
        "would drop"
        in run("index", "--add", "--frequencies-only", "-o", index, given=text, status=1).stderr
    )
    assert "no documents" in run("keywords", counts, status=1).stderr


def test_an_index_keeps_its_vocabulary_under_further_options(tmp_path):
    terms, stop, index, counts = (tmp_path / name for name in "abcd")
    terms.write_text("鬼滅の刃", "utf-8")
    stop.write_text("猫", "utf-8")
    run("index", "--terms", terms, "-o", index, given="鬼滅の刃と猫")
    run("index", "--add", "--extra-stopwords", stop, "-o", index, given="犬")
    run("index", index, "--frequencies-only", "-o", counts)
    assert jtfidf.Corpus.load(index).vocabulary == ["犬", "鬼滅の刃"]
    assert jtfidf.Frequencies.load(counts).analyzer == jtfidf.Corpus.load(index).analyzer
    assert [each["id"] for each in objects("keywords", index, index)] == [0, 1, 2, 3]


def test_the_output_is_what_its_name_says(tmp_path):
    given = lines({"text": "猫"}, {"text": "犬"})
    run("keywords", "-o", tmp_path / "a.json", given=given)
    assert json.loads((tmp_path / "a.json").read_bytes()) == objects("keywords", given=given)
    assert "Use .xlsx" in run("keywords", "-o", tmp_path / "a.xls", given=given, status=1).stderr


def test_a_table_is_aligned_and_an_empty_document_keeps_its_row():
    given = lines({"id": "記事", "text": "再生可能エネルギーとAI"}, {"id": "blank", "text": ""})
    *rows, last = run("keywords", given=given).stdout.splitlines()
    kinds_start = {cell_len(row[: max(row.rfind("kind"), row.rfind("term"))]) for row in rows}
    assert (len(rows), len(kinds_start), last) == (3, 1, "blank")


def test_a_csv_file_opens_in_excel_and_has_no_formula(tmp_path):
    given = lines(*({"id": name, "text": "=1+1。"} for name in ("=A1", "＠b", " +c", "d")))
    run("summarize", "--output", tmp_path / "out.CSV", given=given)
    data = (tmp_path / "out.CSV").read_bytes()
    assert data.startswith(b"\xef\xbb\xbfid,summary\r\n")
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))[1:]
    assert rows == [[name, "'=1+1。"] for name in ("'=A1", "'＠b", "'+c", "d")]


def test_a_number_with_a_sign_is_no_formula():
    numbers, formulas = ["-5", "-0.5", "+3", "-1,200", "-3%", "-1e-05"], ["-5+3", "-A1", "-1e", "-"]
    given = lines(*({"text": "猫", "change": cell} for cell in numbers + formulas))
    printed = run("keywords", "--beside", "--format", "csv", given=given).stdout
    cells = [row["change"] for row in csv.DictReader(io.StringIO(printed))]
    assert cells == numbers + [f"'{cell}" for cell in formulas]


def test_json_has_null_for_what_is_no_finite_number():
    given = lines({"text": "NaNの猫。", "a": float("nan"), "b": [1.5, float("-inf")]})
    (chunk,) = objects("chunks", given=given)
    assert (chunk["text"], chunk["metadata"]) == ("NaNの猫。", {"a": None, "b": [1.5, None]})


@pytest.mark.parametrize("kind", ["table", "csv", "tsv", "jsonl"])
def test_control_characters_never_reach_the_terminal(kind):
    nasty = "\x1b[2J\x9b\x07\u202e\ud800"
    record = {"id": f"a{nasty}", "text": f"猫{nasty}です。"}
    outputs = [
        run("summarize", "--format", kind, given=lines(record)).stdout,
        run("keywords", given=lines(record, record), status=1).stderr,
    ]
    assert all(output and not set(output) & set(nasty[:1] + nasty[4:]) for output in outputs)


def test_output_is_replaced_only_on_success_and_never_an_input(tmp_path):
    (good := tmp_path / "a.jsonl").write_text(lines({"text": "猫"}))
    (out := tmp_path / "out.csv").write_text("old")
    (link := tmp_path / "link.txt").symlink_to(good)
    run("keywords", "-o", out, given=lines({"text": "猫"}) + "{", status=1)
    for source, target in ((good, good), (good, link), (tmp_path, good)):
        assert "one of the inputs" in run("keywords", source, "-o", target, status=1).stderr
    assert (out.read_text(), good.read_text()) == ("old", lines({"text": "猫"}))
    assert len(list(tmp_path.iterdir())) == 3


def test_bad_input_is_one_line_and_skip_bad_goes_on():
    given = lines({"text": "猫"}) + "{\n" + lines({"text": "犬"})
    failed = run("keywords", given=given, status=1)
    assert (failed.stdout, failed.stderr.count("\n")) == ("", 1)
    assert failed.stderr.startswith("jtfidf: standard input: line 2: not valid JSON")
    skipping = run("keywords", "--skip-bad", given=given)
    assert "犬" in skipping.stdout
    assert "skipped standard input: line 2" in skipping.stderr


def test_help_and_version():
    assert jtfidf.__version__ in run("--version").stdout
    assert all("Example" in run(name, "--help").stdout for name in main.list_commands(None))
    printed = run("keywords", "--help").stdout
    assert all(formula.printed in printed for formula in [*TF.values(), *IDF.values()])
    assert "Did you mean 'log'" in run("keywords", "--tf", "lg", given="猫", status=1).stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ["keywords"],
        ["terms", "--plot-kind", "network"],
        ["compare", "--by", "category"],
        ["topics"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_plot(articles_file, tmp_path, arguments):
    run(*arguments, articles_file, "--plot", tmp_path / "a.png")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


@on_posix
def test_a_closed_pipe_ends_quietly(articles_file):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [*COMMAND, "keywords", articles_file], stdout=writing, stderr=subprocess.PIPE
    )
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


@on_posix
def test_progress_shows_on_a_terminal_and_ctrl_c_ends_quietly(articles):
    watching, terminal = os.openpty()
    feed = lines(*({"text": article.text} for article in articles)).encode() * 10
    process = subprocess.Popen(
        [*COMMAND, "keywords", "-j", "2"],
        bufsize=0,
        stdin=subprocess.PIPE,
        stderr=terminal,
        process_group=0,
        # A shell makes its background jobs ignore Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.set_blocking(watching, False)
    with open(watching, "rb", buffering=0) as screen:
        seen = b""
        while b"Analysing" not in seen:
            process.stdin.write(feed)
            seen += screen.read() or b""
        os.killpg(process.pid, signal.SIGINT)
        # In a shell, the same Ctrl-C ends the program that feeds the pipe.
        process.stdin.close()
        assert process.wait() == 130
        assert b"Traceback" not in seen + (screen.read() or b"")
    os.close(terminal)


def on_console(encoding, *arguments):
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    return subprocess.check_output([*COMMAND, *map(str, arguments)], env=environment)


@pytest.mark.parametrize("encoding", ["cp932", "cp1252"])
def test_help_on_a_console_that_lacks_some_signs(encoding):
    assert b"jtfidf summarize" in on_console(encoding, "--help")
    assert b"w^2" in on_console(encoding, "keywords", "--help").replace(b"\xb2", b"^2")


def test_a_table_is_in_the_consoles_encoding_and_data_in_utf8(tmp_path):
    (path := tmp_path / "a.txt").write_text("𠮷田さんが半導体を作る。", "utf-8")
    assert r"\U00020bb7田さんが半導体" in on_console("cp932", "summarize", path).decode("cp932")
    assert "𠮷田" in on_console("cp932", "summarize", path, "--format", "jsonl").decode()
    assert "𠮷田" in on_console("cp1252", "summarize", path).decode()
