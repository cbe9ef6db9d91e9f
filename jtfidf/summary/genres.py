"""What minutes and rules ask of a summary: decisions first, and no rule without its limits."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from jtfidf.analysis.outline import Span, Unit
from jtfidf.core.regex import regex
from jtfidf.reading.records import Record
from jtfidf.summary.wording import is_question

# Factors of a sentence's score, in minutes and in rules.
_DECISION, _DETAIL, _DEBATE = 10.0, 3.0, 0.3
_PURPOSE, _FOLLOWS, _SPECIAL_CASE = 2.0, 0.85, 0.6
_LONG_TURN = 6
"""In sentences."""
_OPENING = 200
"""The characters in which a text says what it is."""

# 定例会 議事録, 出席者：…
_MINUTES = regex(
    r"(?:議事録|会議録|議事(?:要旨|概要|メモ)|(?:会議|打ち?合わ?せ|ミーティング|MTG)\s?(?:メモ|記録))(?![ぁ-ん])"
    r"|(?:\A|\n)\W*(?:出席者?|議題\d?|決定事項)[\s:：】]|(?:会議|定例会?|打ち?合わ?せ|ミーティング|MTG)"
    r"[ 　]?(?:[（(][^()（）\n]{1,20}[)）]|[\d/.年月日-]{3,11})?\s*\n\W*(?:日時|開催日|参加)"
)
# 林から、…という提案があった。 and 協議の結果、…: together they are minutes in reported speech.
_REPORTED_PROPOSAL = regex(
    r"(?:より|から)[^。]{0,100}(?:案|要望)が(?:あった|ありました|出た|(?:示|出)され(?:た|ました))。"
)
_REPORTED_OUTCOME = regex(r"(?:議論|協議|審議|検討|採決|話し合い)の(?:結果|末)[、，]")
_AGENDA = regex(r"\W?(?:議題|議案)\s?\d|第\d+号議案")
_INTERVIEWER = regex(r"[―—─]|[QＱAＡ問答]\d*\W*\Z")
_CHAIR = regex(r"(?<!副)(?:議長|会長|委員長|理事長|座長|部長|社長|所長|校長)|司会|進行")
# 決定事項, 結論：…
_DECIDED = regex(
    r"[\W\d]*(?:(?:決定|決議|合意|承認)(?:事項|内容)?|結論|決まったこと|(?:審議)?結果)(?:\W|\Z)"
)
# 試行することにします。 原案どおり可決された。
_RESOLVES = regex(
    r"(?:こと[とに](?:し(?:ます|た|ました)|する|いたします|な(?:った|りました))|で決まり.{0,3}|で(?:合意|一致)(?:し.{1,3})?"
    r"|(?:可決|否決|却下|承認|了承|採択|決定)(?:され(?:た|ました)|し(?:た|ます|ました)|いたします|する|です)?"
    r"|(?:取り下げられ|撤回され|採用されなかっ|不採用と(?:なっ|し))た"
    r"|(?:見送|据え置|保留|継続審議)[^、。]{0,6}(?<!たい)(?<!べきだ)(?<!べきです))[。．]?\Z"
)
# 来月に延期します。 縮小しましょう。 From the chair, these settle the matter.
_SETTLES = regex(
    r"(?:[とに](?:します|する|したい(?:と思います)?|いたします)|ましょう|よう|で(?:いき|行き|進め)ます|で(?:いく|行く|進める|[い行]こう)"
    r"|(?:延期|中止|採用|導入|継続|廃止|実施|維持|変更|判断)(?:します|する|しません|しない)|でよろしい(?:でしょう|です)か)[。．？]?\Z"
)
# 会議を始めましょう。 分かりました。
_PROCEDURE = regex(
    r"[開閉散]会|次回[はの]|以上(?:です|で|を)|(?:始め|移り|入り|終わり)ま|(?:採決|お諮り)(?:し|いたし|を)|お願い(?:いた)?します"
    r"|(?:承知|了解)(?:いた)?し|[分わ]かりました|ありがとう|議題は"
)
_ASSENTS = regex(r"(?:はい[、。])?(?:承知|了解|[分わ]かりました|かしこまり|ありがとう|異議)")
# （賛成5名で可決）
_VOTE = regex(r"[（(].*(?:異議|可決|否決|承認|了承|賛成|一致|挙手).*[）)]")
# 値上げすべきだ。
_PROPOSES = regex(r"べき|たい|提案|案が|意見が|どう(?:です|でしょう)?か|[ばが](?:よい|いい|十分)")
# その案は取り下げます。
_WITHDRAWS = regex(r"(?:取り下げ|撤回し?)(?:る|ます|た|ました|する|られた|された)。")
# それは誤りです。 2週間では無理です。
_OBJECTS = regex(
    r"反対|賛成でき|無理|誤り|違います|困[りる]|難し|できな|できません|では(?:なく|ない。|ありません)|ならない|考えてい[なま]|おそれ|懸念|取り下げ|撤回"
)

# 旅費規程, 利用のきまり
_RULES = regex(
    r"(?:規[程定則約]|[細会]則|条例|約款|要[領綱項]|きまり|決まり|ルール|手順書?|手引き?|マニュアル|ガイドライン|利用案内|ポリシー|心得|基準)"
    r"(?:[（(].*[）)])?\W*\Z"
)
_ARTICLE = regex(r"第\s?[\d一二三四五六七八九十]+\s?条")
# 2: a later paragraph of an article. (2) and ② are items of a list.
_LATER_PARAGRAPH = regex(r"\d+\s*\Z")
# この場合、…  …の団体は無料になります。  …のときは、事後の申請で足りる。
_LIMITS = regex(
    r"\A(?:なお|ただ|但し|もっとも|※|[こそ]の(?:場合|とき|際|方法|うち)|これ)|前\d?[項号]|同項|第\d項|かかわらず|関わらず"
    r"|[はば].*(?:無料|免除|減免|減額|半額|割引|加算|不要|足りる|対象外|例外|除[くき外]|限[るりら]|限度|上限|までで|までと|問[わい][なま]|要しない|要りません)"
    r"|(?:場合|とき|者|限り)に?は.*(?:せず|しない|しません|できる|できます|認め|構いません|差し支え|よい)"
)
# 前条の規定にかかわらず, but not 就業規則第42条
_CITES = regex(
    r"(?<![一-鿿])(前条|第\d+条)([^、。]{0,12}(?:かかわらず|関わらず)|の規定は.*適用しない)?"
)
# この規程は、…を定める。
_STATES_PURPOSE = regex(r"(?:この|本)[^、。]{1,8}は.*(?:定め|目的と|適用)")
_REASON = regex(r"(?:ため|から)(?:だ|です|である)?[。．]\Z")
_CONDITIONAL = regex(r"[^。]{0,30}(?:場合|とき)に?は")


class Line(NamedTuple):
    place: int
    unit: Unit
    speaker: str
    marker: str
    said: str
    """Without its speaker's label or its number."""


