"""Things: the mentions of a document that mean the same, under one key."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from jtfidf.analysis.links import known, parts, stated
from jtfidf.analysis.links.linker import Link, Linker, Why
from jtfidf.analysis.names.kinds import Kind
from jtfidf.analysis.phrases.mentions import Mentions, Role
from jtfidf.analysis.words.lists import bit_of
from jtfidf.analysis.words.pos import LISTED
from jtfidf.analysis.words.tokens import Tokens
from jtfidf.core.arrays import Bools, Keys, occurrences
from jtfidf.core.keys import KeySet, in_document
from jtfidf.data.loader import word_lists


def as_things(tokens: Tokens, mentions: Mentions) -> Mentions:
    """Every mention of a thing gets the key of the form that is shown."""
    linker = Linker(tokens, mentions)
    links = [
        *stated.defined_names(linker),
        *stated.original_names(linker),
        *stated.read_names(linker),
        *stated.other_names(linker),
        *stated.glosses_of_acronyms(linker),
        *known.known_names(linker),
        *parts.parts_of_names(linker),
    ]
    if not links:
        return mentions
    forms = in_document(mentions.key, linker.document)
    merged = _merged(linker, forms, links)
    aliases = np.array(sorted(merged), np.uint64)
    places = ((found := KeySet(aliases).find(forms)) >= 0).nonzero()[0]
    shown, why = (
        np.array([merged[alias] for alias in aliases.tolist()], int).reshape(-1, 2)[found[places]].T
    )
    key, reason, kind = mentions.key.copy(), mentions.merged_by.copy(), mentions.kind.copy()
    key[places], reason[places] = mentions.key[shown], why
    kind[places] = np.where(
        linker.is_whole[places] & (mentions.kind[shown] > 0), mentions.kind[shown], kind[places]
    )
    # NISA looks like an organization, but 少額投資非課税制度 shows that it is none.
    is_no_body = (
        tokens.words.lists[tokens.word[linker.spans.after[shown] - 1]] & bit_of("no organization")
        > 0
    )
    kind[places[is_no_body]] = mentions.kind[shown[is_no_body]]
    # So do Large Language Model for LLM, and 現代貨幣理論 for MMT.
    defined = [long for _, long, how in links if how == Why.DEFINED]
    if plain := [long for long in defined if _is_no_body(linker, long)]:
        things = in_document(key, linker.document)
        kind[(kind == Kind.ORGANIZATION) & (occurrences(things, things[plain]) > 0)] = Kind.TERM
    # トヨタ inside トヨタ自動車 is no second mention, and 北口 inside 北口改札 is none at all.
    is_kept = ~_is_mere_part(mentions, key)
    is_kept[places] &= linker.is_whole[places] | (why != Why.PART_OF_NAME)
    return replace(mentions, key=key, merged_by=reason, kind=kind).where(is_kept)


def _merged(linker: Linker, forms: Keys, links: list[Link]) -> dict[int, tuple[int, int]]:
    """For each alias, a mention of the form that is shown, and why."""
    linked = np.array([link[:2] for link in links])
    uses = dict(
        zip(
            linked.ravel().tolist(),
            occurrences(forms[linked.ravel()], forms[linker.whole]).tolist(),
            strict=True,
        )
    )
    groups: dict[int, dict[int, int]] = {}
    reasons: dict[int, int] = {}
    longs_of: dict[tuple[int, int], set[int]] = defaultdict(set)
    pairs = forms[linked].tolist()
    for (short, long), (_, _, why) in zip(pairs, links, strict=True):
        if why in (Why.DEFINED, Why.KNOWN):
            longs_of[short, why].add(long)
    for (short, long), (one, other, why) in zip(pairs, links, strict=True):
        # ネット beside both インターネット and ネットワーク is neither.
        if len(longs_of[short, why]) > 1 or short == long:
            continue
        group = groups.get(short, {short: one}) | groups.get(long, {long: other})
        groups |= dict.fromkeys(group, group)
        for form in (short, long):
            reasons.setdefault(form, why)

    glosses = {
        short
        for (short, _), (one, other, why) in zip(pairs, links, strict=True)
        if why == Why.ALSO_CALLED
        or (why == Why.READING and not linker.text(other).isascii())
        or (why in (Why.ORIGINAL, Why.READING) and uses[one] == 1)
    }
    people = {form for form, why in reasons.items() if why == Why.PART_OF_NAME}
    is_personal = {form: not people.isdisjoint(group) for form, group in groups.items()}

    def standing(mention: int) -> tuple[bool, bool, int, int, int]:
        # The user's own spelling; a person's fullest name; else what the text uses most,
        # where the long form counts for more, since every reader understands it.
        size = len(linker.text(mention))
        # A gloss is for looking up: Large Language Model beside LLM, ムン・ジェイン beside 文在寅.
        form, text = int(forms[mention]), linker.text(mention)
        is_gloss = form in glosses or (
            reasons[form] == Why.DEFINED and text.isascii() and " " in text and uses[mention] < 3
        )
        is_listed = bool(LISTED[linker.tokens.pos[linker.spans.first[mention]]])
        return (
            is_listed,
            not is_gloss,
            (1 if is_personal[form] else uses[mention] + 1) * (size - 1),
            size,
            -mention,
        )

    shown = {form: max(group.values(), key=standing) for form, group in groups.items()}
    return {
        form: (mention, reasons[form]) for form, mention in shown.items() if forms[mention] != form
    }


def _is_no_body(linker: Linker, long: int) -> bool:
    if not (name := linker.text(long)).isascii():
        return linker.mentions.kind[long] == Kind.TERM and not linker.ends_in(long, "ends a body")
    words = name.title().split()
    return len(words) > 1 and set(words).isdisjoint(word_lists()["English body"])


def _is_mere_part(mentions: Mentions, key: Keys) -> Bools:
    """Inside a mention of itself, or a piece of an alias: Large of Large Language Model."""
    terms = mentions.is_term.nonzero()[0]
    holder = terms.take(mentions.first[terms].searchsorted(mentions.first, side="right") - 1)
    is_piece = (key != mentions.key)[holder] & (mentions.kind == Kind.TERM) & (key == mentions.key)
    is_part: Bools = (mentions.role == Role.INNER) & (is_piece | (key[holder] == key))
    return is_part
