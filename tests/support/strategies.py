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
