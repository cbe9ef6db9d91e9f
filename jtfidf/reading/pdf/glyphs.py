"""What each page prints and where. Only this module and streams use pdfminer."""

import logging
import math
import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any, cast

from pdfminer.cmapdb import CMap, CMapDB
from pdfminer.pdfdevice import PDFDevice
from pdfminer.pdfdocument import PDFDocument, PDFEncryptionError
from pdfminer.pdffont import PDFCIDFont, PDFFont, PDFType3Font, PDFUnicodeNotDefined
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager, PDFTextState
from pdfminer.pdfpage import PDFPage
from pdfminer.utils import Matrix, apply_matrix_pt, decode_text, mult_matrix

from jtfidf.core.errors import InputError
from jtfidf.reading import limits
from jtfidf.reading.pdf.geometry import UNKNOWN, Box, Page, Run, joined_rules
from jtfidf.reading.pdf.streams import BoundedParser

_INVISIBLE = 3
_FLIP: Matrix = (1, 0, 0, -1, 0, 0)
# ︒ and ﹁ are 。 and 「 as drawn in vertical writing.
_VERTICAL_FORMS = {
    code: chr(int(unicodedata.decomposition(chr(code)).split()[1], 16))
    for code in (*range(0xFE10, 0xFE1A), *range(0xFE30, 0xFE45), 0xFE47, 0xFE48)
}

# Without a handler, Python prints pdfminer's remarks on harmless flaws to standard error.
logging.getLogger("pdfminer").addHandler(logging.NullHandler())


def printed_pages(data: bytes) -> Iterator[Page]:
    """Pages whose runs are words, in the order of printing."""
    resources = PDFResourceManager()
    device = _Recorder(resources)
    try:
        for page in PDFPage.create_pages(PDFDocument(BoundedParser(data))):
            PDFPageInterpreter(resources, device).process_page(page)
            device.page.rules = joined_rules(device.page.rules)
            device.page.shades = joined_rules(device.page.shades)
            yield device.page
    except PDFEncryptionError:
        raise InputError("the PDF is locked with a password. Save a copy without it.") from None


def _character(font: PDFFont, code: int) -> tuple[str, float]:
    """A glyph's text, and its advance at size 1."""
    try:
        text = font.to_unichr(code).translate(_VERTICAL_FORMS)
    except PDFUnicodeNotDefined:
        text = _adobe_japan1().get(code, UNKNOWN) if _is_adobe_japan1(font) else UNKNOWN
    # pdfminer's Japanese table gives the dash as a combining stroke.
    text = text.replace("\u0336", "—")
    if not text.isspace():
        text = re.sub("[\0-\x1f\ud800-\udfff\ufffe\uffff]", UNKNOWN, text)
    return text, font.char_width(code)


def _is_adobe_japan1(font: PDFFont) -> bool:
    # The encoding tells too, where encryption has spoiled the name of the character collection.
    return isinstance(font, PDFCIDFont) and (
        font.cidcoding == "Adobe-Japan1"
        or bool(re.search("JIS|RKSJ", str(font.cmap.attrs.get("CMapName"))))
    )


@cache
def _adobe_japan1() -> dict[int, str]:
    """pdfminer's table lacks the 2004 forms of 這 and 嘲, but this encoding has them."""
    characters: dict[int, str] = {}

    def collect(prefix: bytes, branches: dict[int, Any]) -> None:
        for byte, branch in sorted(branches.items()):
            if isinstance(branch, dict):
                collect(prefix + bytes([byte]), branch)
            elif branch not in characters or "\u2e80" <= characters[branch] <= "\u2fdf":
                # A kanji shares its glyph with the radical that comes before it.
                characters[branch] = (prefix + bytes([byte])).decode("utf-16-be", "replace")

    collect(b"", cast(CMap, CMapDB.get_cmap("UniJIS2004-UTF16-H")).code2cid)
    return characters


