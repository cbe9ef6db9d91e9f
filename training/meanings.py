"""The table of meanings: for each word, its cluster among the chiVe vectors that ja-ginza ships."""

import json
from collections import Counter, defaultdict
from importlib.util import find_spec
from pathlib import Path

import msgpack
import numpy as np
from known import as_table
from sets import records_of
from sklearn.cluster import KMeans

from jtfidf.analysis.words.folding import fold
from jtfidf.analysis.words.known import BROAD_MEANINGS, FOCUS_BITS, MEANINGS_IN_A_BROAD_ONE
from jtfidf.analysis.words.normalize import normalize_all
from jtfidf.analysis.words.tagger import read_aloud

TEXTS = ("articles-livedoor", "articles-whitepaper", "summary-wiki", "search-passages")
OPENING = 1200
"""Only this much of each text counts, or long texts would repeat everything."""
MOST_REPEATS, TRUSTED_AT = 3, 15


def build(folder, output):
    (vocabulary,) = Path(find_spec("ja_ginza").origin).parent.glob("*/vocab")
    vectors = np.load(vocabulary / "vectors").astype(float)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    broad = KMeans(BROAD_MEANINGS - 1, n_init=1, random_state=0).fit_predict(vectors)
    # 0 is left for a word that has no vector.
    meanings = (broad + 1) * MEANINGS_IN_A_BROAD_ONE
    for cluster in np.unique(broad):
        rows = np.flatnonzero(broad == cluster)
        narrow = KMeans(min(MEANINGS_IN_A_BROAD_ONE, len(rows)), n_init=1, random_state=0)
        meanings[rows] += narrow.fit_predict(vectors[rows])

    row_of = msgpack.unpackb((vocabulary / "key2row").read_bytes(), strict_map_key=False)
    strings = json.loads((vocabulary / "strings.json").read_bytes())
    words = [(word, row_of[key]) for word in strings if (key := murmur(word.encode())) in row_of]
    spellings = normalize_all([word for word, _ in words])
    table = {
        fold(spelling): int(meanings[row])
        for spelling, (_, row) in zip(spellings, words, strict=True)
        if len(read_aloud(spelling)) == 1
    }
    focus = topicality(folder, table)
    entries = ((word, meaning << FOCUS_BITS | focus[word]) for word, meaning in table.items())
    np.save(output / "meanings.npy", as_table(entries))


def topicality(folder, meanings):
    """How much more a text repeats a word than chance would: 半導体 is a subject, and 事実 is not.

    A word that the texts seldom have takes the value of those that mean the like.
    """
    documents, repeats = Counter(), Counter()
    texts = [each["text"][:OPENING] for name in TEXTS for each in records_of(folder, name)]
    for text in normalize_all(texts):
        for word, count in Counter(fold(word) for word, _, _ in read_aloud(text)).items():
            if word in meanings:
                documents[word] += 1
                repeats[word] += min(count - 1, MOST_REPEATS)
    excess, of_meaning = {}, defaultdict(list)
    for word, count in documents.items():
        excess[word] = repeats[word] / count - count / len(texts)
        of_meaning[meanings[word]].append((excess[word], min(count, TRUSTED_AT)))
    usual = {
        meaning: np.average(np.array(pairs)[:, 0], weights=np.array(pairs)[:, 1])
        for meaning, pairs in of_meaning.items()
    }

    def level(word):
        count, prior = documents[word], usual.get(meanings[word], 0.5)
        value = (count * excess.get(word, 0) + TRUSTED_AT * prior) / (count + TRUSTED_AT)
        return int(np.clip(1 + 20 * value, 1, (1 << FOCUS_BITS) - 1))

    return {word: level(word) for word in meanings}


def murmur(data):
    """MurmurHash64A with the seed 1, by which spaCy knows a string."""
    factor, mask = 0xC6A4A7935BD1E995, (1 << 64) - 1
    state, whole = 1 ^ len(data) * factor & mask, len(data) // 8 * 8
    for start in range(0, whole, 8):
        block = int.from_bytes(data[start : start + 8], "little") * factor & mask
        state = (state ^ (block ^ block >> 47) * factor & mask) * factor & mask
    if data[whole:]:
        state = (state ^ int.from_bytes(data[whole:], "little")) * factor & mask
    state = (state ^ state >> 47) * factor & mask
    return state ^ state >> 47
