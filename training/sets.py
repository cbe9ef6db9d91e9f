"""The data sets of a folder: where each is, and whether it is the one that `README.md` lists."""

import hashlib
import json
import lzma
import re
from pathlib import Path

README = Path(__file__).with_name("README.md")
_OPENERS = {".jsonl": open, ".jsonl.xz": lzma.open}


def checksums():
    """Each set's SHA-256, by name. The README is the one place that has them."""
    lines = re.findall(r"^([0-9a-f]{64})  (\S+)\.jsonl$", README.read_text("utf-8"), re.MULTILINE)
    return {name: checksum for checksum, name in lines}


def path_of(folder, name):
    """The file of a set, for `jtfidf.read`."""
    if name not in checksums():
        raise SystemExit(f"{name} has no checksum in {README}.")
    for ending in _OPENERS:
        if (path := folder / f"{name}{ending}").is_file():
            return path
    raise SystemExit(f"{folder} has no {name}.jsonl or {name}.jsonl.xz. See {README}.")


def verify(folder):
    """Checks the sets that are there. One that is missing stops only a step that needs it."""
    for name, expected in checksums().items():
        for ending, opener in _OPENERS.items():
            if (path := folder / f"{name}{ending}").is_file():
                with opener(path, "rb") as file:
                    found = hashlib.file_digest(file, "sha256").hexdigest()
                if found != expected:
                    raise SystemExit(f"{path} has the checksum {found}, not {expected}.")


def records_of(folder, name):
    """The objects of a set, as they are."""
    path = path_of(folder, name)
    with _OPENERS[path.name.removeprefix(name)](path, "rb") as file:
        return list(map(json.loads, file))
