"""Second thoughts on foreign words that the model takes for people, places and bodies.

It learnt from Wikipedia and news, where they mostly are. In technical writing they are terms and
products.
"""

import numpy as np

from jtfidf.analysis.names.kinds import Kind
from jtfidf.analysis.phrases.context import Context
from jtfidf.analysis.words.known import Fact, facts_of
from jtfidf.analysis.words.pos import Script
from jtfidf.core.arrays import Bools, occurrences, offsets

_JAPANESE = np.uint8(Script.KANJI | Script.HIRAGANA | Script.KATAKANA)
_PRODUCTS_OF_A_TECHNICAL_TEXT = 2


def doubt_foreign_names(context: Context) -> None:
    tokens, (spans, kind) = context.tokens, context.names
    scripts = np.bitwise_or.reduceat(
        context.script[spans.tokens()], offsets(spans.after - spans.first)[:-1]
    )
    is_latin = scripts & _JAPANESE == 0
    is_foreign = (is_latin | (scripts == Script.KATAKANA)) & (kind != Kind.NAME)
    if not is_foreign.any():
        return
    facts = facts_of(tokens.folded_keys.of(*spans))
    # ICT and ドローン: dictionaries have them only as common nouns.
    is_term = is_foreign & (facts & (Fact.COMMON | Fact.NAME) == Fact.COMMON)
    is_body = is_latin & (kind == Kind.ORGANIZATION)
    if is_body.any():
        keys = tokens.keys_in_document(spans)
        is_body &= occurrences(keys, keys[_is_said_to_be_a_body(context)]) == 0
        is_unknown = is_body & (facts & Fact.PROPER == 0)
        # Terraform and Node.js
        is_product = is_unknown & (scripts & Script.LOWER > 0)
        is_product |= is_body & context.is_among("product", spans.first)
        # CDK beside Terraform and Node.js, but not NICT in the news.
        document = tokens.document[spans.first]
        _, each_once = np.unique(keys[is_product], return_index=True)
        products = np.bincount(document[is_product][each_once], minlength=document[-1] + 1)
        is_technical = products[document] >= _PRODUCTS_OF_A_TECHNICAL_TEXT
        kind[is_product | is_unknown & is_technical] = Kind.NAME
    context.names = context.names.where(~is_term)


def _is_said_to_be_a_body(context: Context) -> Bools:
    """米 + Zolta, Zolta + 社, Zolta + 会長, Zolta Foundation"""
    first, after = context.names.spans
    is_body: Bools = context.is_among("descriptor", first - 1) | context.is_among("role", after)
    is_body |= context.is_among("company", after) | context.is_among("English body", after - 1)
    return is_body | context.is_among("English body", first)
