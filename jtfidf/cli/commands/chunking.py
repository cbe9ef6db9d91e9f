"""Documents in parts, for retrieval: `chunks`."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from jtfidf.cli import options
from jtfidf.cli.job import Job
from jtfidf.cli.output import Output
from jtfidf.core.progress import with_progress
from jtfidf.index.parallel import map_batches
from jtfidf.reading.values import numbered
from jtfidf.summary.chunking import Chunker, Chunks
from jtfidf.texts import resolve_reference


@click.command()
@options.budget
@click.option("--top", type=options.COUNT, default=5, show_default=True, help="Keywords a chunk.")
@options.reference_option
@options.reading
@options.writing
def chunks(job: Job, output: Output, reference: Path | None, **limits: Any) -> None:
    """Each document cut at its structure, as JSON Lines. By default, 800 characters at most.

    \b
    Examples:
      jtfidf chunks manuals/ --chars 500 --output chunks.jsonl
      jtfidf chunks report.pdf --tokens 512 --count-tokens my_tokens:count
    """
    counts = job.frequencies(reference) if reference else None
    tally, analyzer = resolve_reference(counts, job.analyzer(reference))
    chunker = Chunker.of(**limits, tally=tally, analyzer=analyzer)
    batches = with_progress(map_batches(chunker, numbered(job.records()), job.jobs), "Cutting")
    objects: Iterator[dict[str, Any]] = (
        {"id": record.id, "chunk": number} | chunk.to_dict() | {"metadata": record.metadata}
        for records, found in batches
        for record, own in zip(records, found, strict=True)
        for number, chunk in enumerate(own)
    )
    if output.format == "table" and not output.chosen_format:
        output = replace(output, chosen_format="jsonl")
    header = ("id", "chunk", "start", "end", *(name for name in Chunks.columns if name != "span"))
    flat = (each | dict(zip(("start", "end"), each["span"], strict=True)) for each in objects)
    output.write(header, ([each[name] for name in header] for each in flat), objects)
