"""Every other call and command on one core, at the usual size and at ten times that.

Each call gets a corpus that was just loaded, so it pays for all that it derives. What a call is
asked about, such as its codes or its queries, stays the same at both sizes.
"""

import resource
import time
from datetime import datetime, timedelta
from functools import cached_property, partial
from itertools import cycle, islice
from random import Random

from dask.bag import from_sequence
from timing import heading, python, row

import jtfidf
from jtfidf import dask
from jtfidf.sklearn import Vectorizer

ARTICLES, ANSWERS = 300, 4000
_WARM_UP = 100
_IN_A_SMALL_GROUP = 10
_FORM = (
    "平素よりお世話になっております。下記のとおり申請いたしますので、ご確認をお願いします。"
    "部署:{} 件名:{} 理由:{} 以上、よろしくお願い申し上げます。"
)


class Sample:
    """Documents with a field of few values, one of many, and a date that is each one's own."""

    def __init__(self, records, size, folder):
        chosen = Random(0).sample(records, min(size, len(records)))
        self.rows = [
            {
                "title": record.title,
                "text": record.text,
                "few": record.metadata.get("region") or record.metadata.get("category"),
                "many": f"店{number // _IN_A_SMALL_GROUP}",
                "date": str(datetime(2020, 1, 1) + timedelta(days=1000 * number / size)),
            }
            for number, record in enumerate(chosen)
        ]
        self.texts = [each["text"] for each in self.rows]
        self.book = "\n".join(self.texts)
        self.folder, self.index = folder, folder / f"{size}.jtfidf"
        corpus = jtfidf.Corpus(self.rows, jobs=1)
        corpus.save(self.index)
        self.terms = corpus.top_terms(200).terms
        self.keywords = [each.terms for each in corpus.keywords(3).values()]
        self.vocabulary, self.tag_list = corpus.vocabulary, folder / f"{size}.txt"
        self.tag_list.write_text("\n".join(self.terms), "utf-8")
        # One template, with three terms filled in.
        random = Random(0)
        forms = [_FORM.format(*random.choices(self.terms, k=3)) for _ in chosen]
        self.forms = jtfidf.Corpus(forms, jobs=1)

    @cached_property
    def tags(self):
        return jtfidf.Tags.fit(self.rows, self.keywords, jobs=1)

    def command(self, *arguments, output="out.csv"):
        python("-m", "jtfidf", *arguments, self.index, "-j", 1, "-o", self.folder / output)


