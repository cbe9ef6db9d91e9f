"""The manual's examples and the notebooks run, and print what they say."""

import ast
import doctest
import inspect
import re
import runpy
from operator import attrgetter

import pytest
import refresh
from refresh import NOTEBOOKS, PAGES, ROOT, blocks

import jtfidf
import jtfidf.dask
import jtfidf.sklearn


@pytest.fixture
def in_a_copy():
    with refresh.in_a_copy():
        yield


def test_refreshing_rewrites_only_what_is_printed():
    page = (
        "Prose.\n```pycon\n>>> x = 2\n>>> x + 1\n{}```\n"
        "```pycon\n>>> print(x)\n{}```\n```console\n$ echo 猫\n{}```\n"
    )
    assert refresh.refreshed(page.format("9\n9\n", "", "犬\n")) == page.format("3\n", "2\n", "猫\n")
    with pytest.raises(ZeroDivisionError):
        refresh.refreshed("```pycon\n>>> 1 / 0\n1\n```\n")


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=attrgetter("name"))
def test_python_examples(page, in_a_copy):
    examples = doctest.DocTestParser().get_doctest(
        "".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    assert doctest.DocTestRunner().run(examples).failed == 0


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=attrgetter("name"))
def test_shell_examples(page, in_a_copy):
    for command, shown in refresh.commands("".join(blocks(page, "console"))):
        assert refresh.shell_output(command) == shown


@pytest.mark.parametrize("page", PAGES, ids=attrgetter("name"))
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_printed_formulas_are_current():
    page = (ROOT / "docs/weighting.md").read_text("utf-8")
    assert runpy.run_path(str(ROOT / "docs/draw.py"))["with_current_formulas"](page) == page


def test_the_reference_has_every_name_with_its_parameters():
    page = (ROOT / "docs/api.md").read_text("utf-8")
    assert [name for name in jtfidf.__all__ if f"`{name}" not in page] == []
    for name, listed in re.findall(r"`([\w.]+)\((.*?)\)`", page):
        if name.partition(".")[0] in (*jtfidf.__all__, "dask", "sklearn"):
            parameters = inspect.signature(attrgetter(name)(jtfidf)).parameters
            assert listed == ", ".join(each for each in parameters if each != "self"), name


def test_imports_point_one_way():
    rows = re.findall(r"(?m)^\| (`.*?) \|", (ROOT / "docs/architecture.md").read_text("utf-8"))
    layer = {name: place for place, row in enumerate(rows) for name in re.findall(r"\w+", row)}
    for path in (ROOT / "jtfidf").rglob("[!_]*.py"):
        own = layer[path.relative_to(ROOT / "jtfidf").parts[0].removesuffix(".py")]
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("jtfidf"):
                imported = [f"{node.module}.{each.name}".split(".")[1] for each in node.names]
                assert max(layer[name] for name in imported) <= own, (path, node.module)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=attrgetter("stem"))
def test_notebooks(path):
    import nbclient
    import nbformat

    def printed(notebook):
        return [
            [output.output_type for output in cell.get("outputs", [])] for cell in notebook.cells
        ]

    notebook = nbformat.read(path, as_version=4)
    stored = printed(notebook)
    nbclient.execute(notebook, cwd=path.parent)
    assert any(stored)
    assert [kinds[-1:] for kinds in printed(notebook)] == [kinds[-1:] for kinds in stored]
