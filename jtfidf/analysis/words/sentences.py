"""Sentence splitting. Sentences are slices of the text, in order, with only space between them."""

import re
from collections.abc import Iterator

from jtfidf.analysis.words.glued import URL_TAIL
from jtfidf.analysis.words.speech import spoken_ends
from jtfidf.core.regex import regex
from jtfidf.reading.wrapping import is_laid_out, wrapped_lines

_CLOSER_OF = dict(zip("「『（(［[【〔《〈“｢", "」』）)］]】〕》〉”｣", strict=True))
_SAME_BRACKET = {"）": ")", "］": "]"}
_BRACKET = regex(f"[{re.escape(''.join([*_CLOSER_OF, *_CLOSER_OF.values()]))}]")
_LONGEST_QUOTE = 600
"""Brackets further apart than this are two slips and not a pair."""

_STOPS = "。｡．.！!？?"
# 😊, ♪, (^^), (笑): what reviews and posts end their sentences with.
_EMOJI = "\u2600-\u27bf\u2b50\u203c\u2049\U0001f300-\U0001faff"
_FACE_MARK = (
    r"(?:[(（](?:[笑泣汗涙爆怒]|苦笑|爆笑|T_T|(?=[^()（）\n]{0,9}[\^＾´｀゜ﾟ∀ωДд▽≧≦_＿;；*＊>＞])"
    r"[^()（）\nぁ-んァ-ヶ一-鿿0-9０-９a-np-su-zA-NP-SU-Z]{2,12})[)）][ノﾉ/／bm]?|[\^＾][_oー-]?[\^＾][;；]?)"
)
_MOOD = rf"(?:[{_EMOJI}][{_EMOJI}\ufe0f\u200d]*+|{_FACE_MARK})"
_STOP_OR_URL = regex(
    rf"(?=[:{_STOPS}{_EMOJI}(（^＾])(?::(?P<url>//{URL_TAIL})"
    rf"|[{_STOPS}]++[」』）)”\"]*+(?:(?![★☆✅✔☑➡]){_MOOD})*+|(?P<mood>{_MOOD}++[{_STOPS}]*+))"
)
# おいしかった🍣, but not 今日は☀晴れ
_SAID = regex(r"(?:[ぁ-ん](?<![はがをにのともやへ])|[ぁ-んー〜～][ー〜～]|こんにちは|こんばんは)\Z")
# 最高😊: a face, a heart or a note ends a sentence after a noun too, unlike ラーメン🍜食べた.
_FEELING = regex(
    "[(（^＾♪♫♬♡♥❤☺✨‼⁉❗❓👍👏🎵🎶💦💕-💞\U0001f600-\U0001f64f\U0001f910-\U0001f92f\U0001f970-\U0001f97a]"
)
# モーニング娘。が新曲を: no sentence starts so.
_PARTICLE = regex(r"を|[のがはにでもやと][一-鿿ァ-ヶ]")
# すごい！と思った, 「行く。」と言った
_GOES_ON = regex(
    r"[ 　]?(?:[、，,]|と(?![ころてにもりき])|って|を|など|的|[のがはにでもや](?![ぁ-ん、，]))"
)
# Mr. Smith, Fig. 2, et al. (2020), J. Smith, and the 1. of a list
_NO_END = regex(
    r"(?:\b(?:Mrs?|Ms|Dr|Prof|St|Fig|Eq|No|Vol|vs|al|cf|pp?|Inc|Co|Ltd|e\.g|i\.e|[A-Z]))\Z",
    re.ASCII,
)
_LIST_NUMBER = regex(r"\s*[\d.．]{1,8}|\s*[A-Za-zＡ-Ｚ]")

# …を用いて、⏎  ⏎や音声認識…  The line ends, or the next starts, where no sentence can.
_UNFINISHED = regex(r"(?:[、，,]|[^\s。．]{10}[をがはにでとのて])\s*\Z")
_CONTINUATION = regex(r"[、。，．ーっゃゅょんッャュョン]|[をがはにでとのや](?![ぁ-ん、，])")
_PROSE_CUT_SHORT = regex(r"[。．][^。．！？!?]*[ぁ-んァ-ヶ一-鿿ー]\s*\Z")


def split_sentences(text: str) -> list[tuple[int, int]]:
    """The (start, end) of each sentence, heading and list item.

    >>> text = "「来た。見た。」と述べた。円は3.5%下げた．"
    >>> [text[start:end] for start, end in split_sentences(text)]
    ['「来た。見た。」と述べた。', '円は3.5%下げた．']
    """
    return [span for block in _blocks(text) for span in sentences_between(text, *block)]


def sentences_between(text: str, start: int, block_end: int) -> list[tuple[int, int]]:
    """The sentences of one paragraph."""
    return [
        span
        for first, last in _stripped(text, start, (*_ends(text, start, block_end), block_end))
        for span in _stripped(text, first, (*spoken_ends(text, first, last), last))
    ]


