"""Dates and labels that only a style sheet parts from the words beside them."""

from itertools import pairwise
from typing import Any

from jtfidf.core.regex import regex
from jtfidf.reading.breaks import is_inside_sentence, is_inside_word

_LABEL_CLASS = regex(r"(?i)(?<![a-z])(?:label|tag|cat|category|date|badge)(?![a-z])")
# Q, A., Ｑ１
_MARK = regex(r"[QＱAＡ]\d*[.．:：]?")
# 3月5日|から, 開催日は|3月5日
_PARTICLE = regex(r"\n(?:[がをはにのともでへや]|から|まで|より)|[がをはにのともでへ]\n")
_WORDS_MEET = regex(r"[\w）)】\]]\n[\w「『【]")
_LONGEST_LABEL = 20
_GAP = "\f"
"""Becomes a space, and unlike a space does not vanish with a line break in the source."""


def part_labels(page: Any) -> None:
    """Put a space after 防災 in <span class="tag">防災</span>給水所を開設しました."""
    nodes = [
        (node, text)
        for node in page.css("time, span, :is(a, b, i, em, strong, small)[class]")
        if 0 < len(text := node.text(strip=True)) <= _LONGEST_LABEL
    ]
    marks = {node.mem_id: text for node, text in nodes if _MARK.fullmatch(text)}
    # Without a Q on the page, an A is the first letter of a word.
    if len({text[0] for text in marks.values()}) < 2:
        marks = {}
    for parent in {node.parent.mem_id: node.parent for node, _ in nodes}.values():
        children = [each for each in parent.iter(include_text=True) if _text(each)]
        if len(children) > 1 and children[0].mem_id in marks and len(_text(children[1])) > 1:
            children[0].insert_after(_GAP)
        elif len(children) > 1:
            _part(children, parent)


def _text(node: Any) -> str:
    return "" if node.tag == "-comment" else str(node.text()).strip()


def _is_label(node: Any) -> bool:
    names = node.attributes.get("class") if node.is_element_node else None
    return node.tag == "time" or bool(names and _LABEL_CLASS.search(names))


def _are_fields(children: list[Any], parent: Any) -> bool:
    """Editors wrap each run of a paragraph in a span too, and designers each letter of a title."""
    return parent.tag in ("li", "div", "a", "dt", "dd", "td") and all(
        each.tag == "span"
        and set(each.attributes) <= {"class", "itemprop"}
        and len(text := _text(each)) > 1
        and "。" not in text
        for each in children
    )


def _part(children: list[Any], parent: Any) -> None:
    are_fields = _are_fields(children, parent)
    for left, right in pairwise(children):
        has_label = _is_label(left) or _is_label(right)
        if not (has_label or are_fields):
            continue
        before, after = _text(left), _text(right)
        joint = f"{before[-1]}\n{after[:2]}"
        if not _WORDS_MEET.match(joint):
            continue
        if has_label and left.is_element_node and right.is_element_node:
            is_apart = True
        else:
            # Text on both sides makes a label a word of its sentence.
            is_apart = are_fields or (left is children[0] and _is_label(left))
            is_apart |= right is children[-1] and _is_label(right)
            is_apart &= not (_PARTICLE.search(joint) or is_inside_sentence(before, after))
        if is_apart and not is_inside_word(before, after):
            left.insert_after(_GAP)
