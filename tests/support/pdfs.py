"""Building PDFs with each piece of text in a chosen place. y counts down from the top."""

from reportlab.pdfbase import cidfonts, pdfmetrics
from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT = 595, 842
FONT, VERTICAL_FONT = "HeiseiMin-W3", "HeiseiKakuGo-W5"


def wrap(text, width):
    return [line[i : i + width] for line in text.split("\n") for i in range(0, len(line), width)]


class Pdf(Canvas):
    """Its fonts are not embedded."""

    def __init__(self, path, **options):
        pdfmetrics.registerFont(cidfonts.UnicodeCIDFont(FONT))
        pdfmetrics.registerFont(cidfonts.UnicodeCIDFont(VERTICAL_FONT, isVertical=True))
        super().__init__(str(path), pagesize=(WIDTH, HEIGHT), **options)
        self.path = path

    def put(self, x, y, text, size=10, font=FONT, **options):
        self.setFont(font, size)
        self.drawString(x, HEIGHT - y, text, **options)

    def put_lines(self, x, y, lines, size=10, **options):
        for number, line in enumerate(lines):
            self.put(x, y + 1.6 * size * number, line, size, **options)

    def vertical(self, x, y, lines):
        for number, line in enumerate(lines):
            self.put(x - 16 * number, y, line, font=VERTICAL_FONT)

    def picture(self, share=1):
        from PIL import Image

        self.drawInlineImage(Image.new("L", (8, 8), 200), 0, 0, WIDTH, HEIGHT * share)


def write_raw_pdf(path, content, font="/Subtype /Type1 /BaseFont /Helvetica"):
    """One page with these operators and the font /F, for what reportlab does not write."""
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {WIDTH} {HEIGHT}] /Contents 4 0 R"
        f" /Resources << /Font << /F << /Type /Font {font} >> >> >> >>",
        f"<< /Length {len(content)} >>\nstream\n{content}\nendstream",
    ]
    data, table = "%PDF-1.4\n", "xref\n0 5\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(data):010} 00000 n \n"
        data += f"{number} 0 obj\n{body}\nendobj\n"
    trailer = f"trailer\n<< /Size 5 /Root 1 0 R >>\nstartxref\n{len(data)}\n%%EOF\n"
    path.write_bytes((data + table + trailer).encode())
