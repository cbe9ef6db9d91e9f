"""Which columns hold the text: one rule for files, JSON and frames."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from jtfidf.core.errors import InputError
from jtfidf.core.regex import regex
from jtfidf.reading.columns import find_column, is_surely_text, missing_column, plain_name
from jtfidf.reading.records import is_missing

Sample: TypeAlias = Mapping[Any, Sequence[Any]]
"""The first values of each column."""
Headings: TypeAlias = Mapping[Any, Sequence[str]]
"""A column's other names: the one that it repeats, or the one above it in a two-row header."""

_ARTICLE = regex("text|body|本文|テキスト|記事本文|contents?|article|記事|文章")
# ご要望, 改善点, 良かった点, Q5自由記述
_ANSWER = regex(
    r"意見|感想|要望|コメント|レビュー|自由(?:記述|回答|記入|記載)|(?:[いたるな]|改善|不満)点$"
    r"|^(?:comment|review)\d*$"
)
# 内容 may be 苦情, and 回答 may be はい.
_MAYBE_ANSWER = regex(r"(?:内容|回答|理由)\d*$")
# Made from the text, or the question that it answers: 要約, 設問, 商品名
_DERIVED = regex(
    "要約|概要|要旨|抄録|リード|質問$|設問$|タイトル|見出し|件名|キーワード|名$"
    "|summary|abstract|description|excerpt|lead|question|title|headline|keyword|name|html"
)
_QUESTION = regex("(?:質問|question)$")
# Prose that may be someone else's: 備考, 店舗からの返信
_NOTE = regex("備考|メモ|注記|返信|対応|担当者|note|memo|remark|reply")
# 担当者へのご意見, 対応はいかがでしたか
_ASKS = regex(r"意見|感想|要望|自由(?:記述|回答|記入|記載)|[いたるな]点$|ください|[すた]か\W*$")
# Beside 本文, a コメント is about the text and no part of it.
_ABOUT_THE_TEXT = regex("コメント|レビュー|comment|review")
# 自由記述2, and what pandas and Polars make of a repeated name
_REPEAT = regex(r"(?:[._]|_duplicated_)?\d+$")
# 狭い。 or 駐車場が狭い
_SENTENCE = regex(r"[。！？]|[ぁ-ん][．!?]|[^ぁ-ん][がをはにも].+[いたるすんだう]$")
_JAPANESE = regex("[ぁ-ヿ一-鿿ｦ-ﾟ]")
_LONGEST_LABEL = 30


def _is_derived(name: object) -> bool:
    return bool(_DERIVED.search(plain := plain_name(name)) and not _ASKS.search(plain))


def _is_aside(name: object) -> bool:
    is_note = _NOTE.search(plain := plain_name(name)) and not _ASKS.search(plain)
    return bool(is_note) or _is_derived(name)


def is_article(name: object) -> bool:
    return bool(_ARTICLE.fullmatch(plain_name(name)))


def is_prose(values: Sequence[Any]) -> bool:
    """Sentences that differ from row to row, unlike the choices of a form."""
    cells = _strings(values)
    distinct = set(cells)
    sentences = [cell for cell in distinct if _SENTENCE.search(cell)]
    is_varied = 2 * sum(cells.count(cell) == 1 for cell in sentences[:20]) >= len(sentences[:20])
    is_written = is_varied or any("。" in cell for cell in sentences)
    return bool(sentences) and 3 * len(sentences) >= len(distinct) and is_written


def _strings(values: Sequence[Any]) -> list[str]:
    return [cell for value in values if isinstance(value, str) and (cell := value[:200].strip())]


def _is_labels(values: Sequence[Any]) -> bool:
    """苦情, 要望, 苦情, 苦情"""
    cells = _strings(values)
    is_short = all(len(cell) <= _LONGEST_LABEL for cell in cells)
    return is_short and 0 < len(set(cells)) <= 0.7 * len(cells) and not is_prose(cells)


def _are_all_different(questions: Sequence[str]) -> bool:
    """A FAQ's questions are its text, but a survey's recur with each respondent."""
    return len(set(questions)) > max(1, 0.9 * len(questions)) and is_prose(questions)


def _japanese_size(values: Sequence[Any]) -> int:
    return len(_JAPANESE.findall("".join(_strings(values))))


