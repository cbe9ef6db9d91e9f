"""Minutes: the outcome of each agenda item comes first, and no remark is shown without it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import chain, groupby, pairwise

from jtfidf.analysis.outline import Span
from jtfidf.core.regex import regex
from jtfidf.summary.demands import ASIDE, Demands, Line
from jtfidf.summary.wording import is_question

# Factors of a sentence's score.
_OUTCOME, _SUBJECT, _DETAIL, _DEBATE = 10.0, 4.0, 3.0, 0.25
_SHORT = 20
"""In characters: そのようにいたします does not say what."""

# 林から、…という提案があった。 and 協議の結果、…: together they are minutes in reported speech.
_REPORTED_PROPOSAL = regex(
    r"(?:より|から)[^。]{0,100}(?:案|要望)が(?:あった|ありました|出た|(?:示|出)され(?:た|ました))。"
)
_REPORTED_OUTCOME = regex(r"(?:議論|協議|審議|検討|採決|話し合い)の(?:結果|末)[、，]")
_ARROWS = ("→", "⇒")
_AGENDA = regex(r"\W?(?:議題|議案)\s?\d|第\d+号議案")
# 次は会費の件です。
_NEXT_SUBJECT = regex(
    r"(?:では|それでは|じゃあ)?[、，]?(?:まず|次[、はにの]|続いて|最後に|あと[、，]|もう[一1ひ]|\d(?:つ|点|件)目).*(?:件|について|議題|話)"
)
_CHAIR = regex(r"(?<!副)(?:[議会座部社所校園店院]長|委員長|理事長|工場長)|司会|進行")
# 決定事項, 結論：…
_DECIDED = regex(
    r"[\W\d]*(?:今回の|本日の|主な)?(?:(?:決定|決議|議決|合意|承認)(?:事項|内容)?|結論|\w{0,4}決(?:まっ|め)たこと|(?:審議|協議|採決)?結果)(?:\W|\Z)"
)
# 主な意見: a part of an agenda item, and not its subject.
_STAGE = regex(
    r"[\W\d]*(?:主な|事務局|委員)?(?:から)?の?(?:主な)?(?:説明|意見等?|質疑(?:応答)?|議論|討[議論]|採決|提案|概要|(?:打ち?合わ?せ|議事|協議)?内容|議事|メモ)\W*\Z"
)
# 前回の決定事項 may be overturned below.
_FORMAL_HEADING = regex(
    r"[\W\d]*(?:前回|次回|[開閉]会|あいさつ|挨拶|出席|参加者|日時|場所|配[布付]資料)"
)
# Approving these is a matter of form.
_ROUTINE = regex(r"報告|議事録|署名人|議長の?選")
# 試行することにします。 原案どおり可決された。 次回に持ち越し
_RESOLVES = regex(
    r"(?:こと[とに](?:し(?:ます|た|ました)|する|いたします|な(?:った|りました))|で決まり.{0,3}|(?:で|意見が)(?:合意|一致|妥結|決着)(?:し.{1,3})?"
    r"|(?:可決|否決|却下|承認|了承|採択|決定|決議|議決|選[任定])(?:され(?:た|ました)|し(?:た|ます|ました)|いたします|する|です)?|(?:を決め|と決し)(?:た|ました)"
    r"|(?:取り下げられ|撤回され|採用されなかっ|不採用と(?:なっ|し))た"
    r"|(?:見送|据え置|保留|継続(?:審議|協議)|持ち越|(?:再度?|改めて|もう一度)(?:審議|協議|検討|お諮り|判断))[^、。]{0,7}(?<!たい)(?<!べきだ)(?<!べきです)(?<!である)(?<!か))[。．]?\Z"
)
_IN_THE_END = regex(
    r"(?:その|議論の|協議の|審議の|検討の|話し合いの)(?:結果|末)[、，]|最終的に|結局"
)
# 来月に延期します。 縮小しましょう。 From the chair, these settle the matter.
_SETTLES = regex(
    r"(?:[とに](?:します|する|したい(?:と思います)?|いたします)|ましょう|よう|で(?:いき|行き|進め)ます|で(?:いく|行く|進める|[い行]こう)|方向で"
    r"|(?:延期|中止|採用|導入|継続|廃止|実施|維持|変更|判断)(?:します|する|しません|しない)|でよろしい(?:でしょう|です)か)[。．？]?\Z"
)
# 市長, 都市整備部長: those who answer for a government or a company.
_OFFICIAL = regex(r"(?<!委員)(?<!議)(?<!座)長(?![\w])|大臣|知事|参考人|\A\W*答|会社")
# 4月から実証運行いたします。 再開を目指します。
_COMMITS = regex(
    r"(?<!お答え)(?<!お願い)(?<!説明)(?<!報告)(?<!お[詫わ]び)"
    r"(?:いたします|[^ぁ-ん]します|[^ぁ-ん]する|[めげ]ます|[めげ]る|(?:予定|方針)で(?:す|ございます|ある))。"
)
# 原案のとおり承認された。 It does not say what.
_ONLY_VERDICT = regex(
    r"(?:原案|提案|事務局案)の?[とど]おり|(?:本|[こそ]の)(?:議案|案|件|提案)|これを|そのように|それで(?!は)"
    r"|\A採決(?:[^を]|を除){0,40}[可否]決"
    r"|(?:異議なく|一致で|多数で|\A)[、，]?(?:承認|可決|了承|否決|継続審議)"
)
_APPROVES = regex(r"を(?:了承|承認)(?:した|しました)。")
# 会議を始めましょう。 分かりました。 日時：…
_PROCEDURE = regex(
    r"[開閉散]会|\A\W*次回|説明を求め|以上(?:です|で|を)|(?:\A|[、は]|(?:会議?|議事|ミーティング|定例)を)(?:始め|終わり)ま|に(?:移り|入り)ま|\A.{0,12}(?:採決|お諮り)(?:し|いたし|を)"
    r"|\A\D{0,20}お願い(?:いた)?します|(?:承知|了解)(?:いた)?[しで]|[分わ]かりました|ありがとう|議題は|会議?を開催し|議長とな"
    r"|速記|分で終|休憩(?:いた)?し|お昼に|お疲れ|(?:ほか|他)に(?:質疑は)?(?:あり|ござい|ない)|質[問疑]を終[わ了結]|理事会で協議|一般質問を行|議題と(?:いた)?します|登壇|\A[（(〔]拍手"
    r"|\A[\W\d]*(?:日時|開催日|場所|会場|[出欠]席者?|参加者?|司会|記録|書記)[\W\s]|[出欠]席\S{0,5}\d+名"
)
_ASSENTS = regex(
    r"(?:はい[、。])?(?:承知|了解|[分わ]かりました|かしこまり|ありがとう|異議)|はい[、。]"
)
# （賛成5名で可決）
_VOTE = regex(r"[（(].*(?:異議|可決|否決|承認|了承|賛成|一致|挙手).*[）)]")
# 値上げすべきだ。
_PROPOSES = regex(
    r"べき|たい|提案|計画で|案[がも]|意見[がも]|どう(?:です|でしょう)?か|ないでしょうか|[ばが](?:よい|いい|十分)"
)
# …との懸念が示された。
_REPORTED_VIEW = regex(r"(?:懸念|指摘|声|要望|質問)[がも]|と(?:述べ|指摘し|主張し)")
# その案は取り下げます。
_WITHDRAWS = regex(r"(?:取り下げ|撤回し?)(?:る|ます|た|ました|する|られた|された)。")
# それは誤りです。 2週間では無理です。
_OBJECTS = regex(
    r"反対|賛成でき|無理|誤り|違います|困[りる]|難し|厳し|できな(?!いでしょうか)|できません(?!か)|では(?:なく|ない。|ありません)|ならない|考えてい[なま]|おそれ|懸念|取り下げ|撤回"
)
# 6月から実施します。 has none of these.
_SAYS_WHAT = regex(r"[はをもが]|こと")
# → 動画は見ない人が出る。（安西）: a remark and its speaker, though it has an arrow.
_SIGNED = regex(r"[。？?][（(](?!担当|済|[了承決可否])[^\d（()）]{1,8}[)）]\Z")
_FIGURE = regex(r"\d")
# 安全が第一です。 説明してください。 In a summing up, these are its reason and its errand.
_NO_ACT = regex(r"(?:です|ません|ください|(?<!た)[いだ]|ある)[ねよ]?[。．]?\Z")

Turn = list[Line]


class _Force(IntEnum):
    """How surely a line is the outcome."""

    NONE = 0
    SUMS_UP = 1
    SETTLES = 2
    RESOLVES = 3
    RECORDED = 4


def is_reported(text: str) -> bool:
    return bool(_REPORTED_OUTCOME.search(text) and _REPORTED_PROPOSAL.search(text))


def read(text: str, lines: Sequence[Line], is_formal: bool, found: Demands) -> None:
    """A mere dialogue may be an interview, so it has only decisions that are worded as such."""
    found.factors.update((line.place, ASIDE) for line in lines if _is_formality(line))
    # 園長「…」
    unquoted = (line._replace(said=line.said.strip("「」")) for line in lines)
    items = list(_agenda_items(text, [*filter(_is_business, unquoted)]))
    chairs = _chairs(items)
    has_list = any(
        _DECIDED.match(line.heading) and not _subject(text, line) for line in chain(*items)
    )
    for item in items:
        topic = item[:1] if _AGENDA.match(item[0].said) and item[1:] else []
        turns = _turns(item[len(topic) :])
        promises = _promises(turns) if is_formal else []
        force = _decisions(turns, chairs)
        if is_formal and not (force or promises):
            force = _summing_up(turns, chairs)
        for remark in _signed_remarks(text, item, found):
            force.pop(remark, None)
            found.factors[remark.place] = ASIDE
        _link_remarks(turns, force, found)
        if force:
            has_subject = bool(topic or _subject(text, item[0])) and len(items) > 1
            _rank(turns, force, has_subject, has_list, found)
        elif is_formal:
            # In a mere report, a later sentence of a paragraph is a detail of its first.
            for first, *others in turns:
                found.refines.update(
                    (line.place, first.place) for line in others if not line.speaker
                )
        for line in promises:
            if line not in force:
                found.factors[line.place], found.needs[line.place] = _SUBJECT, []
                found.points.add(line.place)
        for line in item:
            found.need(line, *topic)
        _link_arrows(item, found)


def _signed_remarks(text: str, item: list[Line], found: Demands) -> Iterator[Line]:
    """Signed lines that are not worded as decisions. Any signed line keeps its signature."""
    for _, block in groupby(item, lambda line: line.unit.block):
        lines = list(block)
        start, end = lines[-1].unit.span
        for line in lines if _SIGNED.search(text, start - 1, end) else ():
            found.need(line, lines[-1])
            if not _force(line._replace(said=line.said.lstrip("".join(_ARROWS))), False):
                yield line


def _link_arrows(item: list[Line], found: Demands) -> None:
    """A single → concludes its item. Each of several replies to the line above it."""
    replies = [pair for pair in pairwise(item) if pair[1].said.startswith(_ARROWS)]
    for above, reply in replies if len(replies) > 1 else ():
        found.need(reply, above)
        found.need(above, reply)


def _is_business(line: Line) -> bool:
    return not _FORMAL_HEADING.match(line.heading) or bool(line.speaker)


def _is_formality(line: Line) -> bool:
    return not _is_business(line) or bool(_PROCEDURE.search(line.said))


def _is_statement(line: Line) -> bool:
    """Not the title of the minutes, nor their date."""
    return bool(line.speaker or line.marker or "。" in line.said) and not _is_formality(line)


def _subject(text: str, line: Line) -> list[Span]:
    """The headings that say what it is about, which the title at the very top does not."""
    return [
        span
        for span in line.unit.headings
        if span[0] and not (_DECIDED.match(text, *span) or _STAGE.match(text, *span))
    ]


def _agenda_items(text: str, lines: list[Line]) -> Iterator[list[Line]]:
    """【議題2】広報 and 次は会費の件です open an item, as a heading does."""
    for _, section in groupby(lines, lambda line: _subject(text, line)):
        item: list[Line] = []
        for line in section:
            if item and (_AGENDA.match(line.said) or _NEXT_SUBJECT.match(line.said)):
                yield item
                item = []
            item.append(line)
        yield item


def _turns(lines: Sequence[Line]) -> list[Turn]:
    return [list(turn) for _, turn in groupby(lines, lambda line: line.speaker or line.unit.block)]


def _chairs(items: list[list[Line]]) -> set[str]:
    """Those with a chair's title or who call the next item, and who most often speaks last."""
    speakers = [
        [
            turn[0].speaker
            for turn in _turns(item)
            if turn[0].speaker and not all(_ASSENTS.match(line.said) for line in turn)
        ]
        for item in items
    ]
    chairs = {speaker for each in speakers for speaker in each if _CHAIR.search(speaker)}
    chairs |= {
        line.speaker for line, *_ in items if line.speaker and _NEXT_SUBJECT.match(line.said)
    }
    closers = Counter(each[-1] for each in reversed(speakers) if each)
    return chairs | {speaker for speaker, _ in closers.most_common(1)}


