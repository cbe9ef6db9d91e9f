"""The titles of works, which are one term whatever their words are."""

import numpy as np

from jtfidf.analysis.names.kinds import Kind
from jtfidf.analysis.phrases.context import Context
from jtfidf.analysis.phrases.named import other_uses
from jtfidf.analysis.words.pos import NOUNS, PARTICLES, Pos, Script, any_of
from jtfidf.core.arrays import Bools, Ints, occurrences

_LONGEST_IN_PLAIN_QUOTES = 20
_NEVER_IN_A_TITLE = any_of(Pos.ADDRESS, Pos.LINE_END)
_QUOTES_AND_LINE_ENDS = any_of(Pos.QUOTE, Pos.UNQUOTE, Pos.LINE_END)
_LONGEST_COINED = 12
_IN_A_CLAUSE = any_of(Pos.VERB, Pos.ADJECTIVE, Pos.DO, Pos.COPULA, Pos.SUBJECT, Pos.TOPIC)
_ODD_IN_A_NAME = any_of(Pos.DIGITS, Pos.PARTICLE)
_ENDS_A_PHRASE = NOUNS | any_of(Pos.SUFFIX, Pos.VERBAL_SUFFIX, Pos.DIGITS)
_ENDS_AN_ANSWER = any_of(Pos.VERBAL_NOUN, Pos.VERBAL_SUFFIX, Pos.LOOSE, Pos.ADVERBIAL_NOUN)


def find_titles(context: Context) -> None:
    """Adds them to the names, in place of the names that they overlap."""
    tokens, spans = context.tokens, context.tokens.quoted
    if not len(spans.first):
        return
    first, after = spans
    # A listed term may have swallowed a bracket, and then it stays as it is.
    is_title = (context.pos[first - 1] == Pos.QUOTE) & (context.pos[after] == Pos.UNQUOTE)
    is_title &= (spans.how_many(context.script > 0) > 0) & (
        spans.how_many(_NEVER_IN_A_TITLE.take(context.pos)) == 0
    )
    # 『風の谷のナウシカ』 and ドラマ「虎に翼」, but not the quoted speech 「もう一度」と
    is_announced = context.is_among("work", first - 2)
    is_double = tokens.normal.codes[tokens.start[first - 1]] == ord("『")
    is_double &= (
        is_announced | context.is_a(_ENDS_A_PHRASE, after - 1) | (context.pos[after + 1] != Pos.AND)
    )
    # 「彼は『つらい』と言った」: inside speech, 『』 is the mark of any quotation.
    is_double &= is_announced | ~_is_in_speech(context, first - 1)
    # 「年収の壁」 twice, but not 「自由」, which is a term already
    keys = tokens.keys_in_document(spans)
    is_coined = context.is_a(_ENDS_A_PHRASE, after - 1)
    is_coined &= spans.how_many(PARTICLES.take(context.pos)) > 0
    # 「人材の育成」, 「1日に10通以上」 and 「協業や体制の見直し」 are a survey's choices.
    is_coined &= ~context.is_among("aspect", after - 1) & ~context.is_a(_ENDS_AN_ANSWER, after - 1)
    listing = context.where(Pos.AND)
    listing = listing[tokens.normal.codes[tokens.start[listing]] == ord("や")]
    is_coined &= listing.searchsorted(first) == listing.searchsorted(after)
    # So is 「酔った乗客」(39%), wherever else it stands.
    is_counted = np.zeros(len(keys), bool)
    for step in (1, 2):
        number = np.minimum(after + step, len(tokens.end) - 1)
        is_counted |= tokens.normal.codes.take(tokens.end[number], mode="clip") == ord("%")
    is_coined &= occurrences(keys, keys[is_counted]) == 0
    size = tokens.end[after - 1] - tokens.start[first]
    is_short = size <= _LONGEST_IN_PLAIN_QUOTES
    uses = occurrences(keys, keys)
    # 「103万円の壁」 and 「こども誰でも通園制度」 are no chance runs: a bare use counts too.
    is_odd = is_coined & (uses == 1) & (size <= _LONGEST_COINED)
    is_odd &= spans.how_many(_ODD_IN_A_NAME.take(context.pos)) > 0
    if len(odd := (is_odd & (spans.how_many(_IN_A_CLAUSE.take(context.pos)) == 0)).nonzero()[0]):
        _, which = other_uses(context, spans.where(odd), or_equal=True)
        uses[odd] = np.bincount(which, minlength=len(odd))
    is_coined &= uses > 1
    is_title &= is_double | (is_short & (is_announced | is_coined))
    # 映画『おかえり、はやぶさ』, but not the list 『本、雑誌、新聞』
    commas = spans.how_many(context.pos == Pos.COMMA)
    is_said = spans.how_many(context.script == Script.HIRAGANA) > 0
    is_title &= (commas == 0) | (commas == 1) & is_short & (is_announced | is_double & is_said)
    context.names = context.names.overlaid(spans.where(is_title), Kind.NAME)


def _is_in_speech(context: Context, places: Ints) -> Bools:
    """Whether the last 「, 」 or line break before each of these tokens is a 「."""
    tokens = context.tokens
    marks = _QUOTES_AND_LINE_ENDS.take(context.pos).nonzero()[0]
    codes = tokens.normal.codes.take(tokens.start[marks], mode="clip")
    is_plain = (codes != ord("『")) & (codes != ord("』"))
    # The last mark of all ends a line, and stands for none.
    is_in: Bools = codes[is_plain][marks[is_plain].searchsorted(places) - 1] == ord("「")
    return is_in