CALLS = {
    "`Corpus`": lambda c, s: jtfidf.Corpus(s.rows, jobs=1).vocabulary,
    "`add`, 100 times": lambda c, s: [c.add([text]) for text in s.texts[:100]][-1].vocabulary,
    "`save`": lambda c, s: c.save(s.folder / "again.jtfidf"),
    "`keywords`": lambda c, s: c.keywords().to_dict(),
    "`explain`, 100 times": lambda c, s: [
        each.explain(each.terms[0]) for each in islice(filter(None, c.keywords().values()), 100)
    ],
    "`stream`": lambda c, s: [each.terms for each in jtfidf.stream(s.rows, reference=c, jobs=1)],
    "`dask.keywords`": lambda c, s: dask.keywords(
        from_sequence(s.texts, partition_size=len(s.texts) // 4)
    ).compute(scheduler="sync"),
    "`highlight` of each": lambda c, s: [k.highlight().html for k in c.keywords().values()],
    "`summaries`": lambda c, s: list(c.summaries()),
    "`summarize`, with a query": lambda c, s: c.summarize(query=s.terms[0]),
    "`search_many`, 200 with snippets": lambda c, s: list(map(list, c.search_many(s.terms))),
    "`search_many`, 3,000 sentences": lambda c, s: [
        hits.ids for hits in c.search_many([text[:20] for text in islice(cycle(s.texts), 3000)])
    ],
    "`search` with `where`, 200 times": lambda c, s: [
        c.search(term, where={"year": 2020}).ids for term in s.terms
    ],
    "`similar`, 100 times": lambda c, s: [c.similar(number).ids for number in range(100)],
    "`similar` to a text, 100 times": lambda c, s: [c.similar(text=t).ids for t in s.texts[:100]],
    "`duplicates`": lambda c, s: c.duplicates(),
    "`duplicates` at 0.5": lambda c, s: c.duplicates(0.5),
    "`duplicates` of filled-in forms": lambda c, s: s.forms.duplicates(),
    "`themes`": lambda c, s: c.themes(),
    "`themes`, 100": lambda c, s: c.themes(100),
    "`top_terms`": lambda c, s: c.top_terms(),
    "`top_terms`, 1,000 by frequency": lambda c, s: c.top_terms(1000, rank="frequency"),
    "`glossary`": lambda c, s: c.glossary(),
    "`compare`, few groups": lambda c, s: c.compare("few"),
    "`compare`, groups of ten": lambda c, s: c.compare("many", show_all=True),
    "`topics`": lambda c, s: c.topics("many", "week"),
    "`context`": lambda c, s: c.context("する"),
    "`said_about`": lambda c, s: c.said_about(s.terms[0]),
    "`trend`, 200 codes by day": lambda c, s: c.trend(s.terms, "day"),
    "`crosstab`, 200 codes": lambda c, s: c.crosstab(s.terms, "many"),
    "`network`": lambda c, s: c.network(),
    "`report`": lambda c, s: c.report(s.folder / "report.html"),
    "`report`, groups of ten": lambda c, s: c.report(s.folder / "report.html", "many"),
    "`matrix`, `table`": lambda c, s: (c.matrix(), c.table(), c.mutual_information()),
    "`Frequencies.count`": lambda c, s: jtfidf.Frequencies.count(s.rows, jobs=1),
    "`Vectorizer`, and back": lambda c, s: (
        vectorizer := Vectorizer(jobs=1),
        vectorizer.inverse_transform(vectorizer.fit_transform(s.texts)),
    )[1],
    "`to_pandas`, `to_html`": lambda c, s: ((k := c.keywords()).to_pandas(), k.to_html())[1],
    "`Ranker.fit`": lambda c, s: jtfidf.Ranker.fit(s.rows, s.keywords),
    "`Tags.fit`": lambda c, s: s.tags.missing(),
    "`suggest_many`": lambda c, s: [each.to_dict() for each in s.tags.suggest_many(s.rows, jobs=1)],
    "`suggest_many`, every term a tag": lambda c, s: [
        each.terms for each in jtfidf.Tags(s.vocabulary).suggest_many(s.rows, jobs=1)
    ],
    "As one text: `keywords`": lambda c, s: jtfidf.keywords(s.book).highlight().html,
    "As one text: `chunks`": lambda c, s: jtfidf.chunks(s.book).to_dict(),
    "As one text: `Analyzer.tokens`": lambda c, s: jtfidf.Analyzer().tokens(s.book),
    "As one text: `suggest`": lambda c, s: s.tags.suggest(s.book).to_dict(),
    "As one text: `glossary`": lambda c, s: jtfidf.Corpus([s.book]).glossary(),
    "As one text: `search`": lambda c, s: list(jtfidf.Corpus([s.book]).search(s.terms[0])),
    "`jtfidf keywords`, a table": lambda c, s: s.command("keywords", output="out.txt"),
    "`jtfidf keywords --beside`, xlsx": lambda c, s: s.command(
        "keywords", "--beside", output="out.xlsx"
    ),
    "`jtfidf tag --tags`": lambda c, s: s.command("tag", "--tags", s.tag_list),
    "`jtfidf names`": lambda c, s: s.command("names"),
    "`jtfidf chunks`": lambda c, s: s.command("chunks"),
    "`jtfidf explain`": lambda c, s: s.command("explain", "--term", s.terms[0]),
}


def _processor_time():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def _seconds(call, sample):
    corpus = jtfidf.Corpus.load(sample.index, jobs=1)
    start = _processor_time()
    call(corpus, sample)
    return _processor_time() - start


def measure(options, folder):
    sets = ((options.articles, ARTICLES), (options.short, ANSWERS))
    samples = []
    for path, size in sets:
        sample = partial(Sample, list(jtfidf.read(path)), folder=folder)
        samples.append((sample(size), sample(10 * size)))
    small = sample(_WARM_UP)
    heading(
        "Seconds",
        *(f"{ARTICLES:,} articles", f"{10 * ARTICLES:,}", "Ratio"),
        *(f"{ANSWERS:,} answers", f"{10 * ANSWERS:,}", "Ratio"),
    )
    for name, call in CALLS.items():
        # Imports and shipped data are paid for here, or they would flatter the ratio.
        _seconds(call, small)
        cells = []
        for pair in samples:
            usual, tenfold = (_seconds(call, each) for each in pair)
            cells += [f"{usual:.2f}", f"{tenfold:.2f}", f"{tenfold / usual:.0f}"]
        row(name, *cells)
