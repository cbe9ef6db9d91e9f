"""Fills the template. Users' text reaches the page only escaped, or as JSON."""

import base64
import hashlib
import tomllib
from dataclasses import astuple
from pathlib import Path
from typing import Any

from jtfidf.display.report import figures
from jtfidf.display.report.content import Content, Term
from jtfidf.display.text import UNSAFE

LANGUAGES = ("ja", "en")
_FOLDER = Path(__file__).parent


def wording_in(language: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / f"{language}.toml").read_text("utf-8"))


def page(content: Content, title: str | None, language: str) -> str:
    import jinja2

    wording = wording_in(language)
    units = wording["answers" if content.are_answers else "articles"]
    contexts: dict[tuple[str, str], tuple[int, dict[str, Any]]] = {}

    def say(key: str, **values: object) -> str:
        return str(wording[key].format(**units, **values))

    def context_of(term: Term) -> int:
        """The place of the term's quotes among those that the page's script gets."""
        note = say("context_note", documents=term.documents, shown=len(term.quotes))
        shown = {
            "title": say("context_title", term=term.text),
            "note": say("context_within", within=term.within, note=note) if term.within else note,
            "quotes": list(map(astuple, term.quotes)),
        }
        return contexts.setdefault((term.text, term.within), (len(contexts), shown))[0]

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.globals |= {"say": say, "context_of": context_of, "figures": figures}
    environment.filters |= {"count": "{:,.0f}".format, "percent": "{:.1%}".format}
    script = environment.get_template("report.js").render()
    html = environment.get_template("report.html").render(
        vars(content),
        title=title or say("title"),
        language=language,
        contexts=lambda: [shown for _, shown in contexts.values()],
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return UNSAFE.sub("", html)
