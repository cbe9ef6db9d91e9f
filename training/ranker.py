"""The trees that rank keywords. Each set is one collection, and the fit is seeded.

A tagged set has `text`, `keywords` and perhaps `title`. An untagged one has `text`, `title` and
perhaps `summary`, and adds a domain.
"""

from dataclasses import replace

import labels
from sets import path_of

import jtfidf
from jtfidf.data.loader import RANKER

TAGGED = ("keywords-blog", "keywords-grants", "keywords-news", "keywords-papers")
UNTAGGED = ("articles-whitepaper", "summary-wiki")
TREES = 500
UNTAGGED_DOCUMENTS = 600
SUMMARY_OPENING = 120


def build(folder, output):
    tagged, untagged = read_sets(
        [path_of(folder, name) for name in TAGGED], [path_of(folder, name) for name in UNTAGGED]
    )
    fit(tagged | untagged | editor_sets(folder)).save(output / RANKER.name)


def editor_sets(folder):
    """News, and the rest, with the tags of `editor_tags.tsv`. Authors' keywords slight names."""
    sets = {}
    for name, record, tags in labels.tagged(folder):
        group = "editor-news" if name in ("summary-news", "articles-livedoor") else "editor-others"
        sets.setdefault(group, []).append(
            jtfidf.Record(None, record["title"], record["text"], {"keywords": tags})
        )
    return sets


def read_sets(tagged_paths, untagged_paths):
    """The tagged sets and the untagged ones, each by name."""
    return (
        {path.name.partition(".")[0]: read(list(jtfidf.read(path))) for path in sorted(paths)}
        for paths, read in ((tagged_paths, list), (untagged_paths, with_proxy_keywords))
    )


def with_proxy_keywords(records):
    """The title is withheld, and those of its terms that the body repeats stand for keywords."""
    analyzer = jtfidf.Analyzer()

    def tagged(record):
        source = f"{record.title}\n{record.metadata.get('summary', '')[:SUMMARY_OPENING]}"
        terms = [term for term in dict.fromkeys(analyzer(source)) if record.text.count(term) > 1]
        return replace(record, title="", metadata={"keywords": terms})

    return list(map(tagged, records[:: max(len(records) // UNTAGGED_DOCUMENTS, 1)]))


def fit(sets, is_tagged=lambda place: True):
    """The keywords of a document whose position fails `is_tagged` are withheld."""
    rows = [(name, place, record) for name in sets for place, record in enumerate(sets[name])]
    return jtfidf.Ranker.fit(
        [record for _, _, record in rows],
        [record.metadata["keywords"] if is_tagged(place) else [] for _, place, record in rows],
        groups=[name for name, _, _ in rows],
        trees=TREES,
        seed=0,
    )