class Demands(NamedTuple):
    """By the places of sentences."""

    factors: dict[int, float]
    needs: dict[int, list[int]]
    decisions: set[int]

    def need(self, line: Line, *others: Line) -> None:
        self.needs.setdefault(line.place, []).extend(other.place for other in others)


def said(text: str, unit: Unit) -> str:
    """A unit's text without its speaker's label or its number."""
    start, end = unit.span
    labels = (span[1] for span in (unit.speaker, unit.marker) if span and span[1] < end)
    return text[max([start, *labels]) : end].strip() or text[start:end]


def refers_to_proposal(sentence: str) -> bool:
    return sentence.startswith(("この案", "その案", "この提案", "その提案"))


def opens_paragraph(marker: str) -> bool:
    """Whether this is the number of an article or of its paragraph, and not of a list's item."""
    return bool(_ARTICLE.match(marker) or _LATER_PARAGRAPH.match(marker))


def demands(record: Record, units: Sequence[Unit]) -> Demands:
    """Nothing, for a text that is neither minutes nor rules."""
    text, found = record.text, Demands({}, {}, set())
    is_dialogue = _is_dialogue(text, units)
    is_minutes = _MINUTES.search(f"{record.title}\n{text[:_OPENING]}") or (
        _REPORTED_OUTCOME.search(text) and _REPORTED_PROPOSAL.search(text)
    )
    is_rules = any(
        _RULES.search(title) for title in (record.title, text[:_OPENING].strip().partition("\n")[0])
    ) or any(
        _ARTICLE.match(text, unit.span[0]) and not unit.speaker for unit in units if unit.marker
    )
    if not (is_minutes or is_dialogue or is_rules):
        return found
    lines = [
        Line(place, unit, _at(text, unit.speaker), _at(text, unit.marker), said(text, unit))
        for place, unit in enumerate(units)
        if unit.kind not in ("heading", "header")
    ]
    sections = [list(each) for _, each in groupby(lines, lambda line: line.unit.headings)]
    if is_minutes or (is_dialogue and not is_rules):
        _read_minutes(text, sections, bool(is_minutes), found)
    else:
        for section in sections:
            _read_rules(section, found)
        _link_articles(lines, found)
    return found


