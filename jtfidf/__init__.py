"""Find what Japanese articles are about: keywords, summaries, search and every tf-idf."""

from jtfidf.analysis.analyzer import Analyzer, Token
from jtfidf.analysis.sentences import split_sentences
from jtfidf.corpus import Corpus, Document
from jtfidf.errors import InputError, InputWarning, MissingExtraError, WorkerError
from jtfidf.frequencies import Frequencies
from jtfidf.reading.files import read
from jtfidf.reading.records import Record
from jtfidf.results.explanation import Explanation
from jtfidf.results.keywords import Keyword, Keywords
from jtfidf.results.summary import Sentence, Summary
from jtfidf.tasks.ranking.ranker import Ranker
from jtfidf.texts import keywords, stream, summarize
from jtfidf.weighting.scheme import Weighting

__version__ = "0.1.0"

__all__ = [
    "Analyzer",
    "Corpus",
    "Document",
    "Explanation",
    "Frequencies",
    "InputError",
    "InputWarning",
    "Keyword",
    "Keywords",
    "MissingExtraError",
    "Ranker",
    "Record",
    "Sentence",
    "Summary",
    "Token",
    "Weighting",
    "WorkerError",
    "keywords",
    "read",
    "split_sentences",
    "stream",
    "summarize",
]
