"""The peers, each as the whole script that a user would write: `peers.py NAME FILE`.

FILE is JSON Lines, or one article as text. All but `floor` print each document's top 10.
"""

import json
import sys

import fugashi

CHUNK_CHARACTERS = 50_000


def usual(tagger):
    return lambda text: [word.surface for word in tagger(text) if word.feature.pos1 == "名詞"]


def tuned(tagger):
    return lambda text: [w.surface for w in tagger(text) if w.feature_raw.startswith("名詞")]


def compounds(tagger):
    def joined(text):
        runs = [""]
        for word in tagger(text):
            is_part = word.feature_raw.startswith(("名詞", "接頭辞", "接尾辞,名詞的"))
            if not is_part or word.white_space:
                runs.append("")
            if is_part:
                runs[-1] += word.surface
        return list(filter(None, runs))

    return joined


def top_ten(texts, analyzer):
    from sklearn.feature_extraction.text import TfidfVectorizer

    vectorizer = TfidfVectorizer(analyzer=analyzer)
    matrix = vectorizer.fit_transform(texts)
    names = vectorizer.get_feature_names_out()
    for start, end in zip(matrix.indptr, matrix.indptr[1:], strict=False):
        best = (-matrix.data[start:end]).argsort(kind="stable")[:10]
        yield names[matrix.indices[start:end][best]].tolist()


def _start_worker():
    global _nouns
    _nouns = tuned(fugashi.Tagger())


def _nouns_in_worker(text):
    return _nouns(text)


def pooled(texts):
    """The tuned recipe, with MeCab on every core while this process counts."""
    from multiprocessing import Pool

    with Pool(initializer=_start_worker) as pool:
        chunk = max(1, len(texts) * CHUNK_CHARACTERS // sum(map(len, texts)))
        yield from top_ten(pool.imap(_nouns_in_worker, texts, chunk), lambda nouns: nouns)


def main(name, path):
    with open(path, encoding="utf-8") as file:
        records = (
            list(map(json.loads, file)) if path.endswith(".jsonl") else [{"text": file.read()}]
        )
    texts = [f"{record.get('title', '')}\n{record['text']}" for record in records]
    if name == "floor":
        tagger = fugashi.Tagger("-Owakati")
        for text in texts:
            tagger.parse(text)
        return
    recipe = {"usual": usual, "tuned": tuned}.get(name)
    found = top_ten(texts, recipe(fugashi.Tagger())) if recipe else pooled(texts)
    for record, terms in zip(records, found, strict=True):
        print(json.dumps({"id": record.get("id"), "keywords": terms}, ensure_ascii=False))


if __name__ == "__main__":
    main(*sys.argv[1:])