def _decisions(turns: list[Turn], chairs: set[str]) -> dict[Line, _Force]:
    found: dict[Line, _Force] = {}
    for at, (turn, reply) in enumerate(zip(turns, [*turns[1:], []], strict=True)):
        # 赤に変えましょう is only a proposal, if it opens the debate or meets an objection.
        is_open = at == 0 or any(_OBJECTS.search(each.said) for each in reply)
        may_settle = not reply or (turn[0].speaker in chairs and not is_open)
        forces = {line: force for line in turn if (force := _force(line, may_settle))}
        for vote in _vote(turn):
            # What was put to the vote is the outcome, however it is worded.
            put = [line for line in turn if line.place < vote.place]
            voted = [line for line in put if line in forces] or put[-1:]
            forces |= dict.fromkeys(voted, _Force.RECORDED)
        found |= forces
    return found


def _promises(turns: list[Turn]) -> list[Line]:
    """What an official, asked in an assembly or at a briefing, says will be done."""
    return [
        line
        for asked, turn in pairwise(turns)
        if _OFFICIAL.search(turn[0].speaker) and any(is_question(each.said) for each in asked)
        for line in turn
        if _COMMITS.search(line.said) and len(line.said) > _SHORT and not _is_formality(line)
    ]


def _vote(turn: Turn) -> list[Line]:
    return [line for line in turn[1:] if _VOTE.fullmatch(line.said)][:1]


