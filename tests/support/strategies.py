"""Texts for property tests: any Unicode, mixed with the pieces that the rules act on."""

from hypothesis import strategies as st

_PIECES = """再生 可能 エネルギー 非 化 的 さん 第 3 年 十 円 の を は と する 働き 方 お
    様 ・ 『 』 「 」 （ ） 【 】 。 、 ． ！ ？ . , C++ Node.js iPhone 15 the of
    ｻｰﾊﾞｰ ﾞ サーバ ー ＡＩ ① ㎡ ㈱ ㍻ ﬁ 𠮷 https://example.com/a?b a@example.com
    鬼滅の刃 スマホ けいおん ドナルド 令和 元年 ～ %""".split()  # noqa: SIM905
_INVISIBLE = [" ", "  ", "　", "\n", "\r\n", "\t", "\0", "\u200b", "\u3099", "\ufe00", "\ud800"]

texts = st.lists(
    st.sampled_from(_PIECES) | st.sampled_from(_INVISIBLE) | st.text(max_size=3), max_size=30
).map("".join)

_VARIANTS = [
    "山田太郎|山田 太郎|山田|山田太郎氏|山田さん",
    "ドナルド・トランプ|ドナルドトランプ|トランプ|トランプ大統領",
    "日本銀行|日銀|日本銀行（日銀）|日本",
    "トヨタ自動車|トヨタ|ﾄﾖﾀ|株式会社トヨタ",
    "東京|東京都|東京・大阪|東京大阪",
    "サーバー|サーバ|ｻｰﾊﾞｰ|サーバー管理|サーバ管理",
    "iPhone 15|iPhone15|IPHONE 15|ｉＰｈｏｎｅ１５",
    "AI|ＡＩ|ai|生成AI|生成 AI|人工知能（AI）",
    "鬼滅の刃|『鬼滅の刃』|鬼滅",
    "子ども|子供|こども|子ども食堂",
    "取り組み|取組|取組み",
    "スマホ|携帯|スマホ決済|スマホ・決済",
]
_FRAMES = "{}が増えた。 {}は {}の {}と、 「{}」を見た。 『{}』 新{}で {}化する。 {}".split()  # noqa: SIM905


@st.composite
def texts_with_variants(draw):
    """A few things, each named again and again in its different spellings."""
    things = draw(st.lists(st.sampled_from(_VARIANTS), min_size=1, max_size=3))
    spellings = st.sampled_from("|".join(things).split("|"))
    uses = st.builds(str.format, st.sampled_from([*_FRAMES, "{}\n"]), spellings)
    return "".join(draw(st.lists(uses, min_size=2, max_size=12)))


_OPENINGS = [
    "",
    "",
    "# ",
    "## ",
    "第3条（旅費）",
    "1. ",
    "  - ",
    "■",
    "司会：",
    "【田中】",
    "――",
    "```",
]
_LINES = ["上限は5000円とする。", "始めます", "区分\t上限", "| 宿泊 | 1万円 |", "|---|", "司会", ""]

laid_out_texts = st.lists(
    st.tuples(st.sampled_from(_OPENINGS), st.sampled_from(_LINES) | texts).map("".join), max_size=12
).map("\n".join)
