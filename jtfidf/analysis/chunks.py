"""Stretches that are one word although MeCab cuts them at every symbol."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from jtfidf.analysis.kinds import Tag


class Chunk(NamedTuple):
    start: int
    end: int
    line: str
    """What the lexicon is told about it."""


_ALNUM = "[A-Za-z0-9À-ÖØ-öø-ɏ]"
URL_TAIL = r"[!#-'*-;=?-Z\\^-z|~]*[A-Za-z0-9_/=#&%~+-]"
"""What follows `https://`. It does not end with the period or bracket of its sentence."""

# The pattern starts with a plain class, which the regex engine skips to quickly.
_CHUNK = re.compile(
    rf"""{_ALNUM}(?<!{_ALNUM}.)(?:
        (?P<address>(?a:
            (?:[a-z]{{1,8}}://|(?<=w)ww\.){URL_TAIL}        # https://example.com/a?b=1
          | [\w.+-]{{0,64}}+@(?:[\w-]+\.)+[A-Za-z]{{2,}}        # info@example.com
          | (?<![A-Z])[a-z0-9.-]{{0,64}}\.(?:(?:com|net|org|io|jp)/(?:{URL_TAIL})?
                                  |(?:co|ne|or|go|ac)\.jp\b(?:/{URL_TAIL})?)
        ))
      | (?<=\d)\d*+(?:[,:/]\d++)+(?:\.\d++)?{_ALNUM}*+      # 1,000  10:30  2024/3/5
      | (?<=[A-Z])[A-Z]{{0,3}}+/[A-Z0-9]{{1,4}}+(?!{_ALNUM})(?:\.\d++)?   # CI/CD  HTTP/2
      | {_ALNUM}*+(?:(?:[-._&']{_ALNUM}++)++{{tail}}? | {{tail}})  # Node.js  Wi-Fi  C++
      | (?<=\d)\d*+[A-Za-z]{_ALNUM}*+                       # 5G
      | [A-Za-z]*+(?<=[A-Za-z])\d{_ALNUM}*+                 # EC2
    )""".replace("{tail}", rf"(?:\+\+\d*+|[+\#](?!{_ALNUM}))"),
    re.VERBOSE,
)
# The one common name that starts with its symbol.
_DOT_NAME = re.compile(r"\.NET(?![A-Za-z])")


def find_chunks(text: str) -> Iterator[Chunk]:
    for pattern in (_CHUNK, _DOT_NAME):
        for match in pattern.finditer(text):
            tag = Tag.ADDRESS if match.lastgroup else Tag.GLUED
            yield Chunk(match.start(), match.end(), f"{match[0]}\t{tag}")


def leftmost_longest(chunks: list[Chunk]) -> list[Chunk]:
    """Chunks that do not overlap, in order. Of two with the same span, the earlier one stays."""
    chosen, reached = [], 0
    for chunk in sorted(chunks, key=lambda chunk: (chunk.start, -chunk.end)):
        if chunk.start >= reached:
            chosen.append(chunk)
            reached = chunk.end
    return chosen
