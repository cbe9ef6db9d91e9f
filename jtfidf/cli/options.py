"""The options that commands share."""

import functools
import re
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeAlias

import click

from jtfidf.analysis.names.kinds import KINDS
from jtfidf.analysis.phrases.singles import POS_BY_NAME
from jtfidf.cli.counters import named_counter
from jtfidf.cli.failures import failures_in_one_line
from jtfidf.cli.job import Job
from jtfidf.cli.output import FORMATS, Output
from jtfidf.cli.targets import check_not_input
from jtfidf.reading.formats import READERS
from jtfidf.weighting.formulas import IDF, NORM, TF
from jtfidf.weighting.scheme import Weighting

Command: TypeAlias = Callable[..., None]

COUNT = click.IntRange(min=1)
EXISTING = click.Path(exists=True, dir_okay=False, path_type=Path)
TARGET = click.Path(dir_okay=False, path_type=Path)


_READING = {
    "text": click.option(
        "--text",
        metavar="COLUMN",
        multiple=True,
        help="The column or field that holds the text; repeat for several.",
    ),
    "header": click.option(
        "--no-header",
        "header",
        flag_value=False,
        default=True,
        help="The first row is data, and columns go by number.",
    ),
    "title": click.option("--title", metavar="COLUMN", help="The one that holds the title."),
    "id": click.option("--id", metavar="COLUMN", help="The one that holds the id."),
    "encoding": click.option(
        "--encoding", metavar="NAME", help="Such as cp932. Detected by default."
    ),
    "input_format": click.option(
        "--input-format",
        type=click.Choice(list(READERS)),
        metavar="TYPE",
        help=f"Where a name does not tell: {', '.join(READERS)}.",
    ),
    "skip_bad": click.option(
        "--skip-bad", is_flag=True, help="Go on past bad files and lines, and list them."
    ),
}
_ANALYSIS = {
    "stopwords": click.option(
        "--stopwords", type=EXISTING, help="Stop words, one a line, in place of the shipped ones."
    ),
    "extra_stopwords": click.option(
        "--extra-stopwords", type=EXISTING, help="Stop words to add to them."
    ),
    "terms": click.option("--terms", type=EXISTING, help="Terms to keep whole, one a line."),
    "synonyms": click.option(
        "--synonyms", type=EXISTING, help="A line of 'name,spelling,…' for each group."
    ),
    "user_dictionary": click.option(
        "--user-dictionary", type=EXISTING, help="A compiled MeCab user dictionary."
    ),
    "unit": click.option(
        "--unit",
        type=click.Choice(["phrase", "word"]),
        help="Whole phrases (default) or single words.",
    ),
    "pos": click.option(
        "--pos",
        type=click.Choice(list(POS_BY_NAME)),
        multiple=True,
        help="Parts of speech; repeat for several. Default: 名詞.",
    ),
}
_WEIGHTING = {
    "tf": click.option("--tf", metavar="NAME", help=f"One of: {', '.join(TF)}."),
    "idf": click.option("--idf", metavar="NAME", help=f"One of: {', '.join(IDF)}."),
    "norm": click.option("--norm", metavar="NAME", help=f"One of: {', '.join(NORM)}."),
    "base": click.option("--base", type=float, help="Of the logarithms. Default: e."),
}
FORMULAS = "\n\n".join(
    "\b\n"
    + "\n".join(
        [f"--{option}:", *(f"  {name:17} {formula.printed}" for name, formula in table.items())]
    )
    for option, table in (("tf", TF), ("idf", IDF), ("norm", NORM))
)

top_option = click.option(
    "--top", type=COUNT, default=10, show_default=True, help="How many to give."
)
plot_option = click.option(
    "--plot", type=TARGET, help="Also draw the result in this PNG, SVG or PDF file."
)
beside_option = click.option(
    "--beside", is_flag=True, help="One row for each document, after its own columns."
)
reference_option = click.option(
    "--reference",
    type=EXISTING,
    metavar="INDEX",
    help="Take idf from this saved index, and not from the input.",
)


def _conditions(
    context: click.Context, option: click.Parameter, values: tuple[str, ...]
) -> dict[str, list[str]]:
    conditions: dict[str, list[str]] = {}
    for value in values:
        field, equals, wanted = value.partition("=")
        if not equals:
            raise click.BadParameter("write it as FIELD=VALUE, such as category=経済.")
        conditions.setdefault(field, []).append(wanted)
    return conditions


