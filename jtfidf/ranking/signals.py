"""The table of signals: what the trees may ask about a candidate, as a number from 0 to 63.

A signal is a function with one value for each candidate, without fractions. `steps` is about
4 · log2(1 + x). Arithmetic is exact, so no batch or machine changes a value. Saved rankers ask for
signals by name, so a name never changes its meaning: add a new one instead.
"""

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis.names.kinds import Kind
from jtfidf.analysis.words.known import BROAD_MEANINGS, MEANINGS_IN_A_BROAD_ONE, Fact
from jtfidf.analysis.words.lists import bit_of
from jtfidf.analysis.words.pos import PARTICLES, Pos, Script, any_of
from jtfidf.core.arrays import steps
from jtfidf.index.batch import Signals
from jtfidf.index.candidates import Candidates
from jtfidf.ranking import levels
from jtfidf.ranking.evidence import Evidence
from jtfidf.ranking.measures import BODY, HIGHEST, NEAR_START, SHARES, Measures
from jtfidf.ranking.registry import Signal, Values, adding_to, table_of

GROUPS = {
    "repetition": "how its count compares with the rest of the text",
    "stands alone": "used as a whole phrase, or only inside longer ones",
    "title": "it or its words are in the title, or come early",
    "position": "where it first and last appears",
    "length": "its characters and words",
    "rarity": "how rare its words are in general Japanese",
    "kind of word": "its script and parts of speech",
    "its words": "how often its words appear, and form compounds",
    "name": "whether it is a name, or a phrase that dictionaries have",
    "context": "the particles, quotes and terms around it",
    "other documents": "how other documents use it, if any do",
    "standing": "how far it is behind the best candidate",
}
"""The factors that `explain` names. Each signal belongs to one."""

ONLY_A_NAME = 3
"""A value of `in_dictionary`."""

_SIGNS = any_of(Pos.DOT, Pos.SYMBOL)
_RARITY_STEP = 32
"""In centibels: about a halving of the frequency."""


OF_DOCUMENT: list[Signal] = []
OF_CORPUS: list[Signal] = []
"""These must wait until all documents are counted."""


signal, corpus_signal = adding_to(OF_DOCUMENT), adding_to(OF_CORPUS)


@signal("repetition", "how often it occurs")
def count(m: Measures) -> Values:
    return steps(m.count)


@signal("repetition", "its uses for each 1,024 terms of the document")
def density(m: Measures) -> Values:
    return steps(1024 * m.count / m.terms)


@signal("repetition", "its uses for each 64 of the commonest candidate")
def count_to_commonest(m: Measures) -> Values:
    return steps(64 * m.count / m.top_count)


