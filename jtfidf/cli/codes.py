"""Codes as they are typed in an option or a file: 物価=値上げ,高騰."""

import functools
from pathlib import Path
from typing import Any

import click

from jtfidf.analysis.words.user_lists import entries
from jtfidf.cli.options import EXISTING, Command
from jtfidf.core.regex import regex
from jtfidf.reading.decoding import text_of_file

_BETWEEN_TERMS = regex(r"[,\t;、，]")
# 物価: 値上げ, but not the colon of 10:30
_AFTER_NAME = regex(r"[=＝]|(?<!\d)[:：]|[:：](?!\d)")
_OTHER_FORMATS = (".json", ".jsonl", ".yaml", ".yml", ".toml", ".xlsx", ".xls", ".ods", ".docx")


def parsed_codes(lines: list[str]) -> dict[str, list[str]]:
    """物価=値上げ,高騰 counts two terms. 値上げ,高騰 counts the same two, and is named 値上げ."""
    codes: dict[str, list[str]] = {}
    for line in lines:
        *named, listed = _AFTER_NAME.split(line, maxsplit=1)
        # Excel puts quotes around a cell that has a comma, and pads a short row with commas.
        terms = list(filter(None, map(_bare, _BETWEEN_TERMS.split(listed))))
        if named and not (terms and _bare(named[0])):
            raise ValueError(f"Write a code as NAME=TERM,…, as in 物価=値上げ,高騰, not {line!r}.")
        if terms:
            codes.setdefault(_bare(named[0]) if named else terms[0], []).extend(terms)
    return codes


def _bare(word: str) -> str:
    return word.strip().strip('"').strip()


def coding(command: Command) -> Command:
    """Gives the command `codes`, which is empty only if none was asked for."""

    @functools.wraps(command)
    def wrapper(code: tuple[str, ...], codes: Path | None, **options: Any) -> None:
        if codes and codes.suffix.lower() in _OTHER_FORMATS:
            raise ValueError(f"{codes}: codes are plain text, in lines such as 物価=値上げ,高騰.")
        found = parsed_codes([*(entries(text_of_file(codes)) if codes else []), *code])
        if (code or codes) and not found:
            raise ValueError("The list of codes is empty.")
        command(codes=found, **options)

    typed = click.option(
        "--code",
        "--term",
        metavar="[NAME=]TERM,...",
        multiple=True,
        help="Count the documents that have any of these terms; repeat for several.",
    )
    saved = click.option("--codes", type=EXISTING, help="A text file of those, one a line.")
    return typed(saved(wrapper))