where_option = click.option(
    "--where",
    metavar="FIELD=VALUE",
    multiple=True,
    callback=_conditions,
    help="Use only these documents. Repeat for several values, or give a range: rating=1..2.",
)


def _decorated(command: Command, decorators: Iterable[Any]) -> Command:
    for decorator in reversed(list(decorators)):
        command = decorator(command)
    return command


def _given(options: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
    taken = {name: options.pop(name) for name in names}
    return {name: value for name, value in taken.items() if value not in (None, ())}


def _kinds(
    context: click.Context, option: click.Parameter, given: tuple[str, ...]
) -> list[str] | None:
    return [kind for each in given for kind in re.split("[,、 ]+", each.lower()) if kind] or None


kinds_option = click.option(
    "--kinds",
    multiple=True,
    callback=_kinds,
    metavar="KIND,...",
    help=f"Only these: {', '.join(KINDS)}.",
)


def ranking(command: Command) -> Command:
    """Gives the command `ranking`: the keyword arguments of `keywords`."""

    @functools.wraps(command)
    def wrapper(**options: Any) -> None:
        formula = _given(options, _WEIGHTING)
        chosen = {"weighting": Weighting(**formula) if formula else None} | _given(
            options, ("top", "plain", "ranker", "kinds")
        )
        command(ranking=chosen, **options)

    plain = click.option(
        "--plain", is_flag=True, help="Rank whole terms by tf-idf alone, with no factors."
    )
    ranker = click.option("--ranker", type=EXISTING, help="Factors saved by Ranker.fit.")
    return _decorated(
        wrapper, [top_option, kinds_option, plain, *_WEIGHTING.values(), ranker, reference_option]
    )


def budget(command: Command) -> Command:
    """Gives the command `chars`, `ratio`, `tokens` and `count_tokens`."""

    @functools.wraps(command)
    def wrapper(**options: Any) -> None:
        if (options["tokens"] is None) != (options["count_tokens"] is None):
            raise click.UsageError("--tokens and --count-tokens MODULE:FUNCTION go together.")
        command(**options)

    limits = [
        click.option("--chars", type=COUNT, help="A length that is never exceeded."),
        click.option(
            "--ratio",
            type=click.FloatRange(0, 1, min_open=True),
            help="The same, as a share of the text's length.",
        ),
        click.option("--tokens", type=COUNT, help="The same, in your model's tokens."),
        click.option(
            "--count-tokens",
            metavar="MODULE:FUNCTION",
            callback=named_counter,
            help="Your Python function from a text to its number of tokens.",
        ),
    ]
    return _decorated(wrapper, limits)


def writing(command: Command) -> Command:
    """Gives the command an `Output`."""

    @functools.wraps(command)
    def wrapper(**options: Any) -> None:
        command(output=Output(options.pop("output"), options.pop("format")), **options)

    kind = click.option(
        "--format", type=click.Choice(FORMATS), help="Default: that of --output's suffix, or table."
    )
    path = click.option(
        "--output", "-o", type=TARGET, help="Write here, and only if the run succeeds."
    )
    return _decorated(wrapper, [kind, path])


def reading(command: Command) -> Command:
    """Gives the command a `Job`, and turns its failures into one line each."""

    @functools.wraps(command)
    def wrapper(paths: tuple[str, ...], jobs: int | None, **options: Any) -> None:
        if not paths and sys.stdin.isatty():
            raise click.UsageError("Name a file or folder, or - for standard input.")
        targets = [path for path in (options.get("output"), options.get("plot")) if path]
        inputs = [
            value
            for name, value in options.items()
            if isinstance(value, Path) and name not in ("output", "plot")
        ]
        job = Job(paths or ("-",), _given(options, _READING), _given(options, _ANALYSIS), jobs)
        with failures_in_one_line():
            for target in targets:
                check_not_input(target, [*job.paths, *inputs])
            command(job=job, **options)

    paths = click.argument("paths", nargs=-1, metavar="PATH...")
    jobs = click.option(
        "--jobs",
        "-j",
        type=int,
        metavar="N",
        help="Processes to use. Default: all cores, on large input.",
    )
    return _decorated(wrapper, [paths, *_READING.values(), *_ANALYSIS.values(), jobs])
