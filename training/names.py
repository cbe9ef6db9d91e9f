"""The model of names: logistic regression over the features of analysis/names/features.py."""

import re
from random import Random

import labels
import numpy as np
from known import sudachi_entries
from scipy.optimize import minimize
from scipy.sparse import csr_array, hstack
from scipy.special import logsumexp
from sets import records_of

from jtfidf import Analyzer
from jtfidf.analysis.names import features
from jtfidf.analysis.names.kinds import KINDS
from jtfidf.analysis.names.matching import known_phrases
from jtfidf.analysis.names.model import GATE, NAME_KINDS, UNIT
from jtfidf.analysis.words import background
from jtfidf.analysis.words.known import Fact
from jtfidf.core.keys import string_keys
from jtfidf.data.loader import word_lists

SETS = ("names-wac", "names-gsd", "names-wikipedia")
"""They draw the line between kinds differently, above all for facilities. We follow the first."""
FEWEST_USES = 5
GATE_SHRINKAGE, SHRINKAGE = 4.0, 3.0
STEPS = 120
COPIES = 1
KANJI_NAME = re.compile("[一-鿿]{1,3}")
USUAL_SURNAME = 600
"""In rarity: once in a million words."""


def build(folder, output):
    labelled = [
        (number, each) for number, name in enumerate(SETS) for each in records_of(folder, name)
    ]
    # Those are mostly Wikipedia. The model-labelled excerpts add news and technical writing.
    labelled += [(0, each) for name, each in labels.named(folder) if name != labels.FOR_MEASURING]
    arrays = fit(labelled + variations(labelled))
    for name, array in arrays.items():
        np.save(output / f"{name}.npy", array)


def variations(labelled):
    """Copies with other people in them, so that the words around a name count for more.

    The sets have few of the news's 石破茂首相 and 北口選手, and few names that MeCab cuts wrongly.
    """
    random, (facts, _, _) = Random(0), sudachi_entries()
    surnames, given_names = (
        sorted(name for name, fact in facts.items() if fact & wanted and KANJI_NAME.fullmatch(name))
        for wanted in (Fact.SURNAME, Fact.GIVEN_NAME)
    )
    usual = [
        name
        for name, rarity in zip(surnames, background.rarity(string_keys(surnames)), strict=True)
        if rarity < USUAL_SURNAME
    ]
    roles = [role for role in word_lists()["role"] if len(role) > 1] + ["氏", "さん"] * 10

    def other(name, following):
        """A name to put in this one's place, and what to put after it."""
        if name["kind"] != "person" or not KANJI_NAME.fullmatch(name["text"][:2]):
            return name["text"], ""
        has_role = following in tuple("はがもとのにを、") and random.random() < 0.5
        surname, role = (
            random.choice(random.choice([usual, surnames])),
            random.choice(roles) * has_role,
        )
        if random.random() < (0.4 if role else 0.1):
            return surname, role
        return surname + " " * (random.random() < 0.15) + random.choice(given_names), role

    copies = []
    for number, record in labelled * COPIES:
        text, entities, reached = "", [], 0
        for name in sorted(record["entities"], key=lambda name: name["start"]):
            text += record["text"][reached : name["start"]]
            reached = name["end"]
            spelling, role = other(name, record["text"][reached : reached + 1])
            entities.append(
                {"kind": name["kind"], "start": len(text), "end": len(text) + len(spelling)}
            )
            text += spelling + role
        if (text := text + record["text"][reached:]) != record["text"]:
            copies.append((number, {"text": text, "entities": entities}))
    return copies


def fit(labelled):
    """From pairs of a set's number and a record."""
    tokens = Analyzer().tokenize([record["text"] for _, record in labelled])
    gold = gold_kinds(tokens, [record for _, record in labelled])
    words = slice(tokens.word.max() + 1)
    keys, of_words = word_matrix(tokens, words)
    may_be_in = features.may_be_in_a_name(tokens.words, words)[tokens.word]
    gates, opens, closes = fit_gates(tokens, gold, of_words, may_be_in)

    matches = known_phrases(tokens)
    proposed = features.proposals(tokens, may_be_in, opens, closes, matches)
    spans = proposed.spans
    kinds = np.array(
        [gold.get(span, 0) for span in zip(*(each.tolist() for each in spans), strict=True)]
    )
    print(f"{len(kinds):,} spans hold {np.count_nonzero(kinds) / len(gold):.1%} of the names")
    size = of_words.shape[0]
    places = [
        one_hot(tokens.word[line][None], size) for line in features.places_around(tokens, spans)
    ]
    owners = np.arange(len(kinds)).repeat(spans.after - spans.first)
    places.append(
        csr_array((np.ones(len(owners)), (owners, tokens.word[spans.tokens()])), (len(kinds), size))
    )
    hashed = features.span_features(tokens, proposed, features.Surroundings.of(tokens, matches))
    # What only the other sets do is learnt apart, and then dropped.
    source = np.array([number for number, _ in labelled])[tokens.document[spans.first]]
    last = tokens.word[spans.after - 1]
    habits = one_hot(
        np.stack(
            [last + size * source, len(SETS) * size + 64 * source + tokens.pos[spans.after - 1]]
        ),
        len(SETS) * (size + 64),
    )
    direct = hstack(
        [one_hot(hashed, 1 << features.SPAN_BITS), habits.multiply((source > 0)[:, None])],
        format="csr",
    )
    by_place, by_span = softmax_fit(of_words, places, direct, kinds, NAME_KINDS, SHRINKAGE)

    table = quantized(np.hstack([by_place, gates]))
    is_used = np.abs(table).max(axis=1) > 1
    return {
        "name_features": keys[is_used],
        "name_words": np.vstack([table[is_used], np.zeros_like(table[:1])]),
        "name_spans": quantized(by_span[: 1 << features.SPAN_BITS]),
    }