def _force(line: Line, may_settle: bool) -> _Force:
    if _VOTE.fullmatch(line.said):
        return _Force.NONE
    is_listed = _DECIDED.match(line.heading) and not _is_formality(line)
    is_marked = _DECIDED.match(line.said) or line.said.startswith(_ARROWS)
    if is_listed or is_marked:
        return _Force.RECORDED
    if (_RESOLVES.search(line.said) or _IN_THE_END.match(line.said)) and not is_question(line.said):
        return _Force.RESOLVES
    concludes = line.said.startswith(("では", "それでは", "じゃあ")) and not is_question(line.said)
    # Any two of the right speaker, the right opening and the right ending will do.
    signs = may_settle + concludes + bool(_SETTLES.search(line.said))
    return _Force.SETTLES if signs > 1 and not _PROCEDURE.search(line.said) else _Force.NONE


def _summing_up(turns: list[Turn], chairs: set[str]) -> dict[Line, _Force]:
    """The chair's last word or, in a report without speakers, what follows the last opinion."""
    last = [line for turn in turns[2:][-2:] for line in turn if line.speaker in chairs]
    lines = [line for turn in turns for line in turn]
    if not any(line.speaker for line in lines):
        views = [
            at
            for at, line in enumerate(lines)
            if _PROPOSES.search(line.said) or _REPORTED_VIEW.search(line.said)
        ]
        is_opinion = _STAGE.match(lines[-1].heading) and lines[-1].marker
        last = lines[views[-1] + 1 :][-2:] if views and not is_opinion else []
    telling = (line for line in last if _is_statement(line) and not is_question(line.said))
    return dict.fromkeys(telling, _Force.SUMS_UP)


