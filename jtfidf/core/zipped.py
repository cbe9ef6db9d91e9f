"""What all saved files share: a zip of JSON and NumPy arrays, with no pickle."""

import io
import os
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jtfidf.core.errors import InputError

_SIGNS_OF_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    LookupError,
    TypeError,
    ValueError,
    RuntimeError,
)


def write_arrays(
    archive: zipfile.ZipFile, arrays: Mapping[str, NDArray[Any]], prefix: str = ""
) -> None:
    for name, array in arrays.items():
        with archive.open(f"{prefix}{name}.npy", "w", force_zip64=True) as member:
            np.lib.format.write_array(member, array, allow_pickle=False)


def read_array(archive: zipfile.ZipFile, name: str) -> Any:
    # Reading a member whole is what makes zipfile compare its checksum.
    return np.lib.format.read_array(io.BytesIO(archive.read(f"{name}.npy")), allow_pickle=False)


@contextmanager
def opened_zip(path: str | os.PathLike[str], expected: str) -> Iterator[zipfile.ZipFile]:
    """What goes wrong inside the block is an `InputError` that names the file."""
    with open(path, "rb") as file:
        try:
            yield zipfile.ZipFile(file)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        except _SIGNS_OF_DAMAGE as error:
            raise InputError(f"{path}: damaged, or not {expected} ({error}).") from error
