"""Users' lists of stop words, terms and synonyms, given as values or as files."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TypeAlias

from jtfidf.analysis.words.normalize import normalize
from jtfidf.core.errors import InputError
from jtfidf.core.regex import regex
from jtfidf.reading.decoding import text_of_file

WordList: TypeAlias = Iterable[str] | os.PathLike[str]
Synonyms: TypeAlias = Mapping[str, str | list[str]] | Iterable[Iterable[str]] | os.PathLike[str]

# C# and #MeToo are words; a comment's # stands apart.
_COMMENT = regex(r"(?:^|\s)#+(?:\s.*|$)")


def entries(text: str) -> list[str]:
    lines = (_COMMENT.sub("", line).strip() for line in text.splitlines())
    return [line for line in lines if line]


def groups_in(path: os.PathLike[str]) -> list[list[str]]:
    """A file with a group of spellings on each line."""
    return [re.split(r"[,\t;、，]", line) for line in entries(text_of_file(Path(path)))]


def _checked(option: str, words: Iterable[object]) -> list[str]:
    if isinstance(words, str | bytes) or not isinstance(words, Iterable):
        raise TypeError(
            f"{option} takes a list of words or the pathlib.Path of a file, not {words!r}."
        )
    checked = []
    for word in words:
        if not isinstance(word, str):
            raise TypeError(f"{option} must hold strings, but it holds {word!r}.")
        # On one line, and with something visible in it.
        if (
            spelling := " ".join(word.split())
            if word.isprintable()
            else " ".join(normalize(word).text.split())
        ):
            checked.append(spelling)
    return checked


def read_words(option: str, source: WordList) -> tuple[str, ...]:
    """A file has one entry a line."""
    words = _checked(
        option, entries(text_of_file(Path(source))) if isinstance(source, os.PathLike) else source
    )
    return tuple(sorted(set(words)))


def read_synonyms(source: Synonyms) -> dict[str, str]:
    """Each spelling and the name it counts under. A file has a group a line, the name first."""
    groups: Iterable[Iterable[str]]
    if isinstance(source, os.PathLike):
        groups = groups_in(source)
    elif isinstance(source, Mapping):
        # {"スマホ": "スマートフォン"}, or {"スマートフォン": ["スマホ", "スマフォ"]}
        groups = [
            (key, *value) if isinstance(value, list | tuple | set) else (value, key)
            for key, value in source.items()
        ]
    elif isinstance(source, str):
        raise TypeError(
            'synonyms takes a dict such as {"スマホ": "スマートフォン"} or a pathlib.Path.'
        )
    else:
        groups = source
    names: dict[str, str] = {}
    for group in groups:
        words = _checked("synonyms", group)
        for spelling in words[1:]:
            if spelling != words[0] and names.setdefault(spelling, words[0]) != words[0]:
                raise InputError(
                    f"synonyms: {spelling} is listed under both {names[spelling]} and {words[0]}."
                )
    return {spelling: _final_name(spelling, names) for spelling in sorted(names)}


def _final_name(spelling: str, names: dict[str, str]) -> str:
    """スマフォ → スマホ → スマートフォン"""
    chain = [spelling]
    while chain[-1] in names:
        if names[chain[-1]] in chain:
            raise InputError(
                f"synonyms: {' → '.join(chain)} leads back to itself. Choose one name."
            )
        chain.append(names[chain[-1]])
    return chain[-1]
