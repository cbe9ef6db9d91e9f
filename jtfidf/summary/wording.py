"""What the wording of a sentence says about the other sentences that it needs."""

import re
from collections.abc import Sequence

from jtfidf.core.regex import regex

_OPENING = 25
"""The characters in which a sentence says what it is about."""
# しかし…, この…: it needs the sentence before it.
_LEANS = regex(
    r"しかし|だが|でも|ところが|けれど|ただ|また|さらに|そして|そこで|それ|その|そう|そんな|この(?!たび|度)|これ|こう|こんな|ここ"
    r"|一方|他方|なお|つまり|すなわち|したがって|従って|よって|だから|なので|ちなみに|例えば|たとえば|次に|続いて|続けて"
    r"|すると|加えて|逆に|同[社氏作校市県]|彼|以上|上記|と[、い]|が[、，]|対して|もちろん|むしろ|では|さて|あるいは|または|しかも|実際"
    r"|やはり|ほかに|他に|同様|同じく|あわせて|併せて|さっそく|最後に|結果|事実[、，]"
)
# この…, そのため…, 同氏…: beside any other sentence, it would say something else.
_POINTS_BACK = regex(
    r"[「『]?(?:(?:そして|また|さらに|なお|一方で?)[、，]?)?"
    r"(?:こ(?:の(?!たび|度|ほど|[春夏秋冬])|れ(?!まで|から|ま?でに)|う(?:した|して|いう|いった)|んな|こ(?:で|に|から|まで))"
    r"|そ(?:の|れ(?!ぞれ|では)|う|んな|こ)|しかし|だが|でも|ところが|けれど|ただ[し、，]|但し|もっとも|尤も|にもかかわらず"
    r"|つまり|すなわち|したがって|従って|よって|だから|なので|すると|逆に|対して|むしろ|あるいは|または|前者|後者|いずれも|どちらも|代わりに"
    r"|(?:例|たと)えば|彼(?!岸)|上記|前[項条号記述]|と[、い言話語述]|[がで][、，]|理由は|同じく|[^、「。]{0,10}彼女?[はが]|うち|ちなみに|もう[一1ひ]|一連の|中[にで][はも]|なかでも|特に|とりわけ|具体的に|だけど|ですが|とはいえ|氏[はがのに]|はい[、。，]|いいえ|いえ[、，])"
    # 政府はこれを否定した
    r"|[^、，「。]{1,40}[はもが][、，](?:その(?![他後])|これら|[こそ](?:うした|のような))"
    r"|[^、，「。]{1,16}[はもが][、，]?(?:これ[をにら]|それ[をにら]|[こそ]の(?!たび|度|ほど|[春夏秋冬])|[こそ]うした)"
    # 簡易調査でこれについて尋ねた。
    r"|[^、，「『。]{0,24}?(?:これ(?:ら|[をにがはも])|[こそ](?:んな|うした|ういった|のような)|前述|上述|上記)"
    # 専門家が「特にこの傾向が強い」と言う。 午後10時、母親が届け出た。 翌日、…
    r"|[^。]{0,20}(?:[こそ]の(?:傾向|問題|件|事件|発言|結果|点|うち|ため)|こうした)|午[前後]\d+時|翌[日朝年週月\d]|当時"
    # 以降、SUVが続く。 河野氏がそう振り返る… …に走っているからだ。
    r"|以降[、，]|次いで|[^「。]{1,16}そう(?:振り返|話|語|言|述べ)|[^「]*(?:から|ため)(?:だ|です|である)[。．]\Z"
)
# このため、総務省は…: the sentence before gives the occasion, and changes nothing that is said.
_OCCASION = regex(
    r"(?:[こそ]のため|そこで|このように|[こそ]んな[中な]か?|これら?を(?:受け|踏まえ)て?|以上(?:により|から)"
    r"|(?:こうした|[こそ]のような|そうした)(?:状況|観点|背景|現状|認識|経緯|中)[^、，。]{0,6})(?:[、，]|(?=この(?:たび|度)))"
)
# ただし、…を除く。
_EXCEPTION = regex(
    r"[（(※]?(?:ただし|但し|但[、，]|ただ[、，]|もっとも[、，]|尤も|前[項条]の規定に(?:かかわらず|関わらず))"
    r"|.*(?:この限りで|前[項条]の規定は.*適用しない)"
    r"|(?:なお|※).*(?:除[くきか]|対象外|対象と(?:し|なら)な|限[るりら]|適用[しさ]れ?[なま]|含ま(?:ない|れ[なま]|ず))"
)
_PROVISO = regex(r"[（(※]?(?:ただし|但し)")
_TOPIC = regex(r"(?:[^ぁ-ん]|さん|たち|[らの]|こと)(?:[にでと]|に[おつ]いて|として)?は|によ[るれ]")
_NOUN = regex(r"[一-鿿]{2}|[ァ-ヶー]{3,}")
# 成果を収めた。しかし…: whatever comes before one of these is only half of what the writer says.
_CONTRAST = regex(
    r"しかし|だが|ですが|でも|ところが|けれど|実際は|実際には|とはいえ|とはいうものの|が[、，]|これに対し"
    r"|その後.*(?:判明|[分わ]かっ|[分わ]かり|訂正|撤回|修正)"
)
# …と言われてきた。 …との報道があった。
_HEARSAY = regex(
    r"(?:と|ように|そうに)も?(?:[言い]われ|思われ|思[いうえっ]|され[てるた]|考えられ|考えがち|信じ|見られ|みられ|見え|報じ|主張|噂)"
    r"|(?:という|との)(?:噂|うわさ|説|声|見方|意見|指摘|情報|報道|投稿|話|批判)|がちだ|がちで"
    r"|と(?:考え|感じ|信じ|誤解し)て?い?る(?:人|方|向き)|(?:イメージ|印象|思い込み|先入観)[がをも]"
)
# …に参加している。こんな情報が拡散している。
_CALLS_IT_TALK = regex(
    r"(?:[こそ]んな|[こそ]うした|[こそ]のような|\Aという)[^、。]{0,4}(?:情報|噂|うわさ|デマ|投稿|説|声|話|報道|ツイート|主張)"
)
# 当初は500件と見られていた。 What is true comes next.
_SUPERSEDED = regex(
    r"(?:\A|[は、，])(?:当初|一見|最初は|期初|第\d報|速報では)|と(?:思われて|見られて|みられて|信じられて|思って|見込んで|考えて)(?:いた|きた|(?:[いき]|おり)ました)[。．]"
)
# これは誤りだ。 会社側は否定した。
_DENIAL = regex(
    r"(?:誤り|間違い|誤解|誤報|デマ|嘘|ウソ|迷信|俗説|虚偽)(?:[だで。]|と(?:分|わ|判))|事実(?:無根|では?[なあ]|は[なあ]|と異な|に反)"
    r"|根拠[はがも](?:な|あり|乏)|そうでは[なあ]|正しく(?:な|あり)|(?:否定|撤回|否決|却下|反論|訂正)(?:し|され|。)"
)
# 「売上は戻らない」, with no word of who said so.
_BARE_QUOTATION = regex(r"[「『“][^「]*(?:「[^「」]*」[^「]*)*[」』”][。．]?")
# 対策について尋ねた。 推計を行った。 どれだけ減らせるのだろうか。
_AWAITS_RESULT = regex(
    r"(?:尋ね|聞い|伺っ|(?:聞き|伺い|取材し)まし|比較し|(?:推計|比較|分析|試算|調査)を行っ)(?:た|てみた|てみました)(?:[（(][^（(]*[)）])?[。．]\Z"
    r"|紹介(?:する|しよう|し(?:てい[きく]|てみ)?(?:ます|ましょう|たい(?:と思います)?))[。．！]\Z"
    r"|(?:の|だろう|あろう|でしょう)か[。．？?]\Z|とは[？?]\Z|(?:声明|見解)を(?:発表|公表)(?:した)?。\Z"
)
# 山田氏はこう話す。 次のとおりとする。
_POINTS_AHEAD = regex(
    r"(?:こう|(?:次|以下|下記)の(?:よう|とおり|通り))[^、，。]{0,10}[。．：:]?\Z|こんな[^、，。]{1,20}[。．]\Z"
    r"|(?:次|以下|下記)のような[^、，。]{1,20}[。．]\Z|(?:方法|理由|コツ|ポイント|落とし穴|秘密)が(?:ある|あります|あった)(?:のだ)?。\Z"
    r"|次の各号|次に掲げる|(?:次|以下|下記)の[^、，。]{1,8}[をはに].*[。：:]\Z(?<![ただ]。)"
)
# 次のいずれにも該当する者: one condition would pass for enough.
_ALL_OF_THEM = regex(r"いずれ(?:にも|も)|(?:すべて|全て)[をにの]?(?:満た|該当|要件|条件|当て)")
# そう語るのは山田氏だ。
_ATTRIBUTES = regex(
    r"(?:そう|こう|と)[、，]?(?:[語話言述明訴振嘆憤]|い[うっ]|指摘|説明|証言|コメント)"
)
# In an assembly: 見解を伺います。 対応をお示しください。
_QUESTION = regex(
    r"(?:[？?]|(?:[すんたうるいの]|でしょう)か[。．]?)[」』]?\Z"
    r"|(?:伺(?:う|います|いたい|いします|いいたします)|お尋ね(?:いた)?します|お(?:示し|聞かせ|答え)ください)[。．]\Z"
)
# Q1. …, ――きっかけは。
_MARKED_QUESTION = regex(r"(?:[QＱ問]|質問)[\d０-９]*[.．:：\s]|[―—─]{2}")
_ANSWER = regex(r"(?:[AＡ答]|回答)[\d０-９]*[.．:：\s]")
_DATE = regex(r"[\d一二三四五六七八九十元][日月年]")
# 同センター, 同9000トン, 両社: the same as in the sentence before.
_SAME_AS_BEFORE = regex(
    r"(?<![一-鿿])(?:同(?:[\d約]|(?!グループ|チーム|サービス)[ァ-ヶ])|両[社者氏国首党]|(?<!\d)[2２二]人は|双方)"
)
# 2018年度の利用数は889万件: of what?
_BARE_MEASURE = regex(
    r"(?:[^、，。]{0,8}\d(?:年度?|月)[^\W一-鿿ァ-ヶ]{0,2}(?:末|時点|比較)*[^、，。ァ-ヶ]{0,4}?(?:の|における))?"
    r"(?:[一-鿿]{1,3}[数率額量]|内訳|割合)は"
)
# 友人が明かす。
_GIVES_THE_FLOOR = regex(
    r"[^「」]*[がはも](?:明かす|話す|語る|言う|いう|続ける|振り返る|(?:解説|説明|証言|指摘)する)[。．]"
)
# 同社, but not 共同社会 or 同市場
_THE_SAME = regex(
    r"(?<![一-鿿])同(?:(?P<organization>社|行(?![しすさ者])|省|庁|校|大学|協会|団体|法人|店|グループ|チーム|委員会|[隊署局課院])"
    r"|(?P<person>氏|容疑者|被告|選手|監督|議員|教授)|(?P<place>[市県町村区国州](?!場))|(?P<name>作|書|番組|法|製品|サービス|誌|紙)"
    r"|(?P<date>[日月年](?![代齢])|期(?![生のす])))"
)
_THAT_DAY = regex(r"[こそ]の日(?![一-鿿])")
# 呆然とつぶやいた, with no word of what.
_SPEAKS = regex(
    r"[^「」]*(?<!と)(?:つぶやい|呟い|叫ん|漏らし|言い放っ|吐き捨て|切り出し)[ただ][。．]"
)
# 本事業: the one that an earlier sentence names.
_THIS_ONE = regex(
    r"(?<![一-鿿])[本当同]該?(事業|制度|計画|法案|施策|覚書|協定|指針|戦略|構想|会議|会合|[研検懇][究討談]会|報告書|大会|賞|機種|サイト|アプリ|研究開発|答申"
    r"|[博美図][物術書]館|病院|研究所|機構|施設|工場|空港|事務所"
    r"|プロジェクト|プログラム|ガイドライン|システム|サービス|キャンペーン|イベント)"
)
# その議論, but not その他 or その結果
_THAT_ONE = regex(r"[こそ]の(?![他後間際中上場一結時度]|うち)([一-鿿]{2}|[ァ-ヶー]{2,})")
# 対策が必要である。このため、市は…
_STATES_NEED = regex(
    r"(?:重要|必要|不可欠|課題|急務|問題|求められ|期待され)[^、，。]{0,10}[。．]\Z"
)
_MEETS_NEED = regex(
    r"(?:[こそ]のため|そこで|これら?を(?:受け|踏まえ)|(?:こうした|このような)(?:状況|観点|背景|中))"
)
# 絶対に食べないでください。 直ちに使用を中止してください。
_WARNING = regex(
    r"(?:(?:絶対に?|決して)[^。]{0,30}ないで|(?:使用|服用|利用|飲用)を(?:直ちに|ただちに|すぐに)?(?:中止して|やめて|おやめ|お控え)"
    r"|(?:食べ|飲ま|召し上がら|使用し)(?:ないで|ずに?[^。]{0,30}))(?:ください|下さい)[。．！!]?\Z"
)
# 健康への影響はありません。
_REASSURANCE = regex(
    r"(?:影響|問題|心配|危険|被害|おそれ)[はも](?:ありません|ございません|ない)|安心して|ご安心"
)
# 男性は…, 調査では…, 研究チームによると…: an earlier sentence may have introduced it.
_SHORT_TOPIC = regex(
    r"(?:\A|[、，])(?:両|[こそ]の)?(?P<noun>[男女]性?|少[年女]|[男女]児|[父母両]親|[父母夫妻娘]|息子|[長次][男女]|生徒|教諭|患者|店[主長員]"
    r"|被[害告][者人]?|容疑者|原告|記者|[一-鿿]{0,2}(?:チーム|グループ)|調査|記事|報告書|事[件故]|裁判|判決|[一二]審|番組|動画|投稿|会見"
    r"|大会|法案|[検研][討究]会|委員会|会議)(?:ら|たち)?(?:[はがも]|では|において|によ[るれ])"
)
# ブローカーらは…
_BARE_TOPIC = regex(r"([一-鿿]{2,4}|[ァ-ヶー]{3,8})(?:ら|たち)は")
# これも彼女の言葉だ。
_PRONOUN = regex(r"彼[女ら]?[はがのをにも]")
# 作家の山田氏が寄稿した。 私は反対だ。
_CONTRIBUTES = regex(
    r"寄稿|(?:手記|談話|コメント)を寄せ|話を(?:聞い|伺っ)|に聞いた|(?:氏|さん)が(?:語る|解説する)"
)
_I = regex(r"(?:私|わたし|僕)[はがも]")
# …と述べた。 …と指摘。
_REPORTS_SPEECH = regex(
    r"(?:と|」)[^、，。「」]{0,12}(?:述べ|言っ|語[っるり]|話[しす]|指摘|主張|強調|説明|コメント|批判|反論|明か[しす]|訴え|振り返|伝え|答え|続け)"
    r"(?![さら]れ)[ぁ-ん]{0,10}[。．]\Z"
)
# 山田氏は, 担当者が, 市教委によると
_SPEAKER = regex(
    r"(?:[氏者長士師員手督授臣相事官家人性女男民親母父夫妻庁省局社側部課署警会体党府市県町村国軍紙誌A-Za-zァ-ヶー）)]"
    r"|さん|ちゃん|くん)(?:ら|たち)?(?:[はがも]|で[はも]|から[はも]|によ[るれ])|の[はが]|(?:聞く|尋ねる|直撃する|取材する)と|[」』][はが]"
)
_QUOTED = regex(r"「[^「]*?」|『[^『]*?』")
# また、利用料も下げた。 With no topic of its own, it keeps that of the sentence before.
_ADDS = regex(r"また|さらに|そして|加えて|続[いけ]て|あわせて|併せて|しかも|ほかにも|他にも")
# 今後は, 3月には, 「CES」では: these say when or where, and not who or what.
_SETTING = regex(
    r"(?:今[後回年]|現在|近年|当[初時]|最近|[年月日時際]|年度|時点|[年月週日]間|」で)[にで]?は"
)
# この魚と関連性がある: what has?
_RELATES = regex(r"と(?:の|は)?(?:関連|関係|無関係|無縁)")
# 引き続き黒字を確保している。 has none of these.
_SUBJECT = regex(
    r"[^でてにと](?:は(?!じめ)|が(?![らるっり])|も(?!の))|では|には|とは|によ[るれ]|ては"
)
# 水が迫っていることを知り、逃げた。 水 is not who fled.
_EMBEDDED = regex(r"が[^、。はが]{1,20}(?:(?:こと|の)[をに]|[るた](?=[一-鿿ァ-ヶ]))")
_ILLUSTRATES = regex(r"(?:例|たと)えば|仮に")
_WORD_PAIR = regex(r"(?=([^\W\dぁ-ん]{2}))")


