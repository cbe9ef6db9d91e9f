"""The user's own function that counts tokens, named as MODULE:FUNCTION."""

import functools
import importlib
import sys
from pathlib import Path
from typing import Any

import click

from jtfidf.summary.budget import Budget


@functools.cache
def _imported(name: str) -> Any:
    module, _, function = name.rpartition(":")
    # Last, so that a file in this folder never stands in for an installed library.
    sys.path.append(str(Path.cwd()))
    found = importlib.import_module(module.removesuffix(".py"))
    return functools.reduce(getattr, function.split("."), found)


def _count_with(name: str, text: str) -> Any:
    """Workers get the name, since the function itself may not pickle."""
    return _imported(name)(text)


def named_counter(context: click.Context, option: click.Parameter, name: str | None) -> Any:
    if name is None:
        return None
    if not all(name.rpartition(":")):
        raise click.BadParameter("write it as MODULE:FUNCTION, such as my_tokens:count.")
    counter = functools.partial(_count_with, name)
    try:
        Budget.of(tokens=1, count_tokens=counter).fits("文")
    except (ImportError, AttributeError, TypeError) as error:
        raise click.BadParameter(str(error)) from error
    return counter
