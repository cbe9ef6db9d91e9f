"""Rules and notices: the lead, then each section's main rule, and no rule without its limits."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import dropwhile, groupby, pairwise, takewhile

from jtfidf.core.regex import regex
from jtfidf.summary import prose, wording
from jtfidf.summary.demands import ASIDE, Demands, Line

# Factors of a sentence's score.
_KEY, _LEAD, _AFTER_LEAD = 9.0, 6.0, 3.0
_HAS_FIGURE, _BINDS, _LESSER, _MINOR = 2.0, 1.4, 0.5, 0.25
_HAS_MONEY, _ON_TITLE, _LAST_SECTION = 1.5, 1.5, 0.5
_GREETING = 4
"""In sentences."""
_REACH = 8
"""How many sentences back a limit may reach."""

# 第3条, or 第3 in the outlines of local governments
ARTICLE = regex(r"第\s?[\d一二三四五六七八九十]+(?:\s?条|(?=　|\Z))")
# 2: a later paragraph of an article. (2) and ② are items of a list.
_LATER_PARAGRAPH = regex(r"\d+\s*\Z")
# この場合、…  …の団体は無料になります。  …のときは、事後の申請で足りる。
_LIMITS = regex(
    r"\A(?:なお|ただ|但し|もっとも|[こそ]の(?:場合|とき|際|方法|うち)|これ(?!まで))|前\d?[項号]|同項|第\d項|かかわらず|関わらず"
    r"|[はば].*(?:無料|免除|減免|減額|半額|割引|加算|不要|足りる|問[わい][なま]|要しない|要りません)"
    r"|対象外|例外|除[くき外]|限[るりら]|限度|上限|までで|までと|含[まみ](?:ない|ません)|次第|時点で|ものでは[なあ]"
    r"|(?:場合|とき|者|限り)に?は.*(?:せず|しない|しません|できる|できます|認め|構いません|差し支え|よい)"
)
# 再婚の場合は1万円とする。 夜間は当番に連絡する。
_OTHER_CASE = regex(r"[^、]*(?:場合|とき|夜間|休日)に?は")
# 売上は過去最高でした。一方、最終損益は赤字です。
_SETBACK = regex(r"(?:一方|他方|反面).*(?:赤字|損失|減[益収少]|下回|悪化|遅れ|中止|値上げ)")
_FORBIDS = regex(
    r"禁止|お断り|だけです|(?:でき|なり|認め(?:られ)?)ません|(?:でき|はなら|認め)ない|(?:対象に?は?な|対象とし)[^。]{0,2}(?:ない|ません)"
)
_ALLOWS = regex(
    r"(?:でき(?:る|ます)|てもよい|てよい|構いません|認め(?:る|ます)|可能です|が対象です)。"
)
# 8,000円安くなります※1。
_NOTE_MARK = regex(r"※\d?")
# 前条の規定にかかわらず, but not 就業規則第42条
_CITES = regex(
    r"(?<![一-鿿])(前条|第\d+条)([^、。]{0,12}(?:かかわらず|関わらず)|の規定は.*適用しない)?"
)
# この規程は、…を定める。 It says no more than the title.
_STATES_PURPOSE = regex(r"(?:この|本)[^、。]{1,30}は.*(?:定め|目的と|まとめ|示[すし])")
# 次のことをお守りください。
_INVOKES_THE_REST = regex(
    r"(?:次|以下|下記)の[^、。]{1,8}[をに].{0,6}(?:守|同意|[確承]認|読み|協力)"
)
# 休憩は第18条の定めるところによる。 会員とは…をいう。 期末配当に変更はありません。
_SAYS_NOTHING_NEW = regex(
    r"(?:定め(?:るところ)?による|別[に途]定め(?:る|ます)|準用(?:する|します)|変更は(?:ありません|ございません))。"
    r"|\A[^、。]{1,15}とは[、，][^\d]*(?:をい[うい]|を指[しす])"
)
_TO_THE_POINT = regex(r"(?:さて[、，]?)?この(?:たび|度)|.*(?:下記|以下|次)の(?:とおり|通り).{5}")
_SEE_BELOW = regex(r"(?:下記|以下|次)の(?:とおり|通り)")
_REASON = regex(r"(?:ため|から)(?:だ|です|である)?[。．]\Z")
# 月額500円, 週3日, 30分以内
_FIGURE = regex(
    r"\d[万千億]?(?:[円%％割倍]|[日年分歳回件名人冊点匹台個本泊]|[かカヵケヶ箇]月|時|週間|営業日|[a-zA-Zァ-ヶ]{1,6}(?:まで|以|を超))|無料|半額"
)
_MONEY = regex(r"\d[万千億]?円|[全半]額")
# 届け出なければならない。 禁止します。 220円に引き上げます。
_OBLIGES = regex(
    r"(?:ければ|ては)(?:な[らり]|いけ)|禁止|できません|必ず|必要です|だけです|上限|対象者?は|が対象|に限[るり]"
    r"|引き[上下]げ|値[上下]げ|改定[しすい]|廃止|終了|に変わ|をいただ|無償|回収|赤字"
)
# Any such text has these sections, and they are never its point.
_BOILERPLATE = regex(
    r"定義|用語|改廃|[附付]\s?則|施行|管轄|準拠法|雑則|補則|委任|協議|その他|問い?合わ?せ|連絡先|よくある|Q&A|FAQ"
    r"|背景|経緯|コメント|メッセージ|(?:会社|企業|調査)概要|(?:会社|法人|大学).{0,20}について|採用情報|略歴|再発防止|参考"
)
_SECONDARY = regex(r"申請(?!期)|手続|保管|返還|違反|罰|懲戒|取り?消|停止|免責|理由|今後")
_HIGHLIGHTS = regex(r"ポイント|ハイライト|サマリ|要点|トピックス")
_STEPS = regex(r"手順|流れ|ステップ|(?i:step)")
# 5GBまでは無料です。 引き続き使えます。 The catch comes next.
_SOOTHES = regex(r"無料|引き続き|これまで[どと]おり|従来[どと]おり")
# 日時：…
_KEY_FIELD = regex(
    r"(?:\w{0,4}(?:日時|期間|期限|区域|場所|会場|価格|料金|[率額])|対象\w{0,3})\s*[：:　]"
)
# 前回予想, 改定前
_FORMER = regex(r"\W*(?:前回|現行|(?:修正|変更|改[定正])前)")
# 【断水の日時】, 2. 対象製品
_KEY_HEADING = regex(
    r"日時|日程|期[間限日]|時期|[実開]\w日|区域|場所|会場|対象|(?:改定|変更|修正)\w{0,4}(?:内容|幅|理由)"
)


def opens_paragraph(marker: str) -> bool:
    """Whether this is the number of an article or of its paragraph, and not of a list's item."""
    return bool(ARTICLE.match(marker) or _LATER_PARAGRAPH.match(marker))


