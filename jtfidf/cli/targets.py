"""Paths that a command must not write to."""

import os
from pathlib import Path
from typing import Any

from jtfidf.core.errors import InputError
from jtfidf.reading.files import STANDARD_INPUT, files_under


def check_not_input(target: Path, inputs: list[str | Path]) -> None:
    if not target.parent.is_dir():
        raise InputError(f"{target}: the folder {target.parent} does not exist.")
    if not target.is_file():
        return
    for given in inputs:
        files: Any = (
            files_under(Path(given))
            if os.path.isdir(given)
            else [0 if given == STANDARD_INPUT else given]
        )
        if any(
            os.path.exists(file) and os.path.samestat(os.stat(file), target.stat())
            for file in files
        ):
            raise InputError(f"{target}: this is one of the inputs. Write somewhere else.")


def check_no_workbook(path: Path, suffix: str) -> None:
    """For a command that writes no rows: Excel could not open its file."""
    if path.suffix.lower() == ".xlsx":
        raise ValueError(f"{path}: this command writes no workbook. End the name in {suffix}.")
