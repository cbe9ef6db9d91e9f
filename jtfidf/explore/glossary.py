"""An index of a corpus: its terms and names in 五十音 order, with what the texts say of them."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from jtfidf.analysis.analyzer import Analyzer
from jtfidf.analysis.names.kinds import KINDS, Kind
from jtfidf.analysis.names.readings import given_reading, guessed_reading, reading_of
from jtfidf.analysis.words.folding import fold
from jtfidf.analysis.words.known import Fact, facts_of
from jtfidf.core.arrays import Bools, Keys
from jtfidf.core.errors import check_count
from jtfidf.core.keys import string_keys
from jtfidf.display.table import Table
from jtfidf.explore.abbreviations import Form, shared_forms
from jtfidf.explore.collation import sort_key
from jtfidf.explore.definitions import Remark, remarks
from jtfidf.explore.finding import Finder
from jtfidf.index.batch import with_starts
from jtfidf.index.collection import Collection
from jtfidf.ranking.method import Kinds, Method
from jtfidf.ranking.pooling import pooled_keywords

_EVERYDAY = 500
"""A word that is less rare than this, at 10 in a million words, needs no glossary."""
_BASIC = 430
"""Nor does a country that is less rare than this."""
_EXPLAINED = 3
"""How much more a term counts if the texts trouble to define or abbreviate it."""
_UNLISTED = 0.1
"""And how much less a compound counts that no dictionary has, since most are like 利用状況."""
_LEAST_VOTE = 0.1


@dataclass(frozen=True, slots=True)
class Entry:
    term: str
    reading: str | None
    """In katakana, or None where it would be a guess."""
    aliases: list[str]
    kind: str
    documents: int
    """How many of the chosen documents have any of its forms."""
    definition: str | None
    """A sentence of one of them, as it is written."""


class Glossary(Table[Entry]):
    columns = ("term", "reading", "aliases", "kind", "documents", "definition")

    @property
    def terms(self) -> list[str]:
        return [entry.term for entry in self]


@dataclass
class _Thing:
    forms: list[Form]
    remarks: list[Remark]
    votes: float = 0
    kind: int = Kind.TERM
    rarity: float = 0

    @property
    def term(self) -> str:
        return self.forms[0].text

    @property
    def definition(self) -> str | None:
        best = max(self.remarks, key=lambda remark: remark.clarity, default=None)
        return best.definition if best else None

    @property
    def reading(self) -> str | None:
        known = reading_of(self.term, self.kind)
        # A name is read as its text says. After a known word, kana may be a gloss: 歳入(おかね).
        if known and self.kind == Kind.TERM:
            return known
        given = Counter(
            given_reading(self.term, remark.kana)
            for remark in self.remarks
            if remark.kana and remark.key == self.forms[0].key
        )
        return next((reading for reading, _ in given.most_common() if reading), known)


def glossary(collection: Collection, chosen: Bools, top: int, kinds: Kinds) -> Glossary:
    check_count("top", top)
    wanted = Method.of(kinds=kinds).kinds or range(len(KINDS))
    analyzer = collection.source.text_analyzer("a glossary")
    things = [
        thing for thing in _things(collection, chosen, analyzer, kinds) if thing.kind in wanted
    ]
    facts = facts_of(string_keys([fold(thing.term) for thing in things])).tolist()
    scores = [
        max(thing.votes, _LEAST_VOTE) * _termhood(thing, own)
        for thing, own in zip(things, facts, strict=True)
    ]
    best = sorted(range(len(things)), key=lambda place: (-scores[place], things[place].term))
    listed, finder = [things[place] for place in best[:top] if scores[place]], Finder(collection)
    finder.spans([form.text for thing in listed for form in thing.forms])
    entries = [_entry(thing, finder, chosen) for thing in listed]
    return Glossary(sorted(entries, key=_place_in_index))


def _things(
    collection: Collection, chosen: Bools, analyzer: Analyzer, kinds: Kinds
) -> list[_Thing]:
    """All that is abbreviated, defined, or a keyword of some document."""
    thing_of: dict[int, _Thing] = {}
    spelt: dict[str, _Thing] = {}

    def thing(form: Form) -> _Thing:
        if form.key not in thing_of:
            thing_of[form.key] = spelt.setdefault(fold(form.text), _Thing([form], []))
        return thing_of[form.key]

    for forms in shared_forms(collection, chosen):
        shared = _Thing(forms, [])
        for form in forms:
            thing_of[form.key] = spelt[fold(form.text)] = shared
    pooled = pooled_keywords(collection, chosen, None, kinds=kinds)
    for key, term, votes in zip(pooled.key.tolist(), pooled.term, pooled.score, strict=True):
        thing(Form(key, term)).votes += votes
    for remark in remarks(collection, chosen, analyzer):
        thing(Form(remark.key, remark.term)).remarks.append(remark)
    things = list({id(each): each for each in thing_of.values()}.values())
    _describe(things, collection, chosen)
    return things


def _describe(things: list[_Thing], collection: Collection, chosen: Bools) -> None:
    """Give each the kind that most documents give it, and its rarity in general Japanese."""
    keys: Keys = np.array([thing.forms[0].key for thing in things], np.uint64)
    kinds, rarity = np.zeros((len(keys), len(KINDS)), int), np.zeros(len(keys), int)
    for (_, batch), first in with_starts(collection.parts):
        rows, which = batch.rows_by_key(keys)
        own = chosen[batch.positions(first, rows)] & (batch.free[rows] > 0)
        np.add.at(kinds, (which[own], batch.kind[rows[own]]), 1)
        np.maximum.at(rarity, which, batch.rarity[rows])
    for thing, kind, own_rarity in zip(things, kinds.argmax(1).tolist(), rarity, strict=True):
        thing.kind, thing.rarity = kind, own_rarity


def _termhood(thing: _Thing, facts: int) -> float:
    """What a keyword's votes are worth in a glossary. 0 keeps it out."""
    if thing.definition:
        return _EXPLAINED
    if len(thing.term) < 2 or (facts & Fact.COUNTRY and thing.rarity < _BASIC):
        return 0
    if thing.kind != Kind.TERM:
        is_abbreviated = len(thing.forms) > 1 and thing.kind not in (Kind.PERSON, Kind.PLACE)
        return _EXPLAINED if is_abbreviated else 1
    is_acronym = bool(re.search("[A-Z].*[A-Z]|[0-9][A-Z]", thing.term))
    if len(thing.forms) > 1 and any(form.text.isascii() for form in thing.forms):
        return _EXPLAINED
    if thing.rarity < _EVERYDAY and not is_acronym:
        return 0
    if facts & Fact.ARTICLE or (is_acronym and thing.term.isascii()):
        return 1
    return _UNLISTED


def _entry(thing: _Thing, finder: Finder, chosen: Bools) -> Entry:
    term, *aliases = dict.fromkeys(form.text for form in thing.forms)
    having = np.logical_or.reduce([finder.having(form, chosen) for form in (term, *aliases)])
    return Entry(
        term, thing.reading, aliases, KINDS[thing.kind], int(having.sum()), thing.definition
    )


def _place_in_index(entry: Entry) -> tuple[object, ...]:
    is_latin = entry.term[0].isascii()
    spoken = entry.reading if entry.reading and not is_latin else guessed_reading(entry.term)
    return sort_key(spoken), entry.term
