"""The answers that a page hides until their questions are clicked."""

from itertools import accumulate
from typing import Any

from jtfidf.core.regex import regex

_PANELS = """:is([hidden], [aria-hidden=true]):not(span, i, dialog, [aria-modal], [role*=dialog],
    [role=menu], [role=tooltip], [role=alert], [role=status])"""
_OPENERS = "button, summary, dt, h2, h3, h4, h5, h6, [aria-expanded]"
_ON_THIS_PAGE = "a[href^='#'], a[href^='javascript:' i]"
_TOGGLES = """:is(dt, summary, h2, h3, h4, h5, h6) a, a:is([aria-expanded], [aria-controls],
    [data-toggle], [data-bs-toggle], [class*=accordion], [class*=toggle])"""
# 延長はできますか。, Q1 貸出の期間
_QUESTION = regex(r"\A[QＱ](?![A-Za-z])|(?:[？?]|[すのるたい]か。?)\W*\Z")
_SENTENCE = regex(r"[。．]|\.(?: |$)")


def open_accordions(page: Any) -> None:
    """Make them as they are when a reader has opened them all."""
    _unlink_questions(page)
    controls = {
        name: node
        for node in page.css("[aria-controls]")
        for name in (node.attributes["aria-controls"] or "").split()
    }
    for panel in page.css(_PANELS):
        label = controls.get(panel.id) or _before(panel)
        if label is not None and _is_answer(panel, label, is_named=panel.id in controls):
            for name in {"hidden", "aria-hidden"} & set(panel.attributes):
                del panel.attrs[name]
            for button in label.css("button"):
                button.attrs["aria-expanded"] = "true"


def _unlink_questions(page: Any) -> None:
    """Such a link opens the text that follows it. One in a table of contents leads further."""
    if not (links := page.css(_ON_THIS_PAGE)):
        return
    toggles = {node.mem_id for node in page.css(_TOGGLES)}
    targets = {f"#{node.id or node.attributes.get('name')}" for node in page.css("[id], a[name]")}
    for link in links:
        question, href = link.text(strip=True), link.attributes["href"]
        if not (link.mem_id in toggles or _QUESTION.search(question)):
            continue
        if (panel := _following(link)) is None:
            continue
        answer = panel.text(strip=True)
        is_near = href not in targets or any(f"#{each.id}" == href for each in panel.css("[id]"))
        if is_near and 2 * _linked(panel) < len(answer) and not answer.startswith(question):
            del link.attrs["href"]


def _following(link: Any) -> Any:
    """The next element with text, past any wrappers and a mark such as Q1."""
    node, longest = link, len(link.text(strip=True)) + 4
    while node.parent.parent is not None and _is_within(node.parent, longest):
        node = node.parent
    node = node.next
    while node is not None and not (node.is_element_node and node.text(strip=True)):
        node = node.next
    return node


def _is_within(node: Any, longest: int) -> bool:
    """Stops early, since it may be the list of all the questions."""
    sizes = (len(child.text(strip=True) or "") for child in node.iter(include_text=True))
    return all(size <= longest for size in accumulate(sizes))


def _linked(panel: Any) -> int:
    return sum(len(link.text(strip=True)) for link in panel.css("a[href]"))


def _before(node: Any) -> Any:
    node = node.prev
    while node is not None and not node.is_element_node:
        node = node.prev
    return node


def _is_answer(panel: Any, label: Any, *, is_named: bool) -> bool:
    """A button also opens a menu or a form, or shows コピーしました."""
    question, answer = label.text(strip=True), panel.text(strip=True)
    if panel.css_first("form, input"):
        return False
    if _QUESTION.search(question):
        return True
    opener = label.css_first(_OPENERS)
    is_opener = opener is not None and 2 * len(opener.text(strip=True)) > len(question)
    is_declared = is_named or (is_opener and label.css_first("[aria-expanded]") is not None)
    is_text = is_declared or (is_opener and bool(_SENTENCE.search(answer)))
    return is_text and 2 * _linked(panel) < len(answer)
