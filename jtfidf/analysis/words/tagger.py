"""MeCab with unidic-lite: the only module that imports fugashi.

MeCab is only ever asked for strings. Its node objects read another word's features after the
next call, and they cache every surface for ever.
"""

import shlex
from functools import cache
from pathlib import Path
from typing import Any

import unidic_lite

from jtfidf.core.errors import InputError
from jtfidf.core.regex import regex

END_OF_PIECE = "E"
"""MeCab's last line for each input. `parse` strips trailing space, so it must be visible."""

UNKNOWN_MARK = "0"
"""Stands before the context id of a word that the dictionary lacks."""

DICTIONARY = f"unidic-lite {unidic_lite.VERSION}"

# MeCab crashes on long input and is quadratic on long runs of katakana or symbols.
MAX_PIECE = 2000
_PIECE = regex(
    rf".{{1,{MAX_PIECE}}}\Z|.{{1,{MAX_PIECE}}}[。!?]|.{{1,{MAX_PIECE}}}[、,. を]|.{{1,{MAX_PIECE}}}"
)


def cut_to_pieces(line: str) -> list[str]:
    """A long line in pieces that MeCab can take, cut after a sentence where there is one."""
    return _PIECE.findall(line)


@cache
def parts_of_speech() -> list[str]:
    """For each left context id: four levels of part of speech, conjugation type and form."""
    lines = Path(unidic_lite.DICDIR, "left-id.def").read_text("utf-8").splitlines()
    return [line.partition(" ")[2] for line in lines]


def _open(known: str, unknown: str, user_dictionary: str | None, *options: str) -> Any:
    import fugashi

    folder = unidic_lite.DICDIR
    # Without both -r and -d, fugashi prefers any other dictionary that is installed.
    arguments = ["-r", str(Path(folder, "mecabrc")), "-d", folder, "-M", "100", *options]
    arguments += ["-O", "", "-F", known, "-U", unknown, "-E", END_OF_PIECE]
    if user_dictionary is None:
        return fugashi.GenericTagger(shlex.join(arguments))
    try:
        return fugashi.GenericTagger(shlex.join([*arguments, "-u", f'"{user_dictionary}"']))
    except RuntimeError:
        raise InputError(
            f"{user_dictionary}: not a MeCab user dictionary compiled for unidic-lite."
            " For a plain list of words, use terms= or --terms."
        ) from None


class Tagger:
    def __init__(self, user_dictionary: str | None) -> None:
        self._user_dictionary = user_dictionary
        self.parse = _open(r"%M\t%phl\n", rf"%M\t{UNKNOWN_MARK}%phl\n", user_dictionary).parse
        """Text to lines of `space and surface, tab, left context id`, then END_OF_PIECE."""
        # Asking for one field that an entry lacks crashes MeCab, so it prints them all.
        self._entries = _open(r"\n%m\t%phl\t%c\t%H", "%pS", user_dictionary, "-a").parse
        self._alone = (
            None if user_dictionary else _open(r"%m\t%phl\t%f[7]\t%f[10]\t", r"\t", None).parse
        )

    def look_up(self, surface: str, left_id: int) -> tuple[str, str] | None:
        """The lemma and dictionary form of a word, or None if the dictionary lacks it.

        Parsed alone a word may come out differently (化 → 化ける), so this takes the cheapest
        of all the entries that have the same surface and context id.
        """
        # Most words come out the same alone, which is several times as quick to ask.
        alone = self._alone(surface).split("\t") if self._alone else []
        if alone[:2] == [surface, str(left_id)]:
            lemma, base = alone[2:4]
        elif fields := self._features(surface, left_id):
            lemma, base = (fields[7], fields[10]) if len(fields) > 10 else ("*", "*")
        else:
            return None
        # サーバー-server: the gloss is no part of the word.
        return lemma.partition("-")[0].strip("*") or surface, base.strip("*") or surface

    def meant_id(self, surface: str, left_id: int) -> int:
        """The context id of the part of speech that a user's entry names in its features.

        People copy ids from other dictionaries, or write 0, and MeCab itself does not mind.
        """
        if self._user_dictionary is None or not (fields := self._features(surface, left_id)):
            return left_id
        parts = parts_of_speech()
        # IPAdic's 名詞,一般 is a common noun.
        starts = (",".join(fields[:depth]) + "," for depth in (4, 3, 2))
        for start in (*starts, "名詞,普通名詞,一般," if fields[0] == "名詞" else f"{fields[0]},"):
            if parts[left_id].startswith(start):
                break
            if (found := _first_id(start)) is not None:
                return found
        return left_id

    def _features(self, surface: str, left_id: int) -> list[str]:
        entries = self._entries(surface)[:-1].split(f"\n{surface}\t{left_id}\t")[1:]
        if len(entries) > 1:
            entries.sort(key=lambda entry: int(entry.partition("\t")[0]))
        return entries[0].partition("\n")[0].partition("\t")[2].split(",", 11) if entries else []


@cache
def _first_id(part: str) -> int | None:
    """Of the ids of a part of speech, the one that belongs to no particular word."""
    ids = [number for number, each in enumerate(parts_of_speech()) if each.startswith(part)]
    return min(ids, key=lambda number: -parts_of_speech()[number].count("*"), default=None)


@cache
def _reader() -> Any:
    """Never with a user dictionary, whose entries may lack the field."""
    return _open(r"%m\t%f[17]\t%phl\n", r"%m\t\t%phl\n", None).parse


def read_aloud(phrase: str) -> list[tuple[str, str, str]]:
    """Each word, its reading in katakana or "", and its part of speech. Not for several threads."""
    words = (line.split("\t") for line in _reader()(phrase).split("\n")[:-1])
    return [(surface, kana, parts_of_speech()[int(tag)]) for surface, kana, tag in words]
