import itertools
import json
from html.parser import HTMLParser

import matplotlib
import pytest
from matplotlib import pyplot

import jtfidf

matplotlib.use("agg")

NASTY = '<script>alert("猫")</script><img src=x onerror=y> $a$ &amp;'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text, self.marked = set(), set(), "", []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.text += data

    def handle_endtag(self, tag):
        if tag == "mark":
            self.marked.append(self.text[-3:])


def results(corpus, term):
    document = next(iter(corpus))
    found = document.keywords()
    return [
        *(corpus, corpus.keywords(), found, found.explain(term), document.summarize()),
        *(corpus.summarize(), corpus.search(term), corpus.context(term), corpus.top_terms()),
        *(
            corpus.compare("source", show_all=True),
            corpus.topics("source"),
            corpus.trend(term),
            corpus.network(),
        ),
    ]


def test_every_result_has_a_repr_a_view_and_a_frame(corpus):
    for result in results(corpus, "非課税"):
        frame = result.to_pandas()
        assert list(frame) == list(result.columns)
        assert len(frame) > 0
        assert repr(result).split()[-1][-5:] in Page(result._repr_html_()).text


def test_user_text_stays_text():
    text = f"『{NASTY[:30]}』と猫の話。{NASTY}犬もいる。"
    corpus = jtfidf.Corpus(
        {
            "id": f"{NASTY}{n}",
            "title": NASTY,
            "text": text * n,
            "source": f"{NASTY}{n}",
            "date": "2024/1",
        }
        for n in (1, 2)
    )
    found = next(iter(corpus)).keywords()
    for result in [*results(corpus, "猫"), found.highlight(), found.explain(NASTY)]:
        page = Page(result._repr_html_())
        assert page.tags <= {"div", "span", "mark", "table", "thead", "tbody", "tr", "th", "td"}
        assert page.attributes <= {"style", "lang", "title"}
    assert Page(found.highlight().html).text == NASTY + text


def test_highlight_marks_each_use_in_the_title_and_the_text():
    highlighted = jtfidf.keywords("半導体と、また半導体だ。", "半導体の", top=1).highlight()
    assert Page(highlighted.html).marked == ["半導体"] * 3
    assert repr(highlighted) == "【半導体】と、また【半導体】だ。"


def test_large_results_are_cut_short_on_screen():
    found = jtfidf.Corpus(["猫と" * 500]).context("猫")
    assert (len(found), len(found.to_pandas()), len(repr(found).splitlines())) == (500, 500, 32)
    assert "The first 30 rows" in found._repr_html_()


PLOTS = {
    "bars": lambda corpus, ax: corpus["economy-1"].keywords().plot(ax=ax),
    "cloud": lambda corpus, ax: corpus.top_terms(40).plot("cloud", ax),
    "network": lambda corpus, ax: corpus.network().plot(ax),
    "trend": lambda corpus, ax: corpus.trend(["円安", "𠮷$_$"]).plot(ax),
    "compare": lambda corpus, ax: corpus.compare("category", show_all=True).plot(ax=ax),
    "nothing": lambda corpus, ax: jtfidf.keywords("").plot(ax=ax),
}


@pytest.fixture
def no_open_figures():
    yield
    pyplot.close("all")


# matplotlib warns of each glyph that it would draw as an empty box.
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", PLOTS)
def test_plots_render_japanese_and_leave_the_settings_alone(corpus, name, no_open_figures):
    settings = dict(matplotlib.rcParams)
    ax = pyplot.subplots()[1]
    assert PLOTS[name](corpus, ax) is ax
    ax.figure.canvas.draw()
    assert dict(matplotlib.rcParams) == settings


@pytest.mark.parametrize("name", ["bars", "network", "compare"])
def test_labels_do_not_overlap(corpus, name, no_open_figures):
    ax = PLOTS[name](corpus, None)
    ax.figure.canvas.draw()
    labels = ax.texts if name == "network" else ax.get_yticklabels()
    boxes = [label.get_window_extent() for label in labels]
    assert len(boxes) >= 10
    assert not any(one.overlaps(other) for one, other in itertools.combinations(boxes, 2))


def test_every_result_has_plain_values_and_uncut_html(corpus):
    found, summary = corpus["economy-2"].keywords(None), corpus["economy-2"].summarize()
    results = [
        corpus,
        found,
        found.explain("半導体"),
        found.highlight(),
        summary,
        corpus.keywords(),
    ]
    results += [
        corpus.search("半導体"),
        corpus.top_terms(),
        corpus.compare("category", show_all=True),
        corpus.topics(),
    ]
    results += [corpus.context("半導体"), corpus.trend("半導体"), corpus.network()]
    for result in results:
        assert json.loads(json.dumps(result.to_dict())) == result.to_dict()
        assert result.to_html().startswith("<div")
    assert corpus.keywords().to_html().count("<tr>") == 1 + 10 * len(corpus)
    assert corpus["economy-2"].text[-10:] in corpus.to_html()