def read(lines: Sequence[Line], title: str, is_rules: bool, found: Demands) -> None:
    lines = [line for line in lines if not prose.is_courtesy(line.said)]
    sentences = [line for line in lines if line.said.endswith("。")]
    if not sentences:
        return
    titles = {*sentences[0].unit.headings} & {*sentences[-1].unit.headings}
    sections = list(_sections(lines))
    # A notice's title names its news. That of rules has only words such as 利用, which fit any.
    announced = set() if is_rules else wording.word_pairs(title)
    for number, section in enumerate(sections):
        is_nested = len({*section[0].unit.headings} - titles) > 1
        # Writers put first what matters most.
        weight = _LAST_SECTION ** (number / len(sections))
        is_on_title = not announced.isdisjoint(wording.word_pairs(section[0].heading))
        _rank(section, weight * (_ON_TITLE if is_on_title else 1), is_nested, found)
        _link_limits(section, found)
    _link_notes(lines, found)
    _link_articles(lines, found)
    lead = _raise_lead(sentences, bool(title), found)
    _link_promises(lines, found)
    if _SEE_BELOW.search(lead.said) and not opens_paragraph(lead.marker):
        _raise_promised(sections, found)


def _sections(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """An article is one even without a heading, and so is a paragraph of a text that has none."""
    has_headings = len({line.unit.headings for line in lines if line.said.endswith("。")}) > 1
    has_articles = any(ARTICLE.match(line.marker) for line in lines)
    section: list[Line] = []
    for _, block in groupby(lines, lambda line: line.unit.block):
        first, *others = block
        is_new = not section or first.unit.headings != section[0].unit.headings
        is_own = not (has_headings or has_articles or first.marker or _LIMITS.match(first.said))
        if is_new or is_own or ARTICLE.match(first.marker) or _is_label(first):
            yield from [section] * bool(section)
            section = []
        section += [first, *others]
    yield from [section] * bool(section)


def _is_label(line: Line) -> bool:
    """投資家のコメント above a name: a heading that the outline cannot be sure of."""
    return (
        not line.marker
        and len(line.said) < 20
        and bool(_BOILERPLATE.search(line.said))
        and "。" not in line.said
    )


def _rank(section: list[Line], weight: float, is_nested: bool, found: Demands) -> None:
    """What follows a section's first sentence refines it, and so does not stand without it."""
    main = next((line for line in section if line.said.endswith("。")), section[0])
    is_boilerplate = _BOILERPLATE.search(main.heading) or _is_label(section[0])
    # 【役員】 under ■ 交通機関: one case among others.
    is_case = is_nested and not ARTICLE.match(main.marker or main.heading)
    firsts = {line.unit.block: line for line in reversed(section)}
    for line in section:
        # A lead-in is worth what it leads to.
        told = "".join(each.said for each in [line, *_promised(line, section)])
        factor = weight * (_HAS_FIGURE if _FIGURE.search(told) else 1.0)
        factor *= _HAS_MONEY if _MONEY.search(told) else 1.0
        factor *= _BINDS if _OBLIGES.search(line.said) else 1.0
        factor *= _MINOR if _SECONDARY.search(line.heading) else 1.0
        if (is_case and not _MONEY.search(line.said)) or (
            line.marker and _STEPS.search(line.heading + line.marker)
        ):
            factor *= _MINOR
        if line.place > main.place and not wording.warns(line.said):
            first = firsts[line.unit.block]
            found.refines[line.place] = (first if line.marker and first != line else main).place
            factor *= _LESSER
        is_key = _KEY_FIELD.match(line.said) or (line.marker and _HIGHLIGHTS.search(line.heading))
        if is_key and not is_boilerplate:
            found.points.add(line.place)
            factor = _AFTER_LEAD
        is_empty = is_boilerplate or _SAYS_NOTHING_NEW.search(line.said)
        found.factors[line.place] = ASIDE if is_empty else factor
    if _SOOTHES.search(main.said):
        found.need(main, *section[section.index(main) + 1 :][:1])


def _raise_lead(sentences: Sequence[Line], has_title: bool, found: Demands) -> Line:
    """The first paragraph says what is announced, or what the rules are for."""
    # A letter comes to its point after some lines of greeting and history.
    greeting = [line for line in sentences[:_GREETING] if line.heading == sentences[0].heading]
    first = next((line for line in greeting if _TO_THE_POINT.match(line.said)), sentences[0])
    found.factors.update((line.place, ASIDE) for line in sentences[: sentences.index(first)])
    found.refines.pop(first.place, None)
    lead = [
        line for line in sentences[sentences.index(first) :] if line.unit.block == first.unit.block
    ]
    purposes = [
        line
        for line in lead
        if _STATES_PURPOSE.match(line.said) or _INVOKES_THE_REST.search(line.said)
    ]
    if purposes and has_title:
        found.factors.update((line.place, ASIDE) for line in lead[: lead.index(purposes[0]) + 1])
        for line in lead:
            found.refines.pop(line.place, None)
    elif purposes:
        found.factors[purposes[0].place] = _LEAD
    elif found.factors[lead[0].place] != ASIDE:
        if not _SEE_BELOW.search(lead[0].said):
            for line in lead:
                found.factors[line.place] = min(_AFTER_LEAD * found.factors[line.place], _LEAD - 1)
        found.factors[lead[0].place] = _LEAD
    return first


def _promised(promise: Line, lines: Sequence[Line]) -> list[Line]:
    """The table or the fields that 下記のとおり leads to, or else the next section's opening."""
    if not _SEE_BELOW.search(promise.said):
        return []
    start = bisect_right(lines, promise.place, key=lambda line: line.place)
    below = list(
        dropwhile(
            lambda line: (
                line.heading == promise.heading and not _is_field(line) and line.unit.kind != "item"
            ),
            lines[start : start + _REACH],
        )
    )
    fields = takewhile(lambda line: _is_field(line) and line.heading == below[0].heading, below)
    return list(fields) or below[:1]


def _is_field(line: Line) -> bool:
    return not line.said.endswith("。")


def _link_promises(lines: Sequence[Line], found: Demands) -> None:
    """One field keeps a promise. The figures that no longer hold come with the new ones."""
    for line, below in pairwise(lines):
        found.need(line, *_promised(line, lines)[:1])
        if _is_field(line) and _FORMER.match(line.said):
            found.need(line, below)


def _raise_promised(sections: list[list[Line]], found: Demands) -> None:
    """下記のとおり改定します: the first table says how, and short sections say when and where."""
    tables = ([line for line in section if line.unit.kind == "row"] for section in sections)
    key = dict.fromkeys(next(filter(None, tables), []), _LEAD)
    for first, *others in sections:
        if first.heading != sections[0][0].heading and _KEY_HEADING.search(first.heading):
            key = dict.fromkeys(takewhile(_is_field, others), _AFTER_LEAD) | {first: _KEY} | key
    found.points.update(line.place for line in key)
    found.factors.update((line.place, factor) for line, factor in key.items())


def _link_notes(lines: Sequence[Line], found: Demands) -> None:
    """A ※ limits the sentence that has its mark, or else the paragraph above it."""
    marked: dict[str, list[Line]] = {}
    paragraph: list[Line] = []
    for line in lines:
        if line.marker != "※":
            is_same = paragraph and paragraph[0].unit.block == line.unit.block
            paragraph = [*paragraph, line] if is_same else [line]
            marked |= {mark: [line] for mark in _NOTE_MARK.findall(line.said)}
        elif _LIMITS.search(line.said) or marked:
            for rule in marked.get(f"※{line.said[0]}") or marked.get("※") or paragraph:
                found.need(rule, line)
                found.need(line, rule)


def _link_limits(section: list[Line], found: Demands) -> None:
    paragraph: list[Line] = []
    for line in section:
        is_new = not paragraph or paragraph[0].unit.block != line.unit.block
        limited = _limited(line, paragraph, is_new) if paragraph and line.unit.kind != "row" else []
        found.need(line, *limited[:1])
        for rule in limited:
            found.need(rule, line)
        paragraph = [line] if is_new else [*paragraph[-_REACH:], line]


def _link_articles(lines: Sequence[Line], found: Demands) -> None:
    """前条に違反した者 needs that article, and 第3条の規定にかかわらず is needed by it."""
    numbers = [ARTICLE.match(line.marker) or ARTICLE.match(line.heading) for line in lines]
    articles: dict[str, Line] = {}
    for line, number in zip(lines, numbers, strict=True):
        if number:
            articles.setdefault(number[0], line)
    previous = dict(zip(list(articles)[1:], articles.values(), strict=False))
    current = ""
    for line, number in zip(lines, numbers, strict=True):
        current = number[0] if number else current
        for cited in _CITES.finditer(line.said):
            if rule := previous.get(current) if cited[1] == "前条" else articles.get(cited[1]):
                found.need(line, rule)
                if cited[2]:
                    found.need(rule, line)


def _limited(line: Line, paragraph: list[Line], is_new: bool) -> list[Line]:
    """The sentences above it, in its own paragraph or else the last one, that this line limits."""
    before = paragraph[-1]
    if is_new:
        # The next article or step is a rule of its own, whatever its wording.
        is_later = line.said.startswith("前項") or _LATER_PARAGRAPH.match(line.marker)
        # 端数は切り捨てる changes next to nothing.
        is_part = (not line.marker or (before.marker and is_later)) and "端数" not in line.said
        return paragraph if is_part and _LIMITS.search(line.said) else []
    reversed_ = [
        rule
        for rule in paragraph
        for first, second in ((_FORBIDS, _ALLOWS), (_ALLOWS, _FORBIDS))
        if first.search(rule.said) and second.search(line.said)
    ]
    if _SETBACK.match(line.said):
        return paragraph
    if not (_LIMITS.search(line.said) or _OTHER_CASE.match(line.said)):
        return reversed_
    # A reason may stand between a rule and its ただし.
    return paragraph[-2 if _REASON.search(before.said) else -1 :] + reversed_
