"""Rules and notices: the lead, then each section's main rule, and no rule without its limits."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from jtfidf.core.regex import regex
from jtfidf.summary import wording
from jtfidf.summary.demands import ASIDE, Demands, Line

# Factors of a sentence's score.
_LEAD, _AFTER_LEAD = 6.0, 3.0
_HAS_FIGURE, _BINDS, _LESSER, _ONE_OF_MANY = 2.0, 1.4, 0.5, 0.25

ARTICLE = regex(r"第\s?[\d一二三四五六七八九十]+\s?条")
# 2: a later paragraph of an article. (2) and ② are items of a list.
_LATER_PARAGRAPH = regex(r"\d+\s*\Z")
# この場合、…  …の団体は無料になります。  …のときは、事後の申請で足りる。
_LIMITS = regex(
    r"\A(?:なお|ただ|但し|もっとも|※|[こそ]の(?:場合|とき|際|方法|うち)|これ(?!まで))|前\d?[項号]|同項|第\d項|かかわらず|関わらず"
    r"|[はば].*(?:無料|免除|減免|減額|半額|割引|加算|不要|足りる|対象外|例外|除[くき外]|限[るりら]|限度|上限|までで|までと|問[わい][なま]|要しない|要りません)"
    r"|(?:場合|とき|者|限り)に?は.*(?:せず|しない|しません|できる|できます|認め|構いません|差し支え|よい)"
)
# 前条の規定にかかわらず, but not 就業規則第42条
_CITES = regex(
    r"(?<![一-鿿])(前条|第\d+条)([^、。]{0,12}(?:かかわらず|関わらず)|の規定は.*適用しない)?"
)
# この規程は、…を定める。
_STATES_PURPOSE = regex(r"(?:この|本)[^、。]{1,30}は.*(?:定め|目的と|まとめ|適用)")
_REASON = regex(r"(?:ため|から)(?:だ|です|である)?[。．]\Z")
# 月額500円, 週3日, 30分以内
_FIGURE = regex(
    r"\d(?:[万千億]?円|[%％割倍]|[日年分歳回件名人冊点匹台個本泊]|[かカヵケヶ箇]月|時|週間|営業日|[a-zA-Zァ-ヶ]{1,6}(?:まで|以|を超))|無料|半額"
)
# 届け出なければならない。 禁止します。
_OBLIGES = regex(
    r"(?:ければ|ては)(?:な[らり]|いけ)|禁止|できません|必ず|必要です|だけです|上限|対象者?は|が対象|に限[るり]"
)
# Any such text has these sections, and they are never its point.
_BOILERPLATE = regex(
    r"定義|用語|改廃|[附付]\s?則|施行|管轄|準拠法|雑則|補則|委任|協議|その他|問い?合わ?せ|連絡先|よくある|Q&A|FAQ"
    r"|背景|経緯|コメント|メッセージ|(?:会社|企業|調査)概要|(?:会社|法人|大学).{0,20}について|採用情報|再発防止|参考"
)
_SANCTION = regex(r"違反|罰|懲戒|取り?消|停止|免責|理由|今後")
_HIGHLIGHTS = regex(r"ポイント|サマリ|要点|トピックス")
_STEPS = regex(r"手順|流れ|ステップ|(?i:step)")
# 5GBまでは無料です。 引き続き使えます。 The catch comes next.
_SOOTHES = regex(r"無料|引き続き|これまで[どと]おり|従来[どと]おり")
# 日時：…
_KEY_FIELD = regex(r"(?:\w{0,4}(?:日時|期間|期限|区域|場所|会場|価格|料金)|対象\w{0,3})\s*[：:　]")


def opens_paragraph(marker: str) -> bool:
    """Whether this is the number of an article or of its paragraph, and not of a list's item."""
    return bool(ARTICLE.match(marker) or _LATER_PARAGRAPH.match(marker))


def read(lines: Sequence[Line], found: Demands) -> None:
    lines = [line for line in lines if not wording.is_courtesy(line.said)]
    prose = [line for line in lines if line.said.endswith("。")]
    if not prose:
        return
    titles = {*prose[0].unit.headings} & {*prose[-1].unit.headings}
    for section in _sections(lines):
        _rank(section, len({*section[0].unit.headings} - titles) > 1, found)
        _link_limits(section, found)
    _link_articles(lines, found)
    _raise_lead(prose, found)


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


def _rank(section: list[Line], is_nested: bool, found: Demands) -> None:
    """What follows a section's first sentence refines it, and so does not stand without it."""
    main = next((line for line in section if line.said.endswith("。")), section[0])
    is_boilerplate = _BOILERPLATE.search(main.heading) or _is_label(section[0])
    # 【役員】 under ■ 交通機関: one case among others.
    is_case = is_nested and not ARTICLE.match(main.marker or main.heading)
    for line in section:
        factor = _HAS_FIGURE if _FIGURE.search(line.said) else 1.0
        factor *= _BINDS if _OBLIGES.search(line.said) else 1.0
        factor *= _LESSER if _SANCTION.search(line.heading) else 1.0
        if is_case or (line.marker and _STEPS.search(line.heading + line.marker)):
            factor *= _ONE_OF_MANY
        if line.place > main.place and not wording.warns(line.said):
            found.refines[line.place] = main.place
            factor *= _LESSER
        is_key = _KEY_FIELD.match(line.said) or (line.marker and _HIGHLIGHTS.search(line.heading))
        if is_key and not is_boilerplate:
            found.points.add(line.place)
            factor = _AFTER_LEAD
        found.factors[line.place] = ASIDE if is_boilerplate else factor
    if _SOOTHES.search(main.said):
        found.need(main, *section[section.index(main) + 1 :][:1])


def _raise_lead(prose: Sequence[Line], found: Demands) -> None:
    """The first paragraph says what is announced, or what the rules are for."""
    lead = [line for line in prose if line.unit.block == prose[0].unit.block]
    purposes = [line for line in lead if _STATES_PURPOSE.match(line.said)]
    if purposes:
        found.factors[purposes[0].place] = _LEAD
    elif found.factors[lead[0].place] != ASIDE:
        found.factors.update((line.place, _AFTER_LEAD) for line in lead)
        found.factors[lead[0].place] = _LEAD


def _link_limits(section: list[Line], found: Demands) -> None:
    paragraph: list[Line] = []
    for before, line in zip([None, *section], section, strict=False):
        is_new = before is None or before.unit.block != line.unit.block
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


def _limits(line: Line, before: Line, is_new_paragraph: bool) -> bool:
    """The next article or step is a rule of its own, whatever its wording."""
    if not _LIMITS.search(line.said):
        return False
    if not is_new_paragraph or line.unit.marker is None:
        return True
    return before.unit.marker is not None and bool(_LATER_PARAGRAPH.match(line.marker))