def leans(sentence: str) -> bool:
    return bool(_LEANS.match(sentence))


def points_back(sentence: str) -> bool:
    return bool(
        _POINTS_BACK.match(sentence)
        or _EXCEPTION.match(sentence)
        or _SAME_AS_BEFORE.search(sentence, 0, _OPENING)
    )


def only_follows(sentence: str) -> bool:
    """Whether all that it takes from the sentence before is its occasion."""
    occasion = _OCCASION.match(sentence)
    rest = sentence[occasion.end() :] if occasion else ""
    return bool(rest) and not (points_back(rest) or lacks_subject(rest))


def lacks_subject(sentence: str) -> bool:
    is_partial = _SETTING.search(sentence, 0, _OPENING) or _RELATES.search(sentence)
    lacks_topic = is_partial and not has_topic(sentence.replace("とは", "と"))
    has_subject = _SUBJECT.search(_EMBEDDED.sub("", sentence))
    return bool(lacks_topic or _BARE_MEASURE.match(sentence) or not has_subject)


def has_topic(sentence: str) -> bool:
    return bool(_TOPIC.search(_SETTING.sub("", _QUOTED.sub("「」", sentence))))


def keeps_subject(sentence: str, previous: str) -> bool:
    """やぐらについては意見が分かれた。見積もりを取る。"""
    return "については" in previous[:_OPENING] and not has_topic(sentence)