class _Recorder(PDFDevice):
    """Takes the place of pdfminer's layout analysis, which builds an object for every glyph."""

    ctm: Matrix

    def __init__(self, resources: PDFResourceManager) -> None:
        super().__init__(resources)
        self._character = cache(_character)
        self._outer_matrices: list[Matrix] = []
        self._count = 0

    def begin_page(self, page: PDFPage, ctm: Matrix) -> None:
        self.ctm = ctm
        self.page = Page(self._box(*page.mediabox))
        self._printed: dict[tuple[str, int, int], list[tuple[float, float]]] = {}
        self._space = 0.0
        self._space_start = 0.0, 0
        self._space_before: dict[tuple[int, int], float] = {}
        self._actual_text: str | None = None

    def begin_figure(self, name: str, bbox: Any, matrix: Matrix) -> None:
        self._outer_matrices.append(self.ctm)

    def end_figure(self, name: str) -> None:
        # pdfminer leaves a form's matrix in force after the form.
        self.ctm = self._outer_matrices.pop()

    def begin_tag(self, tag: Any, props: Any = None) -> None:
        # Browsers give the text of a variant glyph here, and not in the font.
        if isinstance(props, dict) and isinstance(text := props.get("ActualText"), bytes):
            self._actual_text = decode_text(text).translate(_VERTICAL_FORMS)

    def end_tag(self) -> None:
        self._actual_text = None

    def render_image(self, name: str, stream: Any) -> None:
        self.page.pictured += _area(self._box(0, 0, 1, 1)) / (_area(self.page.box) or 1)

    def paint_path(
        self, graphicstate: Any, stroke: bool, fill: bool, evenodd: bool, path: Any
    ) -> None:
        if curves := sum(segment[0] in "cvy" for segment in path):
            self.page.curves += curves
            return
        points = [segment for segment in path if segment[0] != "h"]
        sides = [self._box(*a[1:], *b[1:]) for a, b in pairwise(points) if b[0] == "l"]
        if len(sides) == 3 and path[-1][0] == "h":
            sides.append(self._box(*points[-1][1:], *points[0][1:]))
        spans = [sorted((box.right - box.left, box.bottom - box.top)) for box in sides]
        # A thin filled box is a rule, but a thick one is the shading behind a line.
        is_rule = stroke or any(long < 2.5 for _, long in spans)
        (self.page.rules if is_rule else self.page.shades).extend(
            box for box, (short, long) in zip(sides, spans, strict=True) if short < 1 < long / 5
        )

    def render_string(self, textstate: PDFTextState, seq: Any, ncs: Any, graphicstate: Any) -> None:
        font, font_size = textstate.font, textstate.fontsize
        assert font is not None
        a, b, c, d, e, f = mult_matrix(mult_matrix(textstate.matrix, self.ctm), _FLIP)
        is_vertical = font.is_vertical()
        scaling = 1 if is_vertical else textstate.scaling / 100
        size = abs(font_size) * math.hypot(c, d)
        if isinstance(font, PDFType3Font) and font.hscale > 0.01:
            # A bitmap font has no unit of its own, so its widest glyph stands for one.
            size *= max(font.widths.values(), default=1) * font.hscale
        x, y = textstate.linematrix
        way_x, way_y = (-c, -d) if is_vertical else (a, b)
        turn = round(math.atan2(way_y * font_size, way_x * font_size) / (math.pi / 2)) % 4
        cos, sin = ((1, 0), (0, 1), (-1, 0), (0, -1))[turn]
        # The origin of a horizontal glyph is on its baseline, below the middle.
        raised = y + textstate.rise + (0 if is_vertical else 0.38 * font_size)
        page_x, page_y = a * x + c * raised + e, b * x + d * raised + f
        origin, middle = page_x * cos + page_y * sin, page_y * cos - page_x * sin
        scale = c * cos + d * sin if is_vertical else a * cos + b * sin
        word_space = 0 if font.is_multibyte() else textstate.wordspace
        moved = 0.0
        for item in seq:
            if isinstance(item, int | float):
                moved -= item * font_size * scaling / 1000
            elif isinstance(item, bytes):
                for code in font.decode(item):
                    text, advance = self._character(font, code)
                    start = origin + moved * scale
                    moved += advance * font_size * scaling
                    if self._actual_text is not None:
                        text, self._actual_text = self._actual_text, ""
                    self._add(text, start, origin + moved * scale, middle, size, turn)
                    moved += (textstate.charspace + word_space * (code == 32)) * scaling
                    self.page.hidden += textstate.render == _INVISIBLE
        textstate.linematrix = (x, y + moved) if is_vertical else (x + moved, y)
        if self._count > limits.MAX_CHARACTERS:
            raise limits.too_long()

    def _add(
        self, text: str, start: float, end: float, middle: float, size: float, turn: int
    ) -> None:
        self._count += len(text)
        if text.isspace():
            self._space += max(end - start, 0.01)
            self._space_start = start, round(middle)
            for x in (end - 0.3, end + 0.3):
                self._space_before[int(x), round(middle)] = self._space
            return
        # The spaces of a line may be printed first, when its letters are in another font.
        left, row = self._space_start
        is_passed = row != round(middle) or left < start + 0.3
        space = self._space * is_passed or self._space_before.get((int(start), round(middle)), 0)
        self._space = 0
        if not size or self._is_overprint(text, start, middle, min(size / 7, (end - start) / 2, 4)):
            return
        last = self.page.runs[-1] if self.page.runs else None
        if (
            last
            and not space
            and last.turn == turn
            and abs(last.middle - middle) + abs(last.size - size) < 0.05 * size
            and -0.6 * size < start - last.end < 0.12 * size
        ):
            last.text += text
            last.end = end
        elif text:
            self.page.runs.append(Run(text, start, end, middle, size, turn, space))

    def _is_overprint(self, text: str, start: float, middle: float, reach: float) -> bool:
        """Bold and shadows are faked by printing a glyph again, slightly moved."""
        column, row = int(start // 32), int(middle // 32)
        for x, y in self._printed.get((text, column, row), ()):
            if abs(x - start) < reach and abs(y - middle) < reach:
                return True
        for column in {int((start - reach) // 32), int((start + reach) // 32)}:
            for row in {int((middle - reach) // 32), int((middle + reach) // 32)}:
                self._printed.setdefault((text, column, row), []).append((start, middle))
        return False

    def _box(self, x0: float, y0: float, x1: float, y1: float) -> Box:
        (x0, y0), (x1, y1) = (apply_matrix_pt(self.ctm, at) for at in ((x0, y0), (x1, y1)))
        return Box(min(x0, x1), -max(y0, y1), max(x0, x1), -min(y0, y1))


def _area(box: Box) -> float:
    return (box.right - box.left) * (box.bottom - box.top)