def quantized(weights):
    return np.clip(np.rint(weights * UNIT), -127, 127).astype(np.int8)


def gold_kinds(tokens, records):
    """By first and following token. A name that starts or ends inside a token is left out."""
    starts, ends = tokens.normal.given_spans(tokens.start, tokens.end)
    is_word = tokens.end > tokens.start
    numbers = np.flatnonzero(is_word & (tokens.word > 0)).tolist()
    first = dict(zip(starts[numbers].tolist(), numbers, strict=True))
    last = dict(zip(ends[numbers].tolist(), numbers, strict=True))
    return {
        (first[offset + name["start"]], last[offset + name["end"]] + 1): KINDS.index(name["kind"])
        for record, offset in zip(records, tokens.text_starts.tolist(), strict=False)
        for name in record["entities"]
        if offset + name["start"] in first and offset + name["end"] in last
    }


def word_matrix(tokens, words):
    """The features that are used often enough, and which of them each word has."""
    of_words = features.word_features(tokens.words, words)
    keys, columns = np.unique(of_words, return_inverse=True)
    matrix = one_hot(columns.reshape(of_words.shape), len(keys))
    is_kept = np.bincount(tokens.word) @ matrix >= FEWEST_USES
    return keys[is_kept], matrix[:, is_kept]


def one_hot(lines, columns):
    rows = np.tile(np.arange(lines.shape[1]), len(lines))
    return csr_array((np.ones(lines.size), (rows, lines.ravel())), (lines.shape[1], columns))


def fit_gates(tokens, gold, of_words, may_be_in):
    """Their weights by offset and then by gate, and which tokens pass each."""
    rows = np.flatnonzero(may_be_in)
    places = [
        one_hot(tokens.word[rows + offset][None], of_words.shape[0])
        for offset in features.GATE_OFFSETS
    ]
    weights, passes = [], []
    for edges in ([first for first, _ in gold], [after - 1 for _, after in gold]):
        nothing = csr_array((len(rows), 0))
        found, _ = softmax_fit(
            of_words, places, nothing, np.isin(rows, edges).astype(int), 1, GATE_SHRINKAGE
        )
        by_word = of_words @ found
        is_passed = np.zeros(len(may_be_in), bool)
        is_passed[rows] = sum(place @ by_word[:, line] for line, place in enumerate(places)) > GATE
        weights.append(found)
        passes.append(is_passed)
    return np.stack(weights, axis=2).reshape(len(weights[0]), -1), *passes


def softmax_fit(of_words, places, direct, answers, classes, shrinkage):
    """Answer 0 has the score 0. Returns the weights of words' features by place, and the rest."""
    by_place = hstack(places, format="csr")
    words, size = of_words.shape
    used = np.unique(direct.indices)
    narrow = direct[:, used]
    # Steps are scaled to how often a feature is used, or the common ones would take all of them.
    uses = np.stack([place.sum(axis=0) for place in places], axis=1)
    scale = np.concatenate(
        [(of_words.T @ uses).repeat(classes), narrow.sum(axis=0).repeat(classes)]
    )
    scale = (shrinkage + 0.02 * scale) ** -0.5
    split, wanted = size * len(places) * classes, np.eye(classes + 1)[answers, 1:]

    def loss(scaled):
        weights = scaled * scale
        by_word = (of_words @ weights[:split].reshape(size, -1)).reshape(
            words, len(places), classes
        )
        scores = by_place @ by_word.swapaxes(0, 1).reshape(-1, classes)
        scores += narrow @ weights[split:].reshape(-1, classes)
        totals = np.logaddexp(0, logsumexp(scores, axis=1))
        errors = np.exp(scores - totals[:, None]) - wanted
        of_places = (by_place.T @ errors).reshape(len(places), words, classes).swapaxes(0, 1)
        slope = np.append(of_words.T @ of_places.reshape(words, -1), narrow.T @ errors)
        value = totals.sum() - (scores * wanted).sum() + shrinkage / 2 * (weights**2).sum()
        return value, (slope + shrinkage * weights) * scale

    options = {"maxiter": STEPS, "maxcor": 5}
    weights = (
        minimize(loss, np.zeros(len(scale)), jac=True, method="L-BFGS-B", options=options).x * scale
    )
    by_span = np.zeros((direct.shape[1], classes))
    by_span[used] = weights[split:].reshape(-1, classes)
    return weights[:split].reshape(size, -1), by_span