def adds_to_last(sentence: str) -> bool:
    return bool(_ADDS.match(sentence)) and not has_topic(sentence)


def lacks_speaker(sentence: str, names: Sequence[str]) -> bool:
    """Whether it reports speech, and its own words do not say whose."""
    own = _QUOTED.sub("「」", sentence)
    is_named = any(name + particle in own for name in names for particle in "はがも")
    return bool(_REPORTS_SPEECH.search(own)) and not (is_named or _SPEAKER.search(own))


def lacks_person(sentence: str, names: Sequence[str]) -> bool:
    """Whether it has a 彼 or 彼女 of its own before any name."""
    own = _QUOTED.sub("「」", sentence)
    pronoun = _PRONOUN.search(own)
    return pronoun is not None and not any(name in own[: pronoun.start()] for name in names)


def short_topics(sentence: str) -> list[str]:
    people = _BARE_TOPIC.match(sentence)
    nouns = [match["noun"] for match in _SHORT_TOPIC.finditer(sentence, 0, _OPENING)]
    return [*nouns, people[1]] if people else nouns


def points_ahead(sentence: str) -> bool:
    return bool(_POINTS_AHEAD.search(sentence))


def asks_for_all(lead_in: str) -> bool:
    return bool(_ALL_OF_THEM.search(lead_in))


