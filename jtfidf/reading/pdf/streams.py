"""A pdfminer parser whose streams share one allowance, since pdfminer unpacks without a bound."""

import io
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pdfminer import pdftypes
from pdfminer.ascii85 import ascii85decode, asciihexdecode
from pdfminer.lzw import LZWDecoder
from pdfminer.pdfparser import PDFParser
from pdfminer.runlength import rldecode

from jtfidf.reading import limits

_STEP = 4096
"""Deflate unpacks these bytes to 4 MB at most."""


class BoundedParser(PDFParser):
    def __init__(self, data: bytes) -> None:
        super().__init__(io.BytesIO(data))
        self.allowance = limits.MAX_UNPACKED_BYTES

    def push(self, *objs: Any) -> None:
        for place, each in objs:
            is_stream = type(each) is pdftypes.PDFStream
            super().push((place, _BoundedStream(each, self) if is_stream else each))


class _BoundedStream(pdftypes.PDFStream):
    def __init__(self, stream: pdftypes.PDFStream, parser: BoundedParser) -> None:
        super().__init__(stream.attrs, stream.rawdata or b"", stream.decipher)
        self._parser = parser

    def decode(self) -> None:
        """Measures first, and leaves the decoding proper to pdfminer."""
        data = self.rawdata or b""
        if self.decipher:
            data = self.decipher(self.objid or 0, self.genno or 0, data, self.attrs)
        for name, _ in self.get_filters():
            pieces = []
            for piece in _unpacked(name, data):
                self._parser.allowance -= len(piece)
                if self._parser.allowance < 0:
                    raise limits.too_large()
                pieces.append(piece)
            data = b"".join(pieces)
        super().decode()


def _unpacked(name: object, data: bytes) -> Iterator[bytes]:
    if name in pdftypes.LITERALS_FLATE_DECODE:
        unpacker = zlib.decompressobj()
        # pdfminer reads what it can of a damaged stream.
        with suppress(zlib.error):
            for start in range(0, len(data), _STEP):
                yield unpacker.decompress(data[start : start + _STEP])
    elif name in pdftypes.LITERALS_LZW_DECODE:
        yield from LZWDecoder(io.BytesIO(data)).run()
    elif name in pdftypes.LITERALS_ASCII85_DECODE:
        yield ascii85decode(data)
    elif name in pdftypes.LITERALS_ASCIIHEX_DECODE:
        yield asciihexdecode(data)
    elif name in pdftypes.LITERALS_RUNLENGTH_DECODE:
        yield rldecode(data)