def _is_dialogue(text: str, units: Sequence[Unit]) -> bool:
    """Short turns fill the text. A paper's 手法A： and 手法B： only look like speakers."""
    spoken = [unit.speaker for unit in units if unit.speaker]
    turns = {*spoken}
    speakers = {_at(text, span) for span in turns if not _INTERVIEWER.match(text, *span)}
    return len(speakers) > 1 and len(units) / 2 < len(spoken) <= _LONG_TURN * len(turns)


def _at(text: str, span: Span | None) -> str:
    return text[slice(*span)] if span else ""


def _read_minutes(text: str, sections: list[list[Line]], is_formal: bool, found: Demands) -> None:
    items = [item for section in sections for item in _agenda_items(section)]
    chairs = _chairs(items)
    for item in items:
        topic = item[:1] if _AGENDA.match(item[0].said) and item[1:] else []
        turns = _turns(item[len(topic) :])
        if any(_DECIDED.match(text, *span) for span in item[0].unit.headings[-1:]):
            decided = turns
        else:
            decided = [list(_decisions(turns, at, chairs)) for at in range(len(turns))]
        if is_formal and not any(decided):
            decided = _summing_up(turns, chairs)
        _read_agenda_item(turns, decided, found)
        for line in item:
            found.need(line, *topic)


def _agenda_items(section: list[Line]) -> list[list[Line]]:
    """【議題2】広報 opens an item, even where it is not set as a heading."""
    items: list[list[Line]] = []
    for line in section:
        if not items or _AGENDA.match(line.said):
            items.append([])
        items[-1].append(line)
    return items


def _turns(lines: Sequence[Line]) -> list[list[Line]]:
    return [list(turn) for _, turn in groupby(lines, lambda line: line.speaker or line.unit.block)]


def _chairs(sections: list[list[Line]]) -> set[str]:
    """Those with a chair's title, and whoever has the last word most often."""
    speakers = [
        [
            turn[0].speaker
            for turn in _turns(section)
            if turn[0].speaker and not _ASSENTS.match(turn[0].said)
        ]
        for section in sections
    ]
    chairs = {speaker for each in speakers for speaker in each if _CHAIR.search(speaker)}
    closers = Counter(each[-1] for each in reversed(speakers) if each)
    return chairs | {speaker for speaker, _ in closers.most_common(1)}


def _decisions(turns: list[list[Line]], at: int, chairs: set[str]) -> Iterator[Line]:
    turn, is_last = turns[at], at == len(turns) - 1
    # 赤に変えましょう is only a proposal, if it opens the debate or meets an objection.
    is_open = not is_last and (at == 0 or any(_OBJECTS.search(each.said) for each in turns[at + 1]))
    may_settle = is_last or (turn[0].speaker in chairs and not is_open)
    for line, following in zip(turn, [*turn[1:], None], strict=True):
        if _VOTE.fullmatch(line.said):
            continue
        is_voted = following is not None and _VOTE.fullmatch(following.said)
        concludes = may_settle or line.said.startswith(("では", "それでは", "じゃあ"))
        is_settled = concludes and _SETTLES.search(line.said) and not _PROCEDURE.search(line.said)
        is_resolved = _RESOLVES.search(line.said) and not is_question(line.said)
        is_marked = _DECIDED.match(line.said) or line.said.startswith(("→", "⇒"))
        if is_voted or is_settled or is_resolved or is_marked:
            yield line


def _summing_up(turns: list[list[Line]], chairs: set[str]) -> list[list[Line]]:
    """For each turn, its decisions, where none is worded as one.

    They are the chair's last word or, in a report without speakers, what follows the last proposal.
    """
    last = [line for turn in turns[2:][-2:] for line in turn if line.speaker in chairs]
    lines = [line for turn in turns for line in turn]
    if not any(line.speaker for line in lines):
        proposals = [at for at, line in enumerate(lines) if _PROPOSES.search(line.said)]
        last = lines[proposals[-1] + 1 :][-2:] if proposals else []
    telling = {
        line.place for line in last if not (_PROCEDURE.search(line.said) or is_question(line.said))
    }
    return [[line for line in turn if line.place in telling] for turn in turns]