def awaits_result(sentence: str) -> bool:
    return bool(_AWAITS_RESULT.search(sentence))


def is_preamble(sentence: str, following: str) -> bool:
    """Whether it only gives the reason for the measure that follows."""
    return bool(_MEETS_NEED.match(following) and _STATES_NEED.search(sentence))


def is_exception(sentence: str) -> bool:
    return bool(_EXCEPTION.match(sentence))


def limits_from_afar(sentence: str, rule: str, between: Sequence[str]) -> bool:
    """Whether this ただし takes up a word of the rule, or follows it with no new topic between."""
    is_same_topic = not any(map(has_topic, between))
    has_word = any(noun in rule for noun in _NOUN.findall(sentence))
    return bool(_PROVISO.match(sentence)) and (is_same_topic or has_word)


def rebuts(sentence: str, claim: str) -> bool:
    """Whether this sentence takes back the one before it."""
    if _SUPERSEDED.search(claim) or _CONTRAST.match(sentence) or _CALLS_IT_TALK.search(sentence):
        return True
    is_about_it = _HEARSAY.search(claim) or _POINTS_BACK.match(sentence)
    return bool(is_about_it and _DENIAL.search(sentence))


def is_bare_quotation(sentence: str) -> bool:
    return bool(_BARE_QUOTATION.fullmatch(sentence))


