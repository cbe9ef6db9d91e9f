"""Find what Japanese articles are about: keywords, summaries, search and every tf-idf."""

from jtfidf.analysis.analyzer import Analyzer, Name, Token
from jtfidf.analysis.words.sentences import split_sentences
from jtfidf.core.errors import InputError, InputWarning, MissingExtraError, WorkerError
from jtfidf.corpus import Corpus, Document
from jtfidf.frequencies import Frequencies
from jtfidf.ranking.explanation import Explanation
from jtfidf.ranking.ranker import Ranker
from jtfidf.ranking.results import Keyword, Keywords
from jtfidf.reading.files import read
from jtfidf.reading.records import Record
from jtfidf.summary.chunking import Chunk
from jtfidf.summary.results import Sentence, Summary
from jtfidf.tagging.tags import Tags
from jtfidf.texts import chunks, keywords, stream, summarize
from jtfidf.weighting.scheme import Weighting

__version__ = "0.2.0"

__all__ = [
    "Analyzer",
    "Chunk",
    "Corpus",
    "Document",
    "Explanation",
    "Frequencies",
    "InputError",
    "InputWarning",
    "Keyword",
    "Keywords",
    "MissingExtraError",
    "Name",
    "Ranker",
    "Record",
    "Sentence",
    "Summary",
    "Tags",
    "Token",
    "Weighting",
    "WorkerError",
    "chunks",
    "keywords",
    "read",
    "split_sentences",
    "stream",
    "summarize",
]