def _stripped(text: str, start: int, ends: tuple[int, ...]) -> Iterator[tuple[int, int]]:
    for end in ends:
        sentence = text[start:end]
        if size := len(sentence.strip()):
            first = end - len(sentence.lstrip())
            yield first, first + size
        start = end


def _blocks(text: str) -> Iterator[tuple[int, int]]:
    """Lines, with those that were wrapped in mid-sentence taken together."""
    lines = text.splitlines(keepends=True)
    start = end = 0
    for line, runs_on in zip(lines, running_on(lines), strict=True):
        end += len(line)
        if not runs_on:
            yield start, end
            start = end


def running_on(lines: list[str]) -> list[bool]:
    """For each line, whether its last sentence goes on in the next."""
    return [
        is_wrapped or _runs_on(line.rstrip(), following)
        for line, following, is_wrapped in zip(
            lines, [*lines[1:], ""], wrapped_lines(lines), strict=False
        )
    ]


def _runs_on(line: str, following: str) -> bool:
    if not line or line[-1] in _STOPS or not following.strip() or is_laid_out(line, following):
        return False
    is_cut = _PROSE_CUT_SHORT.search(line[-200:]) and not following.startswith("　")
    return bool(is_cut or _UNFINISHED.search(line[-12:]) or _CONTINUATION.match(following))


def _bracketed(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """The outermost pairs of brackets, last first. A bracket with no partner protects nothing."""
    pairs: list[tuple[int, int]] = []
    opened: list[tuple[str, int]] = []
    for match in _BRACKET.finditer(text, start, end):
        if closer := _CLOSER_OF.get(match[0]):
            opened = [*opened[-20:], (_SAME_BRACKET.get(closer, closer), match.start())]
            continue
        closer = _SAME_BRACKET.get(match[0], match[0])
        for depth in reversed(range(len(opened))):
            if opened[depth][0] == closer and match.start() - opened[depth][1] <= _LONGEST_QUOTE:
                while pairs and pairs[-1][0] > opened[depth][1]:
                    pairs.pop()
                pairs.append((opened[depth][1], match.end()))
                del opened[depth:]
                break
    return pairs[::-1]


def _ends(text: str, start: int, end: int) -> Iterator[int]:
    pairs = _bracketed(text, start, end)
    for match in _STOP_OR_URL.finditer(text, start, end):
        stop, after = match.span()
        while pairs and pairs[-1][1] <= stop:
            pairs.pop()
        if match["url"] or after == end:
            continue
        if pairs and pairs[-1][0] < stop:
            # 「行くよ。」彼は立った。 A quotation that is a whole sentence ends it.
            opens_sentence = pairs[-1][0] - start < 9 and not text[start : pairs[-1][0]].strip()
            is_end = (
                after >= pairs[-1][1]
                and opens_sentence
                and text[stop] in "。．"
                and not _GOES_ON.match(text, after)
            )
        elif match["mood"]:
            is_end = _ends_in_a_mood(text, start, stop, after)
        else:
            is_end = _is_end(text, start, stop, after)
        if is_end:
            yield after
            start = after


def _ends_in_a_mood(text: str, start: int, stop: int, after: int) -> bool:
    if text[after - 1] in _STOPS:
        return _is_end(text, start, after - 1, after)
    before = text[max(start, stop - 6) : stop]
    # つのだ☆ひろ, ★4つ
    if text[stop:after] in "☆★" and not before.endswith(("す", "た", "ね", "よ")):
        return False
    follows_a_noun = before[-1:].isalpha() and not "ぁ" <= before[-1] <= "ん"
    is_said = _SAID.search(before) or (follows_a_noun and _FEELING.match(text, stop))
    return bool(is_said) and not _GOES_ON.match(text, after)


def _is_end(text: str, start: int, stop: int, after: int) -> bool:
    mark, previous, following = text[stop], text[stop - 1 : stop], text[after]
    if mark in "。｡":
        return not _PARTICLE.match(text, after)
    is_latin = previous.isascii() and previous.isalnum()
    if mark in "！!？?":
        # Yahoo!ニュース
        return not _GOES_ON.match(text, after) and not (
            is_latin and mark.isascii() and not following.isspace()
        )
    is_list_number = stop - start < 12 and _LIST_NUMBER.fullmatch(text, start, stop)
    # 3.14, ３．１４, ...
    if is_list_number or (previous.isdigit() and following.isdigit()) or text[stop + 1] == mark:
        return False
    if mark == "．":
        return not ("Ａ" <= previous <= "ｚ" and "Ａ" <= following <= "ｚ")
    if following.isspace():
        return not _NO_END.search(text[max(start, stop - 6) : stop])
    # である.次に, but not Node.js or の.NET
    return not previous.isascii() and not text.startswith("NET", after) and not following.islower()