def attributes(sentence: str) -> bool:
    """Whether it says who spoke the quotation before it."""
    return bool(_ATTRIBUTES.match(sentence))


def is_question(sentence: str) -> bool:
    return bool(_QUESTION.search(sentence)) or is_marked_question(sentence)


def is_marked_question(sentence: str) -> bool:
    return bool(_MARKED_QUESTION.match(sentence))


def is_answer(sentence: str) -> bool:
    return bool(_ANSWER.match(sentence))


def kinds_referred_to(sentence: str) -> list[tuple[str, int]]:
    """For each 同社 or この日: the kind of name that it stands for, or "date", and its offset."""
    matches = _THE_SAME.finditer(_THAT_DAY.sub("、同日", sentence))
    return [(str(match.lastgroup), match.start()) for match in matches]


def says_i(sentence: str) -> bool:
    return bool(_I.search(_QUOTED.sub("", sentence)))


def names_contributor(sentence: str) -> bool:
    return bool(_CONTRIBUTES.search(sentence))


def gives_the_floor(sentence: str, following: str) -> bool:
    return following[0] in "「『" and bool(_GIVES_THE_FLOOR.fullmatch(sentence))


def lacks_its_quotation(sentence: str) -> bool:
    return bool(_SPEAKS.fullmatch(sentence))


