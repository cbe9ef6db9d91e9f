"""The saved file: a zip of JSON and NumPy arrays, with no pickle. `docs/tags.md` describes it."""

import json
import os
import zipfile
from typing import Any

from jtfidf.analysis.analyzer import Analyzer
from jtfidf.core.atomic import replacing
from jtfidf.core.errors import InputError
from jtfidf.core.zipped import opened_zip, read_array, write_arrays
from jtfidf.ranking.trees import Trees
from jtfidf.tagging.archive import Archive, Space
from jtfidf.tagging.confidence import Model
from jtfidf.tagging.fitting import Lacking, Learnt
from jtfidf.tagging.tagger import TagCells, Tagger
from jtfidf.tagging.taglist import TagList

FORMAT = "jtfidf tags"
VERSION = 1

_HEADER = "tags.json"
_ARRAYS = ("written", "written_and_tagged", "common_tags", "ridge_words", "dual")
_OF_MATRIX = ("data", "indices", "indptr")
_OF_TREES = ("signal", "level", "entries")


def save(path: str | os.PathLike[str], tagger: Tagger, cells: TagCells) -> None:
    header = {
        "format": FORMAT,
        "version": VERSION,
        "analyzer": tagger.tags.analyzer.settings(),
        "tags": tagger.tags.spellings,
        "ids": tagger.ids,
        "closed": tagger.closed,
        "cells": cells._asdict(),
        "learnt": None,
    }
    arrays = {}
    if tagger.learnt:
        archive, members, model, validation, lacking = tagger.learnt
        header["learnt"] = {
            "least_norm": archive.space.least_norm,
            "weights": model.weights,
            "signals": model.signals,
            "validation": validation,
        }
        arrays = {"members": members}
        for folder, owner, names in (
            ("space", archive.space, ("keys", "holders")),
            ("archive", archive, _ARRAYS),
            ("vectors", archive.vectors, _OF_MATRIX),
            ("tagged", archive.tagged, _OF_MATRIX),
            ("trees", model.trees, _OF_TREES if model.trees else ()),
            ("lacking", lacking, Lacking._fields),
        ):
            arrays |= {f"{folder}/{name}": getattr(owner, name) for name in names}
    with replacing(path) as file, zipfile.ZipFile(file, "w") as saved:
        text = json.dumps(header, ensure_ascii=False)
        saved.writestr(zipfile.ZipInfo(_HEADER), text.encode("utf-8", "backslashreplace"))
        write_arrays(saved, arrays)


def load(
    path: str | os.PathLike[str], user_dictionary: str | os.PathLike[str] | None
) -> tuple[Tagger, TagCells]:
    with opened_zip(path, "a file that Tags.save wrote") as saved:
        header = json.loads(saved.read(_HEADER))
        if header["version"] > VERSION:
            raise InputError("these tags were saved by a newer jtfidf. Upgrade to use them.")
        settings = header["analyzer"]
        settings["user_dictionary"] = user_dictionary or settings["user_dictionary"]
        tags = TagList(header["tags"], Analyzer(**settings))
        learnt = header["learnt"] and _learnt(saved, header["learnt"], len(tags.names))
        return Tagger(tags, learnt, header["ids"], header["closed"]), TagCells(
            **header.get("cells", {})
        )


def _learnt(saved: zipfile.ZipFile, described: dict[str, Any], tags: int) -> Learnt:
    from scipy.sparse import csr_array

    def read(folder: str, *names: str) -> list[Any]:
        return [read_array(saved, folder + name) for name in names]

    def matrix(folder: str, columns: int) -> csr_array:
        result = csr_array(tuple(read(folder, *_OF_MATRIX)), (len(members), columns))
        # SciPy's own code trusts the indices.
        result.check_format(full_check=True)
        return result

    (members,), (keys, holders) = read("", "members"), read("space/", "keys", "holders")
    space = Space(keys, holders, len(members), described["least_norm"])
    archive = Archive(
        space, matrix("vectors/", len(keys)), matrix("tagged/", tags), *read("archive/", *_ARRAYS)
    )
    signals = tuple(described["signals"])
    trees = Trees(*read("trees/", *_OF_TREES)) if signals else None
    model = Model(described["weights"], signals, trees)
    lacking = Lacking(*read("lacking/", *Lacking._fields))
    return Learnt(archive, members, model, described["validation"], lacking)
