"""Tag quality on JSON Lines files that have `text`, `keywords` and perhaps `title`.

    python benchmarks/tags.py SET.jsonl... [--field NAME] [--archive N] [--closed] [--weights]

Each fifth of a set is tagged by methods that learnt from the rest. F1 at 5 is against all of a
document's tags, written or not, ignoring width, case, spaces, ・ and ー.
"""

import argparse
import json
import time
from pathlib import Path

import numpy as np
from quality import comparable
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import MultiLabelBinarizer

import jtfidf
from jtfidf.tagging import confidence, proposals
from jtfidf.tagging.fitting import Examples, joined
from jtfidf.tagging.taglist import TagList

FOLDS, TOP, NEIGHBOURS, PENALTY = 5, 5, 20, 0.3


def peers(vectors, known, held, tags, texts):
    """The rankings of ridge regression, nearest neighbours and string matching."""
    binarizer = MultiLabelBinarizer()
    targets = binarizer.fit_transform([set(map(comparable, tags[i])) for i in known])
    names, usual = binarizer.classes_, targets.mean(axis=0)
    similarity = (vectors[held] @ vectors[known].T).toarray()
    kernel = (vectors[known] @ vectors[known].T).toarray() + PENALTY * np.eye(len(known))
    least = np.sort(similarity)[:, -min(NEIGHBOURS, len(known)), None]
    counts = np.array([[texts[i].count(name) for name in names] for i in held])
    scores = {
        "ridge regression": similarity @ np.linalg.solve(kernel, targets - usual) + usual,
        "nearest neighbours": (similarity**2 * (similarity >= least)) @ targets,
        "string matching": np.log1p(counts) * np.log((len(held) + 1) / ((counts > 0).sum(0) + 0.5)),
    }
    return {
        method: [[str(names[i]) for i in np.argsort(-row)[:TOP] if row[i] > 0] for row in table]
        for method, table in scores.items()
    }


def out_of_fold(records, tags, archive_size, closed):
    """Each method's tags for every record, and the confidences of our own."""
    phrases, words = jtfidf.Analyzer(), jtfidf.Analyzer(unit="word")
    texts = [f"{record.title}\n{record.text}" for record in records]
    vectors = TfidfVectorizer(
        analyzer=lambda text: phrases(text) + words(text), sublinear_tf=True, min_df=2
    ).fit_transform(texts)
    texts, places = list(map(comparable, texts)), np.arange(len(records))
    found, confidences = {}, {}
    for fold in range(FOLDS):
        held, known = places[places % FOLDS == fold], places[places % FOLDS != fold]
        known = np.sort(np.random.default_rng(fold).permutation(known)[:archive_size])
        rankings = peers(vectors, known, held, tags, texts)
        rankings["keywords"] = [each.terms for each in jtfidf.stream([records[i] for i in held])]
        archive = [records[i] for i in known], [tags[i] for i in known]
        for method, model in (
            ("Tags(list)", jtfidf.Tags([tag for each in archive[1] for tag in each])),
            ("Tags.fit", jtfidf.Tags.fit(*archive, closed=closed)),
        ):
            suggested = model.suggest_many([records[i] for i in held], TOP)
            rankings[method] = [each.terms for each in suggested]
            confidences.setdefault(method, []).extend(
                (item.confidence, comparable(item.term) in map(comparable, tags[i]))
                for i, each in zip(held, suggested, strict=True)
                for item in each
            )
        for method, ranking in rankings.items():
            found.setdefault(method, {}).update(zip(held.tolist(), ranking, strict=True))
    return found, confidences, model


def f1(found, tags, top):
    wanted = [set(map(comparable, each)) for each in tags]
    right = [len(each & set(map(comparable, found[i][:top]))) for i, each in enumerate(wanted)]
    return np.mean([2 * hits / (top + len(each)) for hits, each in zip(right, wanted, strict=True)])


def calibration(pairs):
    sure = np.array([pair for pair in pairs if pair[0] >= 0.5]).reshape(-1, 2)
    return "{:.2f} / {:.2f} of {}".format(*sure.mean(axis=0), len(sure)) if len(sure) else ""


def seconds(work):
    times = []
    for _ in range(3):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return min(times)


def report(name, records, tags, arguments):
    found, confidences, model = out_of_fold(records, tags, arguments.archive, arguments.closed)
    print(f"\n| {name} | F1@5 | F1@1 | From 0.5: confidence / right |\n|---|---|---|---|")
    for method, rankings in found.items():
        sure = calibration(confidences.get(method, []))
        print(
            f"| {method} | {f1(rankings, tags, TOP):.3f} | {f1(rankings, tags, 1):.3f} | {sure} |"
        )
        if arguments.write:
            lines = [json.dumps({"id": records[i].id, "tags": rankings[i]}) for i in rankings]
            (arguments.write / f"{method}.{name}.jsonl").write_text("\n".join(lines))
    tagging = seconds(lambda: model.suggest_many(records, jobs=1))
    ranking = seconds(lambda: jtfidf.Corpus(records, jobs=1).keywords())
    print(f"Suggesting takes {tagging / ranking:.2f} times as long as keywords.", flush=True)


def shipped_weights(sets):
    """For a list, of the other documents' tags; and for an archive, of 50 and of 300."""
    lists, archives = [], []
    for records, tags in sets:
        examples = examples_of(records, tags)
        found, tagged = proposals.from_list(examples.phrases), examples.tagged.toarray()
        is_right = tagged[found.document, found.tag] > 0
        listed = tagged.sum(axis=0)[found.tag] > is_right
        lists.append(({key: term[listed] for key, term in found.terms.items()}, is_right[listed]))
        order = np.random.default_rng(0).permutation(len(records))
        for sample in (*order[:300].reshape(-1, 50), order[:300]):
            examples = examples_of([records[i] for i in sample], [tags[i] for i in sample])
            found, is_right = examples.held_out(closed=False)
            archives.append((found.terms, is_right))
    for parts in (lists, archives):
        terms = joined([part[0] for part in parts])
        weights = confidence.regression(terms, np.concatenate([part[1] for part in parts]), {})
        print({name: round(weight, 2) for name, weight in weights.items()})


def examples_of(records, tags):
    tag_list, numbers = TagList.used_in(tags, jtfidf.Analyzer())
    return Examples(records, numbers, tag_list, None)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("sets", nargs="+", type=Path)
    parser.add_argument("--field", default="keywords", help="that has the tags, or one category")
    parser.add_argument("--archive", type=int, help="learn from only so many documents")
    parser.add_argument("--closed", action="store_true", help="fit with closed=True")
    parser.add_argument("--write", type=Path, help="a folder for each method's tags")
    parser.add_argument("--weights", action="store_true", help="fit the shipped weights instead")
    arguments = parser.parse_args()
    sets = {}
    for path in arguments.sets:
        records = list(jtfidf.read(path))
        values = [record.metadata[arguments.field] for record in records]
        sets[path.stem] = records, [[each] if isinstance(each, str) else each for each in values]
    if arguments.weights:
        shipped_weights(sets.values())
        return
    for name, (records, tags) in sets.items():
        report(name, records, tags, arguments)


if __name__ == "__main__":
    main()
