"""The `jtfidf` command and its subcommands."""

import gc
from collections.abc import Iterable
from dataclasses import asdict, replace
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Any

import click

import jtfidf
from jtfidf.cli import options
from jtfidf.cli.console import Program
from jtfidf.cli.job import Job, save_plot, say
from jtfidf.cli.options import COUNT, EXISTING, TARGET
from jtfidf.cli.output import Output
from jtfidf.display import plots
from jtfidf.explore.groups import PERIODS, Where
from jtfidf.index import storage
from jtfidf.index.parallel import map_batches
from jtfidf.reading.values import numbered
from jtfidf.search.hits import Hits
from jtfidf.search.scoring import SCHEMES

_PLOTTED_DOCUMENTS = 5


@click.group(
    cls=Program, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(jtfidf.__version__, prog_name="jtfidf")
def main() -> None:
    """Find what Japanese articles are about.

    A PATH is a file, a folder, a saved index, or - for standard input. Several documents in one
    call form a corpus and supply its idf.

    \b
    Examples:
      jtfidf keywords article.txt
      jtfidf keywords survey.xlsx --text 自由記述 --output keywords.csv
      jtfidf summarize articles/ --chars 200
      jtfidf compare articles/ --by category
    """
    # Records and results hold no cycles, and looking for some takes a twentieth of a large run.
    gc.set_threshold(100_000)


def _each_keywords(
    job: Job, ranking: dict[str, Any], reference: Path | None
) -> Iterable[jtfidf.Keywords]:
    if reference is None:
        return job.corpus().keywords(**ranking).values()
    analyzer = job.analyzer(reference)
    counts = jtfidf.Frequencies.load(reference, user_dictionary=analyzer.user_dictionary)
    return jtfidf.stream(
        job.records(), **ranking, reference=counts, analyzer=analyzer, jobs=job.jobs
    )


@main.command(epilog=options.FORMULAS)
@options.reading
@options.writing
@options.ranking
@options.plot_option
@click.option("--readings", is_flag=True, help="Add each keyword's reading, where it is known.")
def keywords(
    job: Job,
    output: Output,
    ranking: dict[str, Any],
    reference: Path | None,
    plot: Path | None,
    readings: bool,
) -> None:
    """The keywords of each document.

    \b
    Examples:
      jtfidf keywords articles/ --top 5
      cat articles.jsonl | jtfidf keywords - --format jsonl
      jtfidf keywords articles/ --plain --tf log --idf standard
      jtfidf keywords huge.jsonl.gz --reference news.jtfidf -o keywords.jsonl
    """
    found = _each_keywords(job, ranking, reference)
    if plot:
        found = list(found)
        save_plot(
            plot,
            lambda: plots.bars(
                {each.id: [row[:2] for row in each.rows()] for each in found[:_PLOTTED_DOCUMENTS]},
                None,
            ),
        )
        if len(found) > _PLOTTED_DOCUMENTS:
            say(f"{plot} shows the first {_PLOTTED_DOCUMENTS} documents. 'terms' draws them all.")
    columns = (*jtfidf.Keywords.columns, *["reading"] * readings)

    def described(each: jtfidf.Keywords) -> Iterable[tuple[Any, ...]]:
        return map(attrgetter(*columns), each) if readings else each.rows()

    def plain(each: jtfidf.Keywords) -> dict[str, Any]:
        listed = each.to_dict()
        for fields, keyword in zip(listed["keywords"], each if readings else (), strict=False):
            fields["reading"] = keyword.reading
        return listed

    # An empty document keeps its row.
    rows = (
        row
        for each in found
        for row in [(each.id, rank, *values) for rank, values in enumerate(described(each), 1)]
        or [(each.id, None, "", *[None] * (len(columns) - 1))]
    )
    output.write(("id", "rank", *columns), rows, map(plain, found))


@main.command()
@options.reading
@options.writing
def names(job: Job, output: Output) -> None:
    """Every mention of a person, an organization, a place or another name in each text.

    \b
    Example:
      jtfidf names article.txt
    """
    work = partial(_names_of, analyzer=job.analyzer())
    rows = (
        (record.id, name.text, name.kind, *name.span)
        for records, found in map_batches(work, numbered(job.records()), job.jobs)
        for record, own in zip(records, found, strict=True)
        for name in own
    )
    output.write(("id", "name", "kind", "start", "end"), rows)


def _names_of(records: list[jtfidf.Record], analyzer: jtfidf.Analyzer) -> list[list[jtfidf.Name]]:
    return [analyzer.names(record.text) for record in records]


@main.command(epilog=options.FORMULAS)
@click.option("--term", required=True, help="The term to explain.")
@click.option("--document", metavar="ID", help="Default: every document that has the term.")
@options.reading
@options.writing
@options.ranking
def explain(
    job: Job,
    output: Output,
    ranking: dict[str, Any],
    reference: Path | None,
    term: str,
    document: str | None,
) -> None:
    """The arithmetic behind a keyword, or why a term is none.

    \b
    Example:
      jtfidf explain article.txt --term 半導体
    """
    found = [
        each for each in _each_keywords(job, ranking, reference) if document in (None, str(each.id))
    ]
    if not found and document is not None:
        raise ValueError(f"No document has the id {document!r}.")
    explained = [
        (each.id, each.explain(term)) for each in found if len(found) == 1 or each.could_list(term)
    ]
    if not explained:
        raise ValueError(f"{term} is a term of no document. Name one with --document to see why.")
    rows = (
        (identifier, *row)
        for identifier, why in explained
        for row in [(why.term, None, why.reason), *why.rows()]
    )
    output.write(
        ("id", *jtfidf.Explanation.columns),
        rows,
        ({"id": identifier} | why.to_dict() for identifier, why in explained),
    )


@main.command()
@click.option(
    "--sentences", type=COUNT, help="How many at most. Default: 3, unless --chars is given."
)
@click.option("--chars", type=COUNT, help="A length that is never exceeded.")
@click.option("--query", help="What to focus on.")
@click.option(
    "--together", is_flag=True, help="One summary of all the documents. --where implies it."
)
@options.where_option
@options.reading
@options.writing
def summarize(job: Job, output: Output, together: bool, where: Where, **budget: Any) -> None:
    """A summary of each document, in its own sentences.

    \b
    Examples:
      jtfidf summarize article.txt --chars 200
      jtfidf summarize articles/ --where category=経済 --query 金利
    """
    corpus = job.corpus()
    rows: Iterable[tuple[Any, str]]
    if together or where:
        rows = [("all", str(corpus.summarize(**budget, where=where)))]
    else:
        rows = ((document.id, str(document.summarize(**budget))) for document in corpus)
    output.write(("id", "summary"), rows)


@main.command()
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


@main.command()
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


@main.command()
@click.option("--containing", metavar="TERM", help="The terms that go with this one.")
@click.option(
    "--plot-kind",
    type=click.Choice(["bars", "cloud", "network"]),
    default="bars",
    show_default=True,
)
@options.top_option
@options.kinds_option
@options.where_option
@options.plot_option
@options.reading
@options.writing
def terms(
    job: Job,
    output: Output,
    top: int,
    where: Where,
    containing: str | None,
    kinds: list[str] | None,
    plot: Path | None,
    plot_kind: str,
) -> None:
    """The keywords of all the documents together.

    \b
    Example:
      jtfidf terms articles/ --top 60 --plot cloud.png --plot-kind cloud
    """
    corpus = job.corpus()
    found = corpus.top_terms(top, where=where, containing=containing, kinds=kinds)
    save_plot(
        plot,
        lambda: (
            corpus.network(top, where=where).plot()
            if plot_kind == "network"
            else found.plot(plot_kind)
        ),
    )
    output.write(found.columns, found.rows())


@main.command()
@click.option(
    "--by", required=True, metavar="FIELD", help=f"A field, or one of: {', '.join(PERIODS)}."
)
@options.top_option
@options.where_option
@options.plot_option
@options.reading
@options.writing
def compare(job: Job, output: Output, by: str, top: int, where: Where, plot: Path | None) -> None:
    """The terms that mark each group against the rest.

    \b
    Examples:
      jtfidf compare articles/ --by category
      jtfidf compare survey.csv --by month --where month=2019-04 --where month=2020-04
    """
    found = job.corpus().compare(by, top, where=where)
    save_plot(plot, found.plot)
    output.write(found.columns, found.rows())


@main.command()
@click.option("--channel", metavar="FIELD", help="The field that names each document's source.")
@click.option("--period", metavar="FIELD", help=f"A field, or one of: {', '.join(PERIODS)}.")
@options.top_option
@options.where_option
@options.plot_option
@options.reading
@options.writing
def topics(
    job: Job,
    output: Output,
    channel: str | None,
    period: str | None,
    top: int,
    where: Where,
    plot: Path | None,
) -> None:
    """What many sources are talking about, by TF-PDF.

    \b
    Example:
      jtfidf topics articles/ --channel source --period month
    """
    found = job.corpus().topics(channel, period, top, where=where)
    save_plot(plot, found.plot)
    output.write(found.columns, found.rows())