def things_referred_to(sentence: str) -> list[str]:
    """事業, for 本事業."""
    return [match[1] for match in _THIS_ONE.finditer(sentence)]


def nouns_referred_to(sentence: str) -> list[str]:
    """議論, for その議論, unless the sentence has said it or only quotes it."""
    own = _QUOTED.sub("", sentence)
    return [match[1] for match in _THAT_ONE.finditer(own) if match[1] not in own[: match.start()]]


def continues(sentence: str) -> bool:
    """Whether its first word joins it to a sentence before."""
    return bool(_ADDS.match(sentence)) or (leans(sentence) and points_back(sentence))


def names_thing(sentence: str, thing: str) -> bool:
    """Whether it has 整備推進事業, and not just 本事業 or 事業者."""
    return bool(
        re.search(rf"(?:[一-鿿ァ-ヶー]{{2}}|[のるた]){thing}(?![一-鿿])|{thing}[「『]", sentence)
    )


def warns(sentence: str) -> bool:
    return bool(_WARNING.search(sentence))


def reassures(sentence: str) -> bool:
    return bool(_REASSURANCE.search(sentence))


def continues_example(sentence: str, previous: str) -> bool:
    return leans(sentence) and bool(_ILLUSTRATES.match(previous))


def word_pairs(text: str) -> set[str]:
    """Pairs of neighbouring letters, except hiragana and digits."""
    return set(_WORD_PAIR.findall(text))


def has_date(text: str) -> bool:
    return bool(_DATE.search(text))
