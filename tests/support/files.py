"""Writing the same articles in every format, for the tests and the benchmarks of the readers."""

import csv
import gzip
import html
import json


def write_table(path, articles):
    rows = [("title", "text"), *articles]
    if path.suffix == ".xlsx":
        import openpyxl

        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    elif path.suffix in (".csv", ".tsv"):
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter="," if path.suffix == ".csv" else "\t").writerows(rows)
    else:
        objects = [
            json.dumps({"title": title, "text": text}, ensure_ascii=False)
            for title, text in articles
        ]
        data = (f"[{','.join(objects)}]" if path.suffix == ".json" else "\n".join(objects)).encode()
        path.write_bytes(gzip.compress(data) if path.suffix == ".gz" else data)


def write_article(path, title, text):
    paragraphs = text.split("\n")
    if path.suffix == ".pdf":
        write_pdf(path, [line[i : i + 38] for line in paragraphs for i in range(0, len(line), 38)])
    elif path.suffix == ".docx":
        import docx

        document = docx.Document()
        document.add_heading(title, 0)
        for paragraph in paragraphs:
            document.add_paragraph(paragraph)
        document.save(path)
    elif path.suffix == ".html":
        body = "".join(f"<p>{html.escape(paragraph)}</p>" for paragraph in paragraphs)
        path.write_text(
            f"<nav>ホーム</nav><article><h1>{html.escape(title)}</h1>{body}</article>", "utf-8"
        )
    elif path.suffix == ".md":
        path.write_text("\n\n".join([f"# {title}", *paragraphs]), "utf-8")
    else:
        path.write_text(text, "utf-8")


def write_pdf(path, lines):
    from reportlab.pdfbase import cidfonts, pdfmetrics
    from reportlab.pdfgen.canvas import Canvas

    pdfmetrics.registerFont(cidfonts.UnicodeCIDFont("HeiseiMin-W3"))
    canvas = Canvas(str(path))
    for start in range(0, max(len(lines), 1), 45):
        canvas.setFont("HeiseiMin-W3", 12)
        for number, line in enumerate(lines[start : start + 45]):
            canvas.drawString(50, 780 - 16 * number, line)
        canvas.showPage()
    canvas.save()
