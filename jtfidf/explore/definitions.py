"""What a text says its own terms mean, and how it says they are read."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from jtfidf.analysis.analyzer import Analyzer
from jtfidf.analysis.names.kinds import Kind
from jtfidf.analysis.phrases.mentions import Field, Role
from jtfidf.analysis.words.sentences import split_sentences
from jtfidf.core.arrays import Bools, owners
from jtfidf.core.regex import regex
from jtfidf.index.batch import Part, with_starts
from jtfidf.index.collection import Collection

_LONGEST_SENTENCE = 400
_OPENERS, _CLOSERS = '「『“"', '」』”"'
# What may stand between a term and its cue: 」, (Internet of Things), a footnote's number.
_GAP = r"[」』”\"]?(?: ?[(（][^()（）\n]{1,80}[)）])?[」』”\"]?(?: \d{1,3} | )?"
_CALLS = (
    r"(?:いう|言う|いいます|言います|呼ぶ|よぶ|呼びます|称する"
    r"|(?:呼んで|称して)い(?:る|ます)|定義(?:する|した|します|してい(?:る|ます)))"
)
_COPULA = r"(?:である|であります|です|だ)"
_END = r"[。．.]?\Z"
_CUE = regex(
    r"とは|というのは|と(?:い[うい]|言[うい]|呼|よ[ぶば]|称|定義)|の(?:こと|略|総称)|を(?:い[うい]|言[うい]|指|意味)"
    r"|[(（][ぁ-ゖー 　・]{2,}[)）、,，]"
)

# なお、 (1) ここでいう: all that may precede a term which its sentence is about.
_OPENING = regex(
    r"(?:[^\w「『]|\d|注|[(（]\w[)）])*"
    r"(?:(?:なお|また|まず|ここで|ここでは|そもそも|ちなみに|一方|一方で|一般に|一般的に|次に|この)[、，,]?"
    r"|\w{1,12}(?:において|では)[、，,]?|\w{1,8}で[い言]う[、，,]?)*"
)
_TOWA = regex(_GAP + r"(?:とは|というのは)[、，,]?\s*")
_WA = regex(_GAP + r"は[、，,]?\s*")
# 従来型とは異なる, 自由とは何か, 安全とは言えない
_NO_MEANING = regex(
    r"(?:(?!とは)[^、，,。]){0,8}?(?:異な|違[ういっ]|別[のにだで物]|無関係|無縁|対照的|[真正]?逆[のにだで]|反対[のにだで]|裏腹|比べ|比較に)"
    r"|何|なに|なん|どの|どう|どん|いかな|いったい|一体|[い言]え|[い言]い[難が]|思[えわいっ]|限ら|かけ離|ほど遠|程遠|関係[なが]"
)
# 延期するとのこと is hearsay, and 2020年のこと says when.
_OF = "(?<![と年月日前頃後昔時])の"
# …をいう, …のことである, …の総称
_MEANS = regex(
    rf"(?:を(?:いう|言う|いいます|言います|(?:指|さ)(?:す|します|している)|意味(?:する|します|している))(?:もの(?:とする|{_COPULA}))?"
    rf"|{_OF}(?:こと|事|略称?|略語|総称){_COPULA}?|と定義(?:され(?:る|ている|ます)|する|した|している)){_END}"
    rf"|(?:を(?:いい|言い|指し|意味し)|{_OF}(?:こと|略称?|総称)で(?:あり)?)[、，,]"
)
# …する技術である, …する仕組み。
_IS_A = regex(
    rf"(?:[一-鿿ァ-ヶーA-Za-z)）」]|もの|こと|仕組み|取り?組み|考え方)(?:{_COPULA}{_END}|[。．]\Z|であり[、，,])"
)
# 中国とは協議する予定である, 彼とは友人だ: these say something else than what it is.
_IS_WITH = regex(
    r"\A[^、，,。]{0,6}(?:相性|縁|連絡|面識|付き合い|親交|交流|取引|一線)[がをも]|"
    rf"(?:予定|方針|関係|間柄|仲|友人|親友|同期|同級生|対面|共演|以来|必要|重要|大切|困難|可能|中|的|別|驚き|意外|同様|のが\w{{1,4}}){_COPULA}?{_END}"
)
# …が増えた(図1)。 ends in no noun.
_LAST_BRACKETS = regex(rf"[(（][^()（）]*[)）](?={_END})")
_HEADING = regex(r".{1,40}とは\n\s*")
# …する方式をXという, …はXと呼ばれる
_NAMES = regex(_GAP + rf"と(?:{_CALLS}{_END}|(?:いい|呼び)[、，,])")
_OBJECT = regex(r"[^、，,]{4}を(?:総称して|合わせて|一般に|特に)?[、，,]?\s*\Z")
_IS_NAMED = regex(_GAP + rf"と(?:呼|よ)ばれ(?:る|ます|ている|ています){_END}")
_SUBJECT = regex(r".{8}は[、，,]?(?:一般に)?\Z")
# X(…をいう。以下同じ。)
_ASIDE = regex(
    r"[」』]?[(（](?!以下)(?:[^()（）]|[(（][^()（）]*[)）]){4,}?(?:をいう|を指す|(?<!と)のこと)[。．]?(?:以下[^()（）]*)?[)）]"
)
# 地域の + 拠点(…をいう) defines more than 拠点.
_STANDS_FREE = regex(r"(?:\A|[、，,「『\s]|[^ぁ-ん][をがはにでとやも]|及び|又は)\Z")
_READ_AS = regex(r"[」』]? ?[(（]([ぁ-ゖー 　・]{2,})[)）、,，]")


class Remark(NamedTuple):
    key: int
    term: str
    definition: str | None
    clarity: int
    """Higher where the wording leaves less doubt, and 0 without a definition."""
    kana: str | None
    """The hiragana in brackets after the term, which may be its reading."""


def clarity_of(before: str, after: str, *, is_subject: bool, can_be_company: bool) -> int:
    """How plainly a sentence defines the term between its two parts: 0 is not at all.

    `is_subject`: the term is the title and opens the text, as in an encyclopedia.
    `can_be_company`: it is a name, after which とは mostly means "with".
    """
    is_quoted = before.endswith(tuple(_OPENERS))
    # 「地域の + 拠点」, 「拠点 + の整備」
    if is_quoted != bool(re.match(rf"(?: ?[(（][^()（）]*[)）])?[{_CLOSERS}]", after)):
        return 0
    lead = before[:-1] if is_quoted else before
    if _OPENING.fullmatch(lead) and (cue := _TOWA.match(after) or _WA.match(after)):
        rest, is_towa = after[cue.end() :], bool(_TOWA.match(after))
        if _NO_MEANING.match(rest) or re.search(r"[?？]|か[。．]?\Z", rest):
            return 0
        if (means := _MEANS.search(rest)) and (is_towa or not re.search("[、，,]", means[0])):
            return 4 if is_towa else 2
        rest = _LAST_BRACKETS.sub("", rest)
        is_about = (is_subject or is_towa) and not _IS_WITH.search(rest)
        if is_about and _IS_A.search(rest) and (is_subject or not can_be_company or is_quoted):
            return 3
    if _NAMES.match(after) and _OBJECT.search(lead):
        return 1 if re.match("[こそ][れのう]", lead) else 2
    if _IS_NAMED.match(after) and _SUBJECT.search(lead):
        return 1
    return int(bool(_ASIDE.match(after) and _STANDS_FREE.search(lead)))


def remarks(collection: Collection, chosen: Bools, analyzer: Analyzer) -> Iterator[Remark]:
    """In reading order."""
    for part, first in with_starts(collection.parts):
        yield from _remarks_in(part, chosen[first : first + len(part.records)], analyzer)


def _remarks_in(part: Part, chosen: Bools, analyzer: Analyzer) -> Iterator[Remark]:
    records, batch = part
    row_of = owners(batch.bounds)
    mentions = ((batch.role != Role.INNER) & (batch.mention_field == Field.TEXT)).nonzero()[0]
    places = batch.document[row_of[mentions]].astype(np.int64) << 32 | batch.start[mentions]
    order = places.argsort(kind="stable")
    mentions, places = mentions[order], places[order]
    for document in chosen.nonzero()[0].tolist():
        record = records[document]
        for start, end in _sentences_with_a_cue(record.text):
            low, high = places.searchsorted([document << 32 | start, document << 32 | end])
            for mention in mentions[low:high].tolist():
                row, first, last = row_of[mention], batch.start[mention], batch.end[mention]
                before, after = record.text[start:first], record.text[last:end]
                term = record.text[first:last]
                clarity = clarity_of(
                    before,
                    after,
                    is_subject=not before and not start and term == record.title.strip(),
                    can_be_company=batch.kind[row] not in (Kind.TERM, Kind.NAME),
                )
                kana = _READ_AS.match(after)
                if clarity or kana:
                    # The form that is written here, whatever this document has joined it to.
                    own = np.intersect1d(
                        analyzer.keys_of([term]), batch.alias_key[batch.alias_row == row]
                    )
                    yield Remark(
                        int(own[0] if len(own) else batch.key[row]),
                        batch.written(np.array([row]), np.array([mention]), records)[0],
                        record.text[start:end] if clarity else None,
                        clarity,
                        kana[1] if kana else None,
                    )


def _sentences_with_a_cue(text: str) -> list[tuple[int, int]]:
    cues = [0, *(cue.start() for cue in _CUE.finditer(text))]
    return [
        (heading.end() if (heading := _HEADING.match(text, start, end)) else start, end)
        for start, end in split_sentences(text)
        if cues[bisect_right(cues, end - 1) - 1] >= start and end - start <= _LONGEST_SENTENCE
    ]
