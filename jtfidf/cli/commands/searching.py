"""Finding documents, and saving them analysed: `search`, `similar`, `duplicates`, `index`."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import click

import jtfidf
from jtfidf.cli import options
from jtfidf.cli.console import say
from jtfidf.cli.job import Job
from jtfidf.cli.options import EXISTING, TARGET
from jtfidf.cli.output import Output
from jtfidf.cli.results import write_result
from jtfidf.cli.rows import records_of, with_all_columns, write_beside
from jtfidf.cli.targets import check_no_workbook
from jtfidf.display.text import shortened
from jtfidf.explore.conditions import Where
from jtfidf.index import storage
from jtfidf.reading.values import numbered
from jtfidf.search.copies import LOWEST_THRESHOLD
from jtfidf.search.hits import Hits
from jtfidf.search.scoring import SCHEMES

_OPENING = 40


@click.command()
@click.option("--query", help="One query.")
@click.option(
    "--queries", type=EXISTING, help='JSON Lines of {"id", "query"}, or a table with those columns.'
)
@click.option("--scheme", type=click.Choice(list(SCHEMES)), default="bm25", show_default=True)
@options.top_option
@options.where_option
@options.reading
@options.writing
def search(
    job: Job,
    output: Output,
    query: str | None,
    queries: Path | None,
    scheme: str,
    top: int,
    where: Where,
) -> None:
    """The best documents for a query. JSON Lines has no snippets with --queries.

    \b
    Examples:
      jtfidf search articles/ --query 半導体の輸出
      jtfidf search news.jtfidf --queries queries.jsonl --format jsonl
    """
    if (query is None) == (queries is None):
        raise click.UsageError("Give either --query or --queries.")
    asked = (
        list(numbered(jtfidf.read(queries, text="query")))
        if queries
        else [jtfidf.Record(query, "", query or "")]
    )
    results = job.corpus().search_many(
        [record.text for record in asked], top, scheme=scheme, where=where or None
    )
    answers = [(record.id, hits) for record, hits in zip(asked, results, strict=True)]

    def plain(hits: Hits) -> list[dict[str, Any]]:
        if queries is None:
            return list(map(asdict, hits))
        return [
            {"id": identifier, "score": score}
            for identifier, score in zip(hits.ids, hits.scores, strict=True)
        ]

    rows = (
        (identifier, *row)
        for identifier, hits in answers
        for row in list(hits.rows()) or [(None, None, "", "")]
    )
    output.write(
        ("query", *Hits.columns),
        rows,
        ({"id": identifier, "hits": plain(hits)} for identifier, hits in answers),
    )


@click.command()
@click.option("--document", metavar="ID", help="One of the documents.")
@click.option("--like", metavar="TEXT", help="Any text.")
@click.option("--like-file", type=EXISTING, help="A file that holds one document, such as a draft.")
@options.top_option
@options.where_option
@options.reading
@options.writing
def similar(
    job: Job,
    output: Output,
    document: str | None,
    like: str | None,
    like_file: Path | None,
    top: int,
    where: Where,
) -> None:
    """The documents nearest to one of them, or to any text.

    \b
    Examples:
      jtfidf similar survey.csv --document A012
      jtfidf similar survey.csv --like 車を停める場所がない
      jtfidf similar news.jtfidf --like-file draft.docx
    """
    if [document, like, like_file].count(None) != 2:
        raise click.UsageError("Give one of --document, --like and --like-file.")
    if like_file:
        drafts = list(jtfidf.read(like_file, report=say))
        if len(drafts) != 1:
            raise ValueError(f"{like_file}: it holds {len(drafts):,} documents, and not one.")
        like = f"{drafts[0].title}\n{drafts[0].text}"
    corpus = job.corpus()
    identifier = next((each.id for each in corpus if str(each.id) == document), None)
    if document is not None and identifier is None:
        raise ValueError(f"No document has the id {document!r}.")
    write_result(output, corpus.similar(identifier, top, text=like, where=where))


@click.command()
@click.option(
    "--threshold",
    type=click.FloatRange(LOWEST_THRESHOLD, 1),
    default=0.9,
    show_default=True,
    help="The least score. 1 is the same wording.",
)
@options.beside_option
@options.where_option
@options.reading
@options.writing
def duplicates(job: Job, output: Output, threshold: float, beside: bool, where: Where) -> None:
    """The documents that repeat an earlier one, exactly or nearly.

    \b
    Examples:
      jtfidf duplicates survey.csv --threshold 0.8
      jtfidf duplicates survey.xlsx --beside --output checked.xlsx
    """
    corpus = (with_all_columns(job) if beside else job).corpus()
    found = corpus.duplicates(threshold, where=where)
    if beside:
        records = records_of(corpus)
        originals = {copy.id: (copy.other, copy.score) for copy in found}
        cells = (originals.get(record.id, (None, None)) for record in records)
        write_beside(output, records, ("duplicate_of", "score"), cells)
    else:
        # An id may be a mere position, which tells a reader nothing.
        rows = ((*row, _opening(corpus[row[0]])) for row in found.rows())
        output.write((*found.columns, "opening"), rows)
    say(f"Copies of an earlier document: {len(found):,}.")


def _opening(document: jtfidf.Document) -> str:
    return shortened(document.title or document.text, _OPENING)


@click.command()
@click.option(
    "--output", "-o", type=TARGET, required=True, help="The file to write, such as news.jtfidf."
)
@click.option("--add", is_flag=True, help="Add to the index that --output already holds.")
@click.option(
    "--frequencies-only",
    is_flag=True,
    help="Leave out the texts: enough for --reference, and counted as a stream.",
)
@options.reading
def index(job: Job, output: Path, add: bool, frequencies_only: bool) -> None:
    """Analyse once and save. The file holds the texts, unless --frequencies-only.

    \b
    Examples:
      jtfidf index articles/ --output news.jtfidf
      jtfidf index today/ --add --output news.jtfidf
    """
    check_no_workbook(output, ".jtfidf")
    if not frequencies_only:
        corpus = (replace(job, paths=(str(output), *job.paths)) if add else job).corpus()
        corpus.save(output)
        say(f"{output}: saved {len(corpus):,} documents, with their texts.")
        return
    if add and storage.has_documents(output):
        raise ValueError(f"{output} holds texts, which --frequencies-only would drop.")
    analyzer = job.analyzer(output if add else None)
    total = jtfidf.Frequencies.count(job.records(), analyzer=analyzer, jobs=job.jobs)
    if add:
        total += job.frequencies(output)
    total.save(output)
    say(f"{output}: saved the frequencies of {total.documents:,} documents.")
