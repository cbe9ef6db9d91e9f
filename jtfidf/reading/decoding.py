"""A file's bytes, unpacked and decoded, whole or as a stream of lines."""

import gzip
import io
import lzma
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from jtfidf.core.errors import InputError
from jtfidf.reading import charsets, limits

UNPACKERS = {".gz": gzip.open, ".xz": lzma.open}
_SAMPLE_BYTES = 1 << 20


class _Metered(io.RawIOBase):
    """Refuses a stream that unpacks to more than its allowance."""

    def __init__(self, stream: IO[bytes], allowance: float) -> None:
        self._stream, self._left = stream, allowance

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(len(buffer))
        self._left -= len(data)
        if self._left < 0:
            raise limits.too_large()
        buffer[: len(data)] = data
        return len(data)


class Source:
    """One input, which a reader takes as bytes, as text or as lines."""

    def __init__(self, stream: IO[bytes], encoding: str | None, path: Path | None = None) -> None:
        allowance = float("inf")
        if path and path.suffix.lower() in UNPACKERS:
            stream = UNPACKERS[path.suffix.lower()](stream)  # type: ignore[operator]
            allowance = max(
                limits.MAX_UNPACKED_BYTES, limits.MAX_PACKING_RATIO * path.stat().st_size
            )
        self._bytes = io.BufferedReader(_Metered(stream, allowance), _SAMPLE_BYTES)
        self.named_encoding = encoding
        self._encoding = encoding and charsets.codec(encoding)

    def first_bytes(self) -> bytes:
        """They stay unread."""
        return self._bytes.peek()[:1000]

    def opening(self) -> str:
        """The first characters, which stay unread."""
        return self.first_bytes().decode(self._chosen_encoding(), "ignore").lstrip("\ufeff")

    def data(self) -> bytes:
        data = self._bytes.read(limits.MAX_UNPACKED_BYTES + 1)
        if len(data) > limits.MAX_UNPACKED_BYTES:
            raise limits.too_large()
        return data

    def archive(self) -> zipfile.ZipFile:
        """An Office file, once its unpacked size is known to be within the limit."""
        archive = zipfile.ZipFile(io.BytesIO(self.data()))
        if sum(member.file_size for member in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
            raise limits.too_large()
        return archive

    def text(self, limit: int = limits.MAX_CHARACTERS) -> str:
        text = self._decoder().read(limit + 1)
        if len(text) > limit:
            raise limits.too_long() if limit == limits.MAX_CHARACTERS else limits.too_large()
        return check_decoded(text.lstrip("\ufeff"))

    def lines(self) -> Iterator[str]:
        """Lines with their ends. The caller passes each one to `check_decoded`."""
        decoder = self._decoder()
        # An escaped character takes six in JSON.
        longest = 6 * limits.MAX_CHARACTERS
        while block := decoder.read(_SAMPLE_BYTES):
            rest = decoder.readline(longest)
            if len(rest) == longest:
                raise limits.too_long()
            # A megabyte of blank lines is one blank line, so that padding costs no time.
            yield from ["\n"] if block.isspace() and not rest.strip() else io.StringIO(block + rest)

    def _decoder(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(self._bytes, self._chosen_encoding(), charsets.ERRORS)

    def _chosen_encoding(self) -> str:
        self._encoding = self._encoding or charsets.detect(self._bytes.peek())
        return self._encoding


def check_decoded(text: str) -> str:
    """Refuse text in which some bytes did not fit the encoding, and say on which line."""
    try:
        # ISO-2022-JP's shift to kanji is no text, though it fits ASCII.
        text.replace("\x1b$B", "\udcff").encode("utf-16-le")
    except UnicodeEncodeError as error:
        line = error.object.count("\n", 0, error.start) + 1
        raise InputError(
            f"{f'line {line}: ' if line > 1 else ''}some bytes do not fit the file's encoding."
            " Repair them, or name the encoding with --encoding or encoding=."
        ) from None
    return text


def text_of_file(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            return Source(stream, None).text()
    except (InputError, OSError) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', error)}") from None
