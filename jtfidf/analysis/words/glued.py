"""Stretches that are one word although MeCab cuts them at every symbol."""

import re
from typing import NamedTuple

import numpy as np

from jtfidf.analysis.words.pos import Tag
from jtfidf.core.arrays import Ints
from jtfidf.core.regex import regex

_ADDRESS, _GLUED = f"\t{Tag.ADDRESS}", f"\t{Tag.GLUED}"


class Glued(NamedTuple):
    start: Ints
    end: Ints
    description: list[str]
    """What the lexicon is told about each, after its surface."""


_ALNUM = "[A-Za-z0-9À-ÖØ-öø-ɏ]"
URL_TAIL = r"[!#-'*-;=?-Z\\^-z|~]*[A-Za-z0-9_/=#&%~+-]"
"""What follows `https://`. It does not end with the period or bracket of its sentence."""

# The pattern starts with a plain class, which the regex engine skips to quickly.
_CHUNK = regex(
    rf"""{_ALNUM}(?<!{_ALNUM}.)(?:
        (?P<address>(?a:
            (?:[a-z]{{1,8}}://|(?<=w)ww\.){URL_TAIL}        # https://example.com/a?b=1
          | \d{{3}}-\d\d-\d\dT[\d:.]{{5,18}}(?:Z|[+-][\d:]{{2,5}})?  # 2024-03-05T09:30+09:00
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
# Each starts with a literal, which is faster to find than one pattern for them all.
_OTHERS = {
    # The one common name that starts with its symbol.
    regex(r"\.NET(?![A-Za-z])"): _GLUED,
    # <br>, <a href="…"> and &nbsp; that an export has left in a text.
    regex(
        r"</?(?:a|b|br|div|em|font|h[1-6]|hr|img|li|ol|p|span|strong|t[dhr]|table|ul)"
        r"(?:[ /][^<>\n]{0,500})?>"
    ): _ADDRESS,
    regex(r"&(?:nbsp|amp|lt|gt|quot|#\d{2,5});"): _ADDRESS,
    # 藤井聡太七冠, 渡辺明九段: the rank, which MeCab takes for the end of the given name.
    # Horses have 牝馬三冠.
    regex(r"[二三四五六七八九](?:段|(?<![二三])冠)(?<=[一-鿿]{5})(?![一-鿿])"): _ADDRESS,
    # @tanaka_01 and <@U02ABC> are people's handles, but @Override is a term.
    regex(r"@(?<![\w.]@)(?:[a-z0-9_]{3,}+|U[A-Z0-9]{5,}+)(?![A-Za-z/])"): _ADDRESS,
}
# #推しの子 is one term, whatever its words are.
_HASHTAG = regex(r"#(?<!\S#)(?=\w{0,14}[ぁ-ん])(\w{2,15}+)(?!\S)")


def find_glued(text: str) -> Glued:
    found = [(*m.span(), _ADDRESS if m.lastgroup else _GLUED) for m in _CHUNK.finditer(text)]
    found += [(*m.span(), tag) for pattern, tag in _OTHERS.items() for m in pattern.finditer(text)]
    found += [(*m.span(1), f"\t{Tag.LISTED_ALONE}") for m in _HASHTAG.finditer(text)]
    start, end = np.array([stretch[:2] for stretch in found], int).reshape(-1, 2).T
    return Glued(start, end, [stretch[2] for stretch in found])


def leftmost_longest(*found: Glued) -> Glued:
    """Glued that do not overlap, in order. Of two with the same span, the earlier one stays."""
    start, end = (
        np.concatenate(column) for column in zip(*(glued[:2] for glued in found), strict=True)
    )
    descriptions = [description for glued in found for description in glued.description]
    order = np.lexsort((-end, start))
    chosen, reached = [], 0
    for place, first, after in zip(
        order.tolist(), start[order].tolist(), end[order].tolist(), strict=True
    ):
        if first >= reached:
            chosen.append(place)
            reached = after
    return Glued(start[chosen], end[chosen], [descriptions[place] for place in chosen])