def _rank(
    turns: list[Turn], force: dict[Line, _Force], has_subject: bool, has_list: bool, found: Demands
) -> None:
    """One outcome, then what it is about and its details. The debate comes last."""
    lines = [line for turn in turns for line in turn]
    turn_of = {line: at for at, turn in enumerate(turns) for line in turn}
    outcome = max(
        force, key=lambda line: (force[line], turn_of[line], not _NO_ACT.search(line.said))
    )
    # A list of decisions says the same as the debate above it, and more briefly.
    listed = {line.unit.block: line for line in reversed(force) if _DECIDED.match(line.heading)}
    debate = ASIDE if has_list or listed else _DEBATE
    detail = _DEBATE if has_list and not listed else _DETAIL
    for line in lines:
        follows = turn_of[line] == turn_of[outcome] and line.place > outcome.place
        # そのように決定します only repeats the outcome.
        is_echo = line.place > outcome.place and is_verdict(line.said)
        is_detail = (line in force and not is_echo) or (follows and not has_list)
        if not _is_formality(line):
            found.factors[line.place] = detail if is_detail else debate
    for line in listed.values() or [outcome] * (not has_list):
        found.factors[line.place] = _DETAIL if _ROUTINE.search(line.heading) else _OUTCOME
    found.points.update(line.place for line in force)

    earlier = [line for line in lines if line.place < outcome.place and _is_statement(line)]
    if _ONLY_VERDICT.search(outcome.said):
        motions = [line for line in earlier if line in force or _PROPOSES.search(line.said)]
        subject = (motions or earlier)[:1]
        is_moved = any(_PROPOSES.search(line.said) for line in subject)
        found.need(outcome, *subject * (is_moved or not has_subject))
    else:
        subject = earlier[: not (has_subject or listed)]
        if _takes_up_a_proposal(outcome):
            found.need(outcome, *[line for line in earlier if _PROPOSES.search(line.said)][-1:])
    found.factors.update((line.place, _SUBJECT) for line in subject)