@signal("repetition", "the length of the text, in hundreds of characters")
def document_size(m: Measures) -> Values:
    return steps(m.size // 100)[m.candidates.document]


@signal("stands alone", "how often it is a whole term")
def whole(m: Measures) -> Values:
    return steps(m.candidates.whole)


@signal("stands alone", "the share of its uses as a whole term")
def whole_share(m: Measures) -> Values:
    return m.candidates.whole * SHARES / m.count


@signal("stands alone", "the share of its uses that start a term")
def opens(m: Measures) -> Values:
    return m.share(m.candidates.opens)


@signal("stands alone", "the share of its uses that end a term")
def closes(m: Measures) -> Values:
    return m.share(m.candidates.closes)


@signal("stands alone", "how much of it one longer phrase holds: 機械 in 機械学習")
def held_share(m: Measures) -> Values:
    c = m.candidates
    held = np.zeros_like(m.count)
    np.maximum.at(held, c.nesting[0], m.count[c.nesting[1]])
    return np.minimum(held * SHARES / m.count, SHARES)


@signal("stands alone", "how much commoner its commonest part is: 学習 of 学習率")
def part_count(m: Measures) -> Values:
    c = m.candidates
    part = np.zeros_like(m.count)
    np.maximum.at(part, c.nesting[1], m.count[c.nesting[0]])
    return steps(2 * part / m.count)


@signal("title", "0: no title; 1: not in it; 2: inside a term of it; 3: a term of it")
def title(m: Measures) -> Values:
    c = m.candidates
    has_title = (c.body_start - c.text_start[:-1] > 1)[c.document]
    return np.where(m.in_title, 2 + (c.sum(m.is_in_title & c.is_whole) > 0), has_title)


@signal("title", "the share of its words that the title has")
def title_words(m: Measures) -> Values:
    c = m.candidates
    return c.word_sum(m.when_first_used < BODY) * SHARES / c.words


@signal("title", "when the first of its words appears")
def earliest_word(m: Measures) -> Values:
    return m.candidates.word_fold(np.minimum, m.when_first_used)


@signal("title", "when the last of its words appears")
def latest_word(m: Measures) -> Values:
    return m.candidates.word_fold(np.maximum, m.when_first_used)


@signal("position", "the characters before its first use")
def first(m: Measures) -> Values:
    return steps(m.first_place / NEAR_START)


@signal("position", "the share of the text before its first use, in 128ths")
def first_share(m: Measures) -> Values:
    return (1 + steps(128 * m.first_place / m.text_size)) * m.in_text


@signal("position", "the share of the text before its last use, in twentieths")
def last_share(m: Measures) -> Values:
    return (1 + 20 * m.last_place / m.text_size) * m.in_text


@signal("position", "the share between its first use and its last, in twentieths")
def spread(m: Measures) -> Values:
    return 20 * (m.last_place - m.first_place) / m.text_size


@signal("position", "the sentences before its first use")
def first_sentence(m: Measures) -> Values:
    c = m.candidates
    opening = m.stops.searchsorted(m.tokens.start.searchsorted(c.body_start))
    return steps(np.maximum(m.stretch[m.earliest] - opening[c.document], 0))


@signal("position", "its uses, worth 64 at the start and half that after 100 characters")
def early_uses(m: Measures) -> Values:
    c = m.candidates
    nearness = (64 * 100 / (100 + m.place)).astype(np.uint8)
    return steps(c.sum(nearness * c.is_whole))


@signal("length", "its characters, up to 24")
def characters(m: Measures) -> Values:
    c = m.candidates
    size = m.tokens.end[c.last_token[c.shown]] - m.tokens.start[c.first_token[c.shown]]
    return np.minimum(size, 24)


@signal("length", "its words, up to 8")
def words(m: Measures) -> Values:
    return np.minimum(m.candidates.words, 8)


@signal("length", "its words, in eighths of the document's usual number")
def words_to_usual(m: Measures) -> Values:
    return steps(8 * m.candidates.words / m.usual_words)


@signal("length", "the characters of its last word, up to 12")
def head_size(m: Measures) -> Values:
    return np.minimum(m.tokens.words.size[m.word[m.head]], 12)


@signal("length", "the characters of its first word, up to 12")
def opening_size(m: Measures) -> Values:
    return np.minimum(m.tokens.words.size[m.word[m.opening]], 12)


@signal("length", "the words of the document's usual term, in sixteenths up to 3")
def usual_words(m: Measures) -> Values:
    return np.minimum(16 * m.usual_words, 48)


@signal("rarity", "the rarities of its words together")
def rarity_sum(m: Measures) -> Values:
    return np.minimum(m.candidates.rarity_sum // (2 * _RARITY_STEP), 48)


@signal("rarity", "the mean rarity of its words")
def rarity_mean(m: Measures) -> Values:
    c = m.candidates
    return c.rarity_sum / (_RARITY_STEP * c.words)


@signal("rarity", "the rarity of its rarest word")
def rarity_max(m: Measures) -> Values:
    return m.candidates.rarity_max // _RARITY_STEP


@signal("rarity", "the rarity of its commonest word")
def rarity_min(m: Measures) -> Values:
    c = m.candidates
    return c.word_fold(np.minimum, c.word_rarity) // _RARITY_STEP


@signal("rarity", "the rarity of its last word")
def head_rarity(m: Measures) -> Values:
    return m.candidates.word_rarity[m.head] // _RARITY_STEP


@signal("rarity", "its own rarity, if general Japanese has it as one word")
def listed_rarity(m: Measures) -> Values:
    return m.candidates.listed_rarity // _RARITY_STEP


@signal("rarity", "how much texts in general dwell on its last word; 0 is unknown")
def head_focus(m: Measures) -> Values:
    return m.word_focus[m.head]


@signal("rarity", "the same for the word that they dwell on most")
def focus_max(m: Measures) -> Values:
    return m.candidates.word_fold(np.maximum, m.word_focus)


@signal("rarity", "and for the one that they dwell on least")
def focus_min(m: Measures) -> Values:
    return m.candidates.word_fold(np.minimum, m.word_focus)


@signal("its words", "the share of the document's words that mean the like of its own, in 256ths")
def kinship(m: Measures) -> Values:
    c = m.candidates
    meaning = m.tokens.words.meaning[m.word] // MEANINGS_IN_A_BROAD_ONE
    cell = c.member_document * BROAD_MEANINGS + meaning
    alike = np.bincount(cell)[cell] * (meaning > 0)
    return steps(256 * c.word_sum(alike) / (c.words * np.bincount(c.member_document)[c.document]))


@signal("kind of word", "its scripts")
def script(m: Measures) -> Values:
    return levels.OF_SCRIPT.take(m.script)


@signal("kind of word", "the script of its last word")
def head_script(m: Measures) -> Values:
    return levels.OF_SCRIPT.take(m.word_script[m.head])


@signal("kind of word", "the part of speech of its last word")
def head_class(m: Measures) -> Values:
    return levels.OF_WORD.take(m.tokens.pos[m.member[m.head]])


@signal("kind of word", "the part of speech of its first word")
def opening_class(m: Measures) -> Values:
    return levels.OF_WORD.take(m.tokens.pos[m.member[m.opening]])


@signal("kind of word", "the share of the document's terms with Latin letters, in 32nds")
def latin_share(m: Measures) -> Values:
    return steps(32 * m.per_document(m.candidates.whole * (m.script & Script.LATIN > 0)) / m.terms)


@signal("its words", "the uses of its words against the commonest candidate; 40 is level")
def word_count(m: Measures) -> Values:
    return np.clip(40 + m.mean_word_uses - steps(m.top_count), 0, HIGHEST)


@signal("its words", "how much commoner its words are than it is")
def word_gain(m: Measures) -> Values:
    return np.maximum(m.mean_word_uses - steps(m.count), 0)


@signal("its words", "the uses of its commonest word")
def commonest_word(m: Measures) -> Values:
    return m.candidates.word_fold(np.maximum, m.word_uses)


@signal("its words", "how much commoner its last word is than it is")
def head_gain(m: Measures) -> Values:
    own = steps(m.count)
    return np.maximum(m.word_uses[m.head], own) - own


@signal("its words", "how often its words form compounds")
def compounding(m: Measures) -> Values:
    return m.compounding


@signal("its words", "the same, against their uses; 32 is level")
def compounding_gain(m: Measures) -> Values:
    return np.clip(32 + m.compounding - m.mean_word_uses, 0, HIGHEST)


@signal("name", "0: a term; 1: a place; 2: an organization; 3: another name; 4: a person")
def kind(m: Measures) -> Values:
    return levels.OF_KIND.take(m.candidates.kind)


@signal("name", "how many other forms it has, up to 3")
def aliases(m: Measures) -> Values:
    return np.minimum(np.bincount(m.candidates.aliases[0], minlength=len(m.count)), 3)


@signal("name", "0: no article of Wikipedia has it as a title; 1: one has; 2: in many languages")
def article(m: Measures) -> Values:
    return (m.facts & Fact.ARTICLE > 0).view(np.uint8) + (m.facts & Fact.WIDELY_KNOWN > 0)


@signal("name", "0: no dictionary has it; 1: as a common noun; 2: as a name too; 3: only as a name")
def in_dictionary(m: Measures) -> Values:
    is_common, is_name = m.facts & Fact.COMMON > 0, m.facts & Fact.NAME > 0
    return np.where(is_name, ONLY_A_NAME - is_common, is_common)


@signal("name", "0: it holds no name; 1: it is inside one; 2: it holds one")
def beside_name(m: Measures) -> Values:
    (inner, outer), is_name = m.candidates.nesting, m.candidates.kind != Kind.TERM
    values = np.zeros(len(is_name), np.uint8)
    values[inner[is_name[outer]]] = 1
    values[outer[is_name[inner]]] = 2
    return values


@signal("name", "whether it spans several terms, as 表現の自由 does")
def spanning(m: Measures) -> Values:
    return m.candidates.whole > m.candidates.terms


@signal("name", "0: its last word is ordinary; 1: an aspect, as 結果 is; 2: a role, as 監督 is")
def head_list(m: Measures) -> Values:
    lists = m.tokens.words.lists[m.word[m.head]]
    return np.where(lists & bit_of("role"), 2, lists & bit_of("aspect") > 0)


@signal("rarity", "the share of its words that alone name no subject, as 話題 does")
def everyday(m: Measures) -> Values:
    c = m.candidates
    return c.word_sum(m.tokens.words.lists[m.word] & bit_of("everyday") > 0) * SHARES / c.words


@signal("kind of word", "whether it is a compound that ends as 世界規模 or 研究成果 does")
def weak_head(m: Measures) -> Values:
    return (m.tokens.words.lists[m.word[m.head]] & bit_of("weak head") > 0) & (
        m.candidates.words > 1
    )


@signal("name", "the share of the document's terms that are names, in 32nds")
def name_share(m: Measures) -> Values:
    c = m.candidates
    return steps(32 * m.per_document(c.whole * (c.kind != Kind.TERM)) / m.terms)


@signal("context", "the share of its uses with ・ or a symbol attached, as in 反応・拡散・移流系")
def beside_sign(m: Measures) -> Values:
    return m.share(_SIGNS.take(m.before) | _SIGNS.take(m.after))


@signal("context", "what stands before its first use")
def before(m: Measures) -> Values:
    return levels.BEFORE.take(m.before[m.earliest])


@signal("context", "what stands after its first use")
def after(m: Measures) -> Values:
    return levels.AFTER.take(m.after[m.earliest])


@signal("context", "the share of its uses before a particle")
def with_particle(m: Measures) -> Values:
    return m.share(PARTICLES.take(m.after))


@signal("context", "the share of its uses as a predicate: 導入する, 便利だ")
def as_verb(m: Measures) -> Values:
    return m.share((m.after == Pos.DO) | (m.after == Pos.COPULA))


@signal("context", "the share of its uses that open a line")
def opens_line(m: Measures) -> Values:
    return m.share(m.before == Pos.LINE_END)


@signal("context", "the share of its uses in lines that end with a period")
def in_prose(m: Measures) -> Values:
    c = m.candidates
    return m.share((m.tokens.pos[c.line_ends - 1] == Pos.PERIOD)[c.line])


@signal("context", "its uses as in 「量子」, 量子とは or 国際通貨基金(IMF), up to 3")
def marked(m: Measures) -> Values:
    c = m.candidates
    is_marked = (m.before == Pos.QUOTE) & (m.after == Pos.UNQUOTE) | (m.after == Pos.BRACKET)
    is_marked |= (m.before == Pos.BRACKET) & (m.after == Pos.UNBRACKET)
    second_after = m.tokens.pos.take(c.last_token + 2, mode="clip")
    is_marked |= (m.after == Pos.AND) & (second_after == Pos.TOPIC)
    return np.minimum(c.sum(is_marked), 3)


@signal("context", "how much the terms around it matter, in eighths of the document's average")
def company(m: Measures) -> Values:
    c = m.candidates
    # A term that is said once, which is 4 steps, weighs nothing.
    weight = (steps(m.count) - 4.0) * (c.rarity_max // _RARITY_STEP)
    weight = weight.repeat(c.count) * c.is_whole
    around = c.sum((np.bincount(m.stretch, weight)[m.stretch] - weight).astype(np.int64))
    return steps(8 * around * m.per_document(c.count) / (m.count * m.per_document(around)))


@signal("context", "the terms in the sentence of its first use")
def crowd(m: Measures) -> Values:
    return steps(np.bincount(m.stretch, m.candidates.is_whole)[m.stretch[m.earliest]])


@corpus_signal("other documents", "how many of them have it, for each 1,024")
def others(e: Evidence) -> Values:
    # In a small corpus a shared term is the subject, not a commonplace: 200 more lack it.
    return steps(1024 * e.others.astype(np.float32) / (e.other_documents + 200))


@corpus_signal("other documents", "the share of those that have it as a whole term")
def others_whole(e: Evidence) -> Values:
    whole, having = e.of_others("n", e.batch.whole > 0), e.others.astype(np.float32)
    return (1 + SHARES * (whole + 0.5) / (having + 1)).astype(np.uint8) * (having > 0)


@corpus_signal("other documents", "the share of those that have it in their title, in 64ths")
def others_title(e: Evidence) -> Values:
    return steps(64 * e.of_others("titles", e.batch.in_title) / (e.others.astype(np.float32) + 1))


@corpus_signal("other documents", "how often each of those uses it, in halves")
def others_count(e: Evidence) -> Values:
    having = np.maximum(e.others.astype(np.float32), 1)
    return steps(2 * e.of_others("any_F", e.batch.count) / having)


@corpus_signal("standing", "how far the factors set by hand put it behind its document's best")
def behind_best(e: Evidence) -> Values:
    best = np.zeros(e.batch.documents)
    np.maximum.at(best, e.batch.document, e.by_priors)
    return steps(best[e.batch.document] / e.by_priors - 1)


SIGNALS = (*OF_DOCUMENT, *OF_CORPUS)
NAMES = tuple(each.name for each in SIGNALS)
DOCUMENT_NAMES = NAMES[: len(OF_DOCUMENT)]


def measure(candidates: Candidates) -> Signals:
    return Signals(DOCUMENT_NAMES, table_of(OF_DOCUMENT, Measures(candidates), len(candidates.key)))


def full_table(evidence: Evidence) -> NDArray[np.uint8]:
    """A line for each of NAMES."""
    batch = evidence.batch
    return np.concatenate([batch.signals.table, table_of(OF_CORPUS, evidence, len(batch.key))])
