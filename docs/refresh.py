"""Rerun the examples of the READMEs and the manual, and rewrite what they print in place.

python docs/refresh.py [PAGE...] [--notebooks]
"""

import argparse
import contextlib
import doctest
import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

ROOT = Path(__file__).resolve().parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
NOTEBOOKS = sorted(ROOT.glob("notebooks/*.ipynb"))


def block_pattern(language):
    return re.compile(rf"(?<=^```{language}\n).*?(?=^```)", re.DOTALL | re.MULTILINE)


def blocks(page, language):
    return block_pattern(language).findall(page.read_text("utf-8"))


def commands(block):
    """Each command of a console block, and what it is shown to print."""
    return [example.partition("\n")[::2] for example in re.split(r"(?m)^\$ ", block)[1:]]


def shell_output(command):
    return subprocess.check_output(command, shell=True, stderr=subprocess.STDOUT).decode()


@contextlib.contextmanager
def in_a_copy():
    """The examples write files."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "corpora", Path(folder, "corpora"))
        with contextlib.chdir(folder), patch.dict(os.environ, MPLBACKEND="agg", PATH=path):
            yield


def python_output(example, names):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        try:
            exec(compile(example.source, "<example>", "single"), names)
        except Exception as error:
            # An error that the page does not show is a fault, and no new output.
            if example.exc_msg is None:
                raise
            kind = f"{type(error).__module__}.{type(error).__name__}".removeprefix("builtins.")
            return f"Traceback (most recent call last):\n{kind}: {error}\n"
    return re.sub(r"(?m)^\n", "<BLANKLINE>\n", printed.getvalue())


def refreshed_python(block, names):
    lines = block.splitlines(keepends=True)
    outputs = [
        (example, python_output(example, names))
        for example in doctest.DocTestParser().get_examples(block)
    ]
    for example, output in reversed(outputs):
        if not example.options:  # One with +ELLIPSIS or the like is shortened by hand.
            start = example.lineno + example.source.count("\n")
            lines[start : start + example.want.count("\n")] = [output]
    return "".join(lines)


def refreshed_shell(block):
    return "".join(f"$ {command}\n{shell_output(command)}" for command, _ in commands(block))


def refreshed(text):
    names = {}
    with in_a_copy():
        text = block_pattern("pycon").sub(lambda block: refreshed_python(block[0], names), text)
    with in_a_copy():
        return block_pattern("console").sub(lambda block: refreshed_shell(block[0]), text)


def refresh_notebook(path):
    import nbclient
    import nbformat

    notebook = nbformat.read(path, as_version=4)
    nbformat.write(nbclient.execute(notebook, cwd=path.parent, record_timing=False), path)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", type=Path, help="all of them, unless named")
    parser.add_argument("--notebooks", action="store_true", help="run the notebooks again too")
    arguments = parser.parse_args()
    for page in arguments.pages or PAGES:
        if (new := refreshed(old := page.read_text("utf-8"))) != old:
            page.write_text(new, "utf-8")
            print(f"Rewrote {page.name}", flush=True)
    for path in NOTEBOOKS if arguments.notebooks else ():
        refresh_notebook(path)
        print(f"Ran {path.name}", flush=True)


if __name__ == "__main__":
    main()
