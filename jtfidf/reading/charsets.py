"""Which codec reads a file: the meaning of a label, and chardet's answer where there is none."""

import codecs
import re

from jtfidf.core.errors import InputError
from jtfidf.reading.rarity import rarity

# What people call Shift_JIS is Windows' form of it, with ① and 髙. Mail has half-width kana.
_MEANT = {
    "shift_jis": "cp932",
    "iso2022_jp": "iso2022_jp_ext",
    "gb2312": "gb18030",
    "euc_kr": "cp949",
}
_LABELS = {
    **dict.fromkeys(["windows-31j", "cswindows31j", "x-sjis", "x-ms-cp932"], "cp932"),
    **dict.fromkeys(["x-euc-jp", "cp51932"], "euc_jp"),
    **dict.fromkeys(["cp50220", "cp50221"], "iso2022_jp_ext"),
}
# chardet names the JIS X 0213 supersets, in which Windows' 髙 is 郄.
_DETECTED = {
    "ascii": "utf-8",
    "shift_jis_2004": "cp932",
    "euc_jis_2004": "euc_jp",
    "iso2022_jp_2": "iso2022_jp_ext",
}
_JIS_2004 = {"cp932": "shift_jis_2004", "euc_jp": "euc_jis_2004"}
_EXPECTED = [*_DETECTED, "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
_EXPECTED += ["cp932", "iso2022_jp_ext"]
# Candidates, so that their text is not taken for kanji. They are read where a file declares them.
_FOREIGN = ["gb18030", "big5hkscs", "euc_kr", "cp949", "cp1252", "iso8859-1"]
_SURE = 0.95
"""chardet's confidence in a declared charset."""
_COMMON_SIGNS = "、。，．・：？！ー〜～…（）「」『』【】“”■●○"
_RARITY_OF_SIGNS = 300
_CLEARLY = 300
"""In rarity: a thousand times as likely."""
_ADVICE = "name the encoding with --encoding or encoding=."

ERRORS = "jtfidf.windows"
"""The error handler to decode with. Bytes that do not fit become lone surrogates."""


def codec(label: str) -> str:
    try:
        name = codecs.lookup(_LABELS.get(label.lower().replace("_", "-"), label)).name
    except LookupError:
        raise ValueError(f"Unknown encoding {label!r}. Try utf-8, cp932 or euc-jp.") from None
    return _MEANT.get(name, name)


def detect(sample: bytes) -> str:
    import chardet

    found = chardet.detect(
        sample,
        include_encodings=_EXPECTED + _FOREIGN,
        compat_names=False,
        no_match_encoding="utf-8",
        max_bytes=max(len(sample), 1),
    )
    name, is_sure = found["encoding"], found["confidence"] >= _SURE
    if name is None:
        raise InputError(
            f"it is a binary file, or its encoding cannot be told. If it is text, {_ADVICE}"
        )
    if name in _FOREIGN and not is_sure:
        # The first byte that is not UTF-8 is then refused, with its line.
        return "utf-8"
    if name == "euc_jis_2004" and _may_be_gb2312(sample):
        raise InputError(f"it may be in GB2312 or in EUC-JP: {_ADVICE}")
    name = _DETECTED.get(name, name)
    if name in _JIS_2004 and _may_be_jis_2004(sample, name):
        raise InputError(f"it may be in {name} or in {_JIS_2004[name]}: {_ADVICE}")
    return name


def _may_be_jis_2004(sample: bytes, name: str) -> bool:
    """It has 蟬 and 郄 where Windows has 薰 and 髙. Windows' kanji have to be the commoner."""
    ours, theirs = (set(sample.decode(each, ERRORS)) for each in (name, _JIS_2004[name]))
    windows, rival = (list(filter(str.isalpha, each)) for each in (ours - theirs, theirs - ours))
    # Its second plane has only the rarest kanji, so those bytes are Windows'.
    if not rival or any(each.encode("euc_jis_2004")[0] == 0x8F for each in rival):
        return False
    return "\udcff" not in theirs - ours and sum(map(rarity, rival)) <= sum(map(rarity, windows))


def _may_be_gb2312(sample: bytes) -> bool:
    """It has the kana of EUC-JP, but other kanji and signs: its 家 is 社, and its 「 is 仝."""
    pairs = re.findall(rb"[\xa1-\xfe]{2}", sample)[:2000]
    as_euc, as_gb = (
        "".join(pair.decode(name, "replace")[0] for pair in pairs) for name in ("euc_jp", "gb2312")
    )
    return as_euc != as_gb and _oddness(as_gb) < _oddness(as_euc) + _CLEARLY


def _oddness(text: str) -> int:
    """Each character is as rare as the commonest word of one or two that it is part of."""
    return sum(
        _RARITY_OF_SIGNS
        if character in _COMMON_SIGNS
        else min(map(rarity, (character, text[place : place + 2], text[place - 1 : place + 1])))
        for place, character in enumerate(text)
    )


def _windows_character(error: UnicodeError) -> tuple[str | bytes, int]:
    """Browsers and mailers give EUC-JP and ISO-2022-JP the rows that Windows adds: ①, ㈱, 髙."""
    assert isinstance(error, UnicodeDecodeError)
    first = {"euc_jp": 0xA1, "iso2022_jp_ext": 0x21}.get(error.encoding)
    pair = error.object[error.start : error.start + 2]
    if first and len(pair) == 2 and all(first <= byte < first + 94 for byte in pair):
        # The WHATWG Encoding Standard's pointer into JIS X 0208, written as Shift_JIS.
        lead, trail = divmod((pair[0] - first) * 94 + pair[1] - first, 188)
        code = [lead + (0x81 if lead < 0x1F else 0xC1), trail + (0x40 if trail < 0x3F else 0x41)]
        if "\ufffd" not in (character := bytes(code).decode("cp932", "replace")):
            return character, error.start + 2
    return "\udcff", error.end


codecs.register_error(ERRORS, _windows_character)
