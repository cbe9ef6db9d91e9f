"""Word's automatic numbers and bullets, which a file does not hold as text."""

import re
from typing import Any

from jtfidf.reading.blocks import BULLET
from jtfidf.reading.numerals import numeral, whole_number
from jtfidf.reading.word_xml import W, find, value

_LEVELS = 9


class Lists:
    """Counts the paragraphs of each list, so it must see them in order."""

    def __init__(self, numbering: Any) -> None:
        self._lists = {each.get(f"{W}numId"): each for each in numbering if each.tag == f"{W}num"}
        self._designs = {
            each.get(f"{W}abstractNumId"): each
            for each in numbering
            if each.tag == f"{W}abstractNum"
        }
        self._by_style = {value(each, "styleLink"): each for each in self._designs.values()}
        # Lists of one design share their counts, until one of them restarts a level.
        self._counts: dict[Any, dict[int, int]] = {}
        self._begun: set[tuple[str | None, int]] = set()

    def next_marker(self, name: str | None, depth: int) -> str:
        """第%1条 → 第3条"""
        own = self._lists.get(name)
        design = None if own is None else self._designs.get(value(own, "abstractNumId"))
        if design is not None and (style := value(design, "numStyleLink")):
            design = self._by_style.get(style)
        if design is None or depth >= _LEVELS or (level := _level(own, design, depth)) is None:
            return ""
        counts = self._counts.setdefault(design, {})
        counts[depth] = counts[depth] + 1 if depth in counts else _start(level)
        if (name, depth) not in self._begun:
            self._begun.add((name, depth))
            if (changes := _at_depth(own, "lvlOverride", depth)) is not None:
                counts[depth] = whole_number(value(changes, "startOverride"), counts[depth])
        for deeper in [each for each in counts if each > depth]:
            # Articles are numbered through all chapters: they restart after no level.
            if depth < whole_number(value(_level(own, design, deeper), "lvlRestart"), _LEVELS):
                del counts[deeper]
        if value(level, "numFmt") == "bullet":
            return BULLET

        def written(place: re.Match[str]) -> str:
            its = _level(own, design, its_depth := int(place[1]) - 1)
            style = "decimal" if find(level, "isLgl") is not None else value(its, "numFmt") or ""
            return "" if style == "none" else numeral(counts.get(its_depth, _start(its)), style)

        return re.sub(r"%([1-9])", written, (value(level, "lvlText") or "")[:50]).strip()


def _at_depth(parent: Any, tag: str, depth: int) -> Any:
    return parent.find(f"{W}{tag}[@{W}ilvl='{depth}']")


def _level(own: Any, design: Any, depth: int) -> Any:
    changed = find(_at_depth(own, "lvlOverride", depth), "lvl")
    return _at_depth(design, "lvl", depth) if changed is None else changed


def _start(level: Any) -> int:
    return whole_number(value(level, "start"), 0)
