"""Finding the user's terms and synonyms in a text, at a cost that hardly grows with the list."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis.words import scripts
from jtfidf.analysis.words.folding import lower_codes
from jtfidf.analysis.words.glued import Glued
from jtfidf.analysis.words.lexicon import Lexicon
from jtfidf.analysis.words.named_keys import key_strings, parsed_keys
from jtfidf.analysis.words.normalize import normalize_all
from jtfidf.analysis.words.pos import CONTENT, NOMINAL, NOUNS, Pos, Script, Tag
from jtfidf.analysis.words.tokens import Tokens, parse
from jtfidf.core.arrays import (
    Bools,
    Ints,
    distinct,
    lengths_of,
    offsets,
    ranges,
    run_sums,
)
from jtfidf.core.keys import BASE, KeySet, code_points, powers, slice_keys

_MOST_WORDS_IN_A_VARIANT = 3
_WELL_KNOWN = 500
"""The rarity below which MeCab is trusted to have cut a word right: ten in a million words."""


class ListedTerms:
    def __init__(self, terms: Iterable[str], synonyms: Mapping[str, str], lexicon: Lexicon) -> None:
        names = {term: term for term in (*terms, *synonyms.values())} | dict(synonyms)
        spellings = normalize_all(list(names))
        sizes = lengths_of(spellings)
        starts = offsets(sizes)[:-1]
        codes = lower_codes(code_points("".join(spellings)))
        # Unique takes the first of equal keys, and a synonym outranks a plain term.
        keys, firsts = np.unique(slice_keys(codes, starts, starts + sizes)[::-1], return_index=True)
        self._entries = KeySet(keys)
        self._names = np.array(list(names.values()), object)[::-1][firsts]
        prefixes = slice_keys(codes, starts.repeat(sizes), ranges(starts + 1, sizes))
        self._prefixes = KeySet(distinct(prefixes))
        self._longest = int(sizes.max())
        self._is_synonym = np.fromiter(map(set(synonyms.values()).__contains__, self._names), bool)
        # An entry is parsed only when it is first found.
        self._descriptions = np.empty(len(keys), object)
        self._is_described = np.zeros(len(keys), bool)
        # A synonym stands for its variants too: サーバー for サーバ. But 米 may not be コメ.
        entries = (self._is_synonym & (sizes[::-1][firsts] > 1)).nonzero()[0]
        written = np.array(spellings, object)[::-1][firsts[entries]].tolist()
        with lexicon.lock:
            variants, places = np.unique(
                parsed_keys(parse([*written, ""], lexicon))[:-1], return_index=True
            )
        self._variants, self._entry_of_variant = KeySet(variants), entries[places]

    def find(self, tokens: Tokens, lexicon: Lexicon) -> Glued:
        matches = self._matches(lower_codes(tokens.normal.codes), _may_cut(tokens))
        if len(self._entry_of_variant):
            matches = np.concatenate([matches, *self._variant_matches(tokens)], axis=1)
        starts, ends, entries = matches
        self._describe(np.unique(entries[~self._is_described[entries]]), lexicon)
        return Glued(starts, ends, self._descriptions[entries].tolist())

    def _matches(self, codes: NDArray[np.uint32], may_cut: Bools) -> Ints:
        """Walk from every start at once, a character at a time, while some entry starts so."""
        starts = may_cut[:-1].nonzero()[0]
        keys = np.zeros(len(starts), np.uint64)
        found = [np.zeros((3, 0), np.int64)]
        for size, power in enumerate(powers(BASE, self._longest)[1:], 1):
            keys += codes.take(starts + size - 1, mode="clip") * power
            alive = self._prefixes.holds(keys) & (starts + size < len(codes))
            starts, keys = starts[alive], keys[alive]
            if not len(starts):
                break
            whole = may_cut[starts + size].nonzero()[0]
            entries = self._entries.find(keys[whole])
            matched = starts[whole[entries >= 0]]
            found.append(np.stack([matched, matched + size, entries[entries >= 0]]))
        return np.concatenate(found, axis=1)

    def _variant_matches(self, tokens: Tokens) -> Iterator[Ints]:
        keys, is_noun = tokens.joined_keys(tokens.word), NOUNS.take(tokens.pos)
        first = is_noun.nonzero()[0]
        for size in range(1, _MOST_WORDS_IN_A_VARIANT + 1):
            places = self._variants.find(keys.of(first, first + size))
            hit, entries = first[places >= 0], self._entry_of_variant[places[places >= 0]]
            yield np.stack([tokens.start[hit], tokens.end[hit + size - 1], entries])
            first = first[is_noun[first + size]]

    def _describe(self, entries: Ints, lexicon: Lexicon) -> None:
        if not len(entries):
            return
        names = self._names[entries].tolist()
        parsed = parse(names, lexicon)
        # 研究 may take the suffix of 研究者, but 鬼滅の刃 stands alone, like a title.
        is_no_noun = ~NOMINAL.take(parsed.pos) & (parsed.pos != Pos.LINE_END)
        tags = np.where(self._is_synonym[entries], Tag.SYNONYM, Tag.LISTED)
        tags[run_sums(is_no_noun, parsed.text_bounds) > 0] = Tag.LISTED_ALONE
        described = zip(
            tags.tolist(),
            key_strings(parsed),
            names,
            self._is_synonym[entries].tolist(),
            strict=True,
        )
        self._descriptions[entries] = [
            f"\t{tag}\t{key}\t{name}" if is_synonym else f"\t{tag}\t{key}"
            for tag, key, name, is_synonym in described
        ]
        self._is_described[entries] = True


def _may_cut(tokens: Tokens) -> Bools:
    """Where a listed term may start or end: 京都 is not in 東京|都, nor Go in Google."""
    script = scripts.of_characters(tokens.normal.codes)
    may_cut = np.ones(len(script) + 1, bool)
    # MeCab's cuts in hiragana and symbols are unreliable next to a word that it does not know.
    is_firm = (script & ~np.uint8(Script.HIRAGANA) > 0) | (tokens.normal.codes == ord("ー"))
    may_cut[1:-1] = ~(is_firm[:-1] & is_firm[1:])
    may_cut[tokens.start] = may_cut[tokens.end] = True
    # 本 is not in 本当 and 走 not in 走る, nor いし in おいしい: a known content word stays whole.
    is_content = CONTENT.take(tokens.pos) & (tokens.words.rarity[tokens.word] < _WELL_KNOWN)
    inside = ranges(tokens.start[is_content] + 1, (tokens.end - tokens.start - 1)[is_content])
    may_cut[inside] = False
    return may_cut
