"""The `jtfidf` command. A subcommand's module is imported only when it is asked for."""

import gc
from importlib import import_module

import click

import jtfidf
from jtfidf.cli.console import Program

# Each subcommand, and the module of this package that has a `click.command` of that name.
_MODULES = {
    "chunks": "chunking",
    "compare": "grouping",
    "context": "exploring",
    "crosstab": "grouping",
    "duplicates": "searching",
    "explain": "keywords",
    "glossary": "glossaries",
    "index": "searching",
    "keywords": "keywords",
    "names": "keywords",
    "report": "reports",
    "said-about": "exploring",
    "search": "searching",
    "similar": "searching",
    "summarize": "summaries",
    "tag": "tagging",
    "terms": "exploring",
    "themes": "grouping",
    "topics": "exploring",
    "trend": "grouping",
}


class _Subcommands(Program):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # After a mistyped name, click looks through all the commands for the nearest.
        for name in [cmd_name] if cmd_name in _MODULES else _MODULES:
            module = import_module(f"{__name__}.{_MODULES[name]}")
            self.add_command(getattr(module, name.replace("-", "_")))
        return super().get_command(ctx, cmd_name)


@click.group(
    cls=_Subcommands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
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
      jtfidf themes survey.xlsx --beside --output themes.xlsx
      jtfidf compare articles/ --by category
    """
    # Records and results hold no cycles, and looking for some takes a twentieth of a large run.
    gc.set_threshold(100_000)
    gc.freeze()