def _read_agenda_item(turns: list[list[Line]], decided: list[list[Line]], found: Demands) -> None:
    """Backwards, so that all that was said knows how it ended."""
    outcome: list[Line] = []
    reply: list[Line] = []
    withdrawal: list[Line] = []
    for turn, decisions in zip(reversed(turns), reversed(decided), strict=True):
        objections = [line for line in reply if _OBJECTS.search(line.said)][:1]
        for objection in objections:
            # 賛成できない says nothing without what it opposes.
            found.need(
                objection, next((line for line in turn if _PROPOSES.search(line.said)), turn[-1])
            )
        for line, following in pairwise(turn):
            if _VOTE.fullmatch(following.said):
                found.need(line, following)
        if decisions:
            outcome = decisions[:1]
            found.decisions.update(line.place for line in decisions)
        withdrawal = [line for line in turn if _WITHDRAWS.search(line.said)][-1:] or withdrawal
        _link_proposals(
            [line for line in turn if line not in decisions or refers_to_proposal(line.said)],
            withdrawal,
            found,
        )
        for line in turn:
            found.need(line, *outcome, *([] if decisions else objections))
            if decisions and line is decisions[0]:
                found.factors[line.place] = _DECISION
            elif _PROCEDURE.search(line.said) or (
                outcome and not decisions and turn is not turns[0]
            ):
                found.factors[line.place] = _DEBATE
            elif decisions and line.place > decisions[0].place:
                found.factors[line.place] = _DETAIL
        reply = turn if turn[0].speaker and not decisions else []


def _link_proposals(turn: list[Line], withdrawal: list[Line], found: Demands) -> None:
    """After …案が示された, 費用を抑えられる is said of that proposal, and is no fact."""
    reported: list[Line] = []
    for line in turn:
        if _REPORTED_PROPOSAL.search(line.said):
            reported = [line]
        found.need(line, *reported)
        if _PROPOSES.search(line.said):
            found.need(line, *(each for each in withdrawal if each.place > line.place))


def _read_rules(section: list[Line], found: Demands) -> None:
    paragraph: list[Line] = []
    for before, line in zip([None, *section], section, strict=False):
        is_new = before is None or before.unit.block != line.unit.block
        if _STATES_PURPOSE.match(line.said):
            found.factors[line.place] = _PURPOSE
        elif _CONDITIONAL.match(line.said) or _is_one_of_many(line, section[0]):
            found.factors[line.place] = _SPECIAL_CASE
        elif not is_new:
            found.factors[line.place] = _FOLLOWS
        if before is not None and line.unit.kind != "row" and _limits(line, before, is_new):
            found.need(line, paragraph[0] if is_new else before)
            # A reason may stand between a rule and its ただし.
            for rule in (
                paragraph if is_new else paragraph[-2 if _REASON.search(before.said) else -1 :]
            ):
                found.need(rule, line)
        if is_new:
            paragraph = []
        paragraph.append(line)


def _is_one_of_many(line: Line, first: Line) -> bool:
    """A step, an item or a later paragraph says less than the rule over it."""
    if line.marker:
        return not _ARTICLE.match(line.marker)
    return bool(line.unit.headings) and line.unit.block != first.unit.block


def _link_articles(lines: list[Line], found: Demands) -> None:
    """前条に違反した者 needs that article, and 第3条の規定にかかわらず is needed by it."""
    articles: dict[str, Line] = {}
    for line in lines:
        if number := _ARTICLE.match(line.marker):
            articles.setdefault(number[0], line)
    previous = dict(zip(list(articles)[1:], articles.values(), strict=False))
    current = ""
    for line in lines:
        if number := _ARTICLE.match(line.marker):
            current = number[0]
        for cited in _CITES.finditer(line.said):
            if rule := previous.get(current) if cited[1] == "前条" else articles.get(cited[1]):
                found.need(line, rule)
                if cited[2]:
                    found.need(rule, line)


def _limits(line: Line, before: Line, is_new_paragraph: bool) -> bool:
    """The next article or step is a rule of its own, whatever its wording."""
    if not _LIMITS.search(line.said):
        return False
    if not is_new_paragraph or line.unit.marker is None:
        return True
    return before.unit.marker is not None and bool(_LATER_PARAGRAPH.match(line.marker))
