from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import jtfidf

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def articles_file():
    return Path(__file__).parents[1] / "corpora" / "articles.csv"


@pytest.fixture(scope="session")
def articles(articles_file):
    return list(jtfidf.read(articles_file))


@pytest.fixture(scope="session")
def corpus(articles):
    """Shared by all tests, so none may add to it."""
    return jtfidf.Corpus(articles)


@pytest.fixture
def small_batches(monkeypatch):
    """Makes the sample articles enough for many batches, and so for a pool of workers."""
    monkeypatch.setattr("jtfidf.reading.records.BATCH_CHARACTERS", 500)