def text_columns(
    wanted: Sequence[str | int], names: Sequence[Any], sample: Sample, headings: Headings
) -> list[Any]:
    """The columns asked for, or else all that plainly hold the text. If in doubt, an error."""
    if not wanted:
        return _obvious(names, sample, headings)
    chosen = []
    for name in wanted:
        found = [
            each
            for each in names
            if each == find_column("text", name, names)
            or find_column("text", name, headings.get(each, ())) is not None
        ]
        if not found:
            raise missing_column("text", name, names)
        chosen += found
    return list(dict.fromkeys(chosen))


def _obvious(names: Sequence[Any], sample: Sample, headings: Headings) -> list[Any]:
    called = {name: [name, *headings.get(name, ())] for name in names}
    best = find_column("text", None, [each for name in names for each in called[name]])
    if best is None:
        raise missing_column("text", None, names)
    values = {name: sample.get(name, ()) for name in names}
    own = [name for name in names if best in called[name]]
    if len(names) == len(own):
        return own

    def belongs(name: Any) -> bool:
        plain, cells = plain_name(name), values[name]
        if name not in own:
            written = _strings(cells)
            if not all(isinstance(cell, str) or is_missing(cell) for cell in cells) and not written:
                return False
            if _QUESTION.search(plain) and _are_all_different(written):
                return True
            is_copy = written == _strings(values[own[0]])
            if _is_aside(name) or (written and (is_copy or not _japanese_size(cells))):
                return False
        if _REPEAT.sub("", plain) == plain_name(best) or name in own:
            written_as = plain_name(next(iter(headings.get(name, ())), name))
            return not _MAYBE_ANSWER.search(written_as) or is_prose(cells)
        if is_surely_text(name):
            return True
        if is_article(best):
            is_answer = _ANSWER.search(plain) or _MAYBE_ANSWER.search(plain)
            return bool(is_answer and not _ABOUT_THE_TEXT.search(plain)) and is_prose(cells)
        if _ANSWER.search(plain):
            return find_column("text", None, [name]) is not None or not _is_labels(cells)
        return bool(_MAYBE_ANSWER.search(plain)) and is_prose(cells)

    chosen = [name for name in names if belongs(name)]
    if not any(_strings(values[name]) for name in chosen):
        chosen = [name for name in names if name in chosen or name in own]
    others = {name: values[name] for name in names if name not in chosen}
    rivals = _rivals(best, [cell for name in chosen for cell in values[name]], others)
    if rivals:
        raise ambiguous_text([*chosen, *rivals])
    return chosen


def ambiguous_text(names: Sequence[Any]) -> InputError:
    choices = " or in ".join(map(str, names))
    return InputError(f"the text may be in {choices}. Name one or more with --text or text=.")


def _rivals(best: Any, cells: Sequence[Any], others: Sample) -> list[Any]:
    """The other columns whose text would be lost."""
    is_labels = _is_labels(cells)
    if is_article(best) and is_surely_text(best) and not is_labels:
        return []
    # 内容 with a word a row names a kind, and then even 備考 may hold the answers.
    is_doubtful = not is_surely_text(best) and (
        is_labels or bool(_MAYBE_ANSWER.search(plain_name(best)) and not is_prose(cells))
    )
    size = 1.5 * _japanese_size(cells)
    rivals = []
    for name, values in others.items():
        if _is_aside(name) and not is_doubtful:
            continue
        is_larger = not is_surely_text(best) and _japanese_size(values) > max(size, 5 * len(values))
        if is_larger or (is_prose(values) and (is_labels or not is_article(best))):
            rivals.append(name)
        elif not is_article(best):
            rivals += listed_texts(name, values)
    return rivals


def unread_prose(texts: Sequence[Any], others: Sequence[Any], sample: Sample) -> list[Any]:
    """The other columns that hold sentences of their own, and so may hold answers."""
    read = {cell for name in texts for cell in _strings(sample.get(name, ()))}
    return [
        name
        for name in others
        if not _is_derived(name)
        and is_prose(values := sample.get(name, ()))
        and not read.issuperset(_strings(values))
    ]


def listed_texts(name: object, values: Sequence[Any]) -> list[str]:
    """reviews.text, if the values are lists of objects whose text is prose."""
    items = [item for value in values if isinstance(value, list) for item in value[:50]]
    if is_prose(items) and _ANSWER.search(plain_name(name).removesuffix("s")):
        return [str(name)]
    objects = [item for item in items if isinstance(item, Mapping)]
    inner = find_column("text", None, {key: None for item in objects for key in item})
    return [f"{name}.{inner}"] if is_prose([item.get(inner) for item in objects]) else []
