"""Floors on the quality of keywords and summaries, on model-labelled articles.

Nothing is fitted on these articles. Each floor lies a little under the measured figure, so that a
change may trade one article for another. Raise a floor when the figure rises.
"""

import random
import unicodedata
from collections import Counter
from dataclasses import replace
from pathlib import Path
from statistics import mean

import numpy as np
import pytest

import jtfidf
from jtfidf.data.loader import RANKER

ARTICLES = list(jtfidf.read(Path(__file__).parents[1] / "corpora" / "labelled.jsonl"))
UNTITLED = [replace(article, title="") for article in ARTICLES]
TOP = 5
SENTENCES = 2


def f1(found, wanted):
    found, wanted = Counter(found), Counter(wanted)
    return 2 * (found & wanted).total() / (found.total() + wanted.total())


def comparable(text):
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def keyword_f1(rankings):
    return mean(
        f1(map(comparable, found.terms[:TOP]), map(comparable, article.metadata["keywords"]))
        for article, found in zip(ARTICLES, rankings, strict=True)
    )


def average_precision(found, wanted):
    """It sees every move of a label, where F1 sees only those across one rank."""
    ranks = [rank for rank, term in enumerate(found, 1) if term in wanted]
    return sum(hits / rank for hits, rank in enumerate(ranks, 1)) / len(wanted)


def bigrams(text):
    text = comparable(text)
    return [text[place : place + 2] for place in range(len(text) - 1)]


def summary_f1(summarize):
    """ROUGE-2 over characters, which needs no analysis of ours."""
    return mean(
        f1(bigrams(summarize(article)), bigrams(article.metadata["summary"]))
        for article in ARTICLES
    )


def our_summary(article):
    return str(jtfidf.summarize(article.text, article.title, SENTENCES))


def sentences_of(article):
    return [f"{sentence}。" for sentence in article.text.split("。")[:-1]]


def test_the_measures_by_hand():
    assert f1(["円安", "物価", "今日"], ["円安", "日銀"]) == 2 * 1 / (3 + 2)
    assert average_precision(["円安", "今日", "日銀"], ["円安", "日銀"]) == (1 / 1 + 2 / 3) / 2
    assert bigrams("ＡＩ の話") == ["ai", "iの", "の話"]


def test_every_label_is_written_in_its_article():
    for article in ARTICLES:
        for keyword in article.metadata["keywords"]:
            assert keyword in article.title or keyword in article.text


@pytest.mark.parametrize(
    ("articles", "floor"), [(ARTICLES, 0.66), (UNTITLED, 0.54)], ids=["titled", "untitled"]
)
def test_keywords_of_one_article_at_a_time(articles, floor):
    assert keyword_f1(jtfidf.stream(articles)) > floor


def test_keywords_in_a_corpus():
    assert keyword_f1(jtfidf.Corpus(ARTICLES).keywords().values()) > 0.65


def test_the_trees_beat_trees_whose_entries_are_zero():
    shipped = jtfidf.Ranker.load(RANKER)
    zeroed = replace(
        shipped, trees=replace(shipped.trees, entries=np.zeros_like(shipped.trees.entries))
    )

    def quality(ranker):
        # With titles only: without them, the trees do not help on articles this short.
        rankings = jtfidf.Corpus(ARTICLES).keywords(top=None, ranker=ranker).values()
        return mean(
            average_precision(found.terms, article.metadata["keywords"])
            for article, found in zip(ARTICLES, rankings, strict=True)
        )

    assert quality(None) > quality(zeroed) + 0.01


def test_summaries_resemble_the_references():
    assert summary_f1(our_summary) > 0.38


def test_summaries_beat_random_sentences_and_the_last_ones():
    sample = random.Random(0).sample
    at_random = mean(
        summary_f1(lambda article: "".join(sample(sentences_of(article), SENTENCES)))
        for _ in range(20)
    )
    last = summary_f1(lambda article: "".join(sentences_of(article)[-SENTENCES:]))
    assert summary_f1(our_summary) > max(at_random, last) + 0.15
