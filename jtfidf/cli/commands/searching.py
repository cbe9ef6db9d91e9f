"""Finding documents, and saving them analysed: `search` and `index`."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import click

import jtfidf
from jtfidf.cli import options
from jtfidf.cli.job import Job, say
from jtfidf.cli.options import EXISTING, TARGET
from jtfidf.cli.output import Output
from jtfidf.index import storage
from jtfidf.reading.values import numbered
from jtfidf.search.hits import Hits
from jtfidf.search.scoring import SCHEMES


@click.command()
@click.option("--query", help="One query.")
@click.option(
    "--queries", type=EXISTING, help='JSON Lines of {"id", "query"}, or a table with those columns.'
)
@click.option("--scheme", type=click.Choice(list(SCHEMES)), default="bm25", show_default=True)
@options.top_option
@options.reading
@options.writing
def search(
    job: Job, output: Output, query: str | None, queries: Path | None, scheme: str, top: int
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
    results = job.corpus().search_many([record.text for record in asked], top, scheme=scheme)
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
        total += jtfidf.Frequencies.load(output, user_dictionary=analyzer.user_dictionary)
    total.save(output)
    say(f"{output}: saved the frequencies of {total.documents:,} documents.")