def _takes_up_a_proposal(outcome: Line) -> bool:
    """解約を了承した and では2階で試しましょう do not say all of what was agreed to."""
    said = outcome.said.removeprefix("それ").removeprefix("では")
    if outcome.speaker:
        return not _SAYS_WHAT.search(said)
    return len(said) < 3 * _SHORT and bool(_APPROVES.search(said))


def _link_remarks(turns: list[Turn], force: dict[Line, _Force], found: Demands) -> None:
    """Backwards, so that all that was said knows how it ended."""
    outcome: list[Line] = []
    reply: list[Line] = []
    withdrawal: list[Line] = []
    for turn in reversed(turns):
        decisions = sorted((line for line in turn if line in force), key=lambda line: -force[line])
        objections = [line for line in reply if _OBJECTS.search(line.said)][:1]
        for objection in objections:
            # 賛成できない says nothing without what it opposes.
            found.need(
                objection, next((line for line in turn if _PROPOSES.search(line.said)), turn[-1])
            )
        _link_settlement(turn, force, found)
        for line in decisions:
            found.need(line, *(vote for vote in _vote(turn) if vote.place > line.place))
        outcome = decisions[:1] or outcome
        withdrawal = [line for line in turn if _WITHDRAWS.search(line.said)][-1:] or withdrawal
        remarks = [line for line in turn if line not in force]
        _link_proposals(remarks, withdrawal, found)
        for line in remarks:
            found.need(line, *outcome, *([] if decisions else objections))
        reply = turn if turn[0].speaker and not decisions else []


def _link_settlement(turn: Turn, force: dict[Line, _Force], found: Demands) -> None:
    """A decision may take two sentences."""
    for before, line in pairwise(turn):
        says_what = _SAYS_WHAT.search(line.said) or is_verdict(line.said)
        # 凍結は22日から。緊急の修正だけは認める。 The figure is the heart of it.
        lacks_figure = (
            line.speaker and _FIGURE.search(before.said) and not _FIGURE.search(line.said)
        )
        if line in force and (lacks_figure or not says_what) and not _is_formality(before):
            found.need(line, before)


def _link_proposals(turn: Turn, withdrawal: list[Line], found: Demands) -> None:
    """After …案が示された, 費用を抑えられる is said of that proposal, and is no fact."""
    reported: list[Line] = []
    for line in turn:
        if _REPORTED_PROPOSAL.search(line.said):
            reported = [line]
        found.need(line, *reported)
        if _PROPOSES.search(line.said):
            found.need(line, *(each for each in withdrawal if each.place > line.place))


def is_verdict(sentence: str) -> bool:
    return bool(_ONLY_VERDICT.search(sentence))
