"""A scikit-learn transformer. Needs the `sklearn` extra."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis.analyzer import Analyzer, analyzer_or_default
from jtfidf.core.errors import import_extra
from jtfidf.index.batch import Part
from jtfidf.index.collection import Collection
from jtfidf.index.parallel import analyzed_parts
from jtfidf.index.source import Texts
from jtfidf.index.vocabulary import Limits
from jtfidf.reading.values import Documents, as_records
from jtfidf.weighting.scheme import Weighting, weighting_or_default

import_extra("sklearn", "sklearn")

from scipy.sparse import csr_array, csr_matrix  # noqa: E402
from sklearn import get_config  # noqa: E402
from sklearn.base import BaseEstimator, TransformerMixin  # noqa: E402
from sklearn.utils.validation import check_array, check_is_fitted  # noqa: E402


def _as_configured(matrix: csr_array) -> csr_matrix | csr_array:
    """The type that `TfidfVectorizer` gives. A row of a `csr_array` has only one dimension."""
    return matrix if get_config().get("sparse_interface") == "sparray" else csr_matrix(matrix)


class Vectorizer(TransformerMixin, BaseEstimator, auto_wrap_output_keys=None):  # type: ignore[misc, call-arg]
    """Japanese texts to a tf-idf matrix. A fitted one keeps terms and counts, and no texts.

    The weighting is `TfidfVectorizer`'s by default. Its parts are parameters of their own, so that
    a grid can search them; a whole `weighting` overrides them.

    >>> Vectorizer().fit(["猫が魚を食べる。", "犬が走る。"]).get_feature_names_out().tolist()
    ['犬', '猫', '魚']
    """

    def __init__(
        self,
        *,
        analyzer: Analyzer | None = None,
        tf: str | Callable[..., Any] = "raw",
        idf: str | Callable[..., Any] = "sklearn",
        norm: str | Callable[..., Any] | None = "l2",
        weighting: Weighting | None = None,
        min_df: float = 1,
        max_df: float = 1.0,
        max_terms: int | None = None,
        jobs: int | None = None,
    ) -> None:
        self.analyzer = analyzer
        self.tf = tf
        self.idf = idf
        self.norm = norm
        self.weighting = weighting
        self.min_df = min_df
        self.max_df = max_df
        self.max_terms = max_terms
        self.jobs = jobs

    def fit(self, X: Documents, y: object = None) -> "Vectorizer":  # noqa: N803
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Documents, y: object = None) -> csr_matrix | csr_array:  # noqa: N803
        weighting = weighting_or_default(self.weighting or Weighting(self.tf, self.idf, self.norm))
        limits = Limits(self.min_df, self.max_df, self.max_terms)
        vocabulary, counts = Collection(
            self._parts(X), Texts(analyzer_or_default(self.analyzer)), limits
        ).limited
        if not vocabulary.terms:
            raise ValueError(
                "No terms are left. Check min_df and max_df, and that the texts have nouns."
            )
        self.weighting_, self.columns_, self.statistics_ = weighting, vocabulary, counts.statistics
        self.vocabulary_ = {term: column for column, term in enumerate(vocabulary.terms)}
        return _as_configured(counts.weighted(weighting))

    def transform(self, X: Documents) -> csr_matrix | csr_array:  # noqa: N803
        check_is_fitted(self)
        counts = self.columns_.count([part.batch for part in self._parts(X)])
        return _as_configured(counts.weighted(self.weighting_, self.statistics_))

    def inverse_transform(self, X: Any) -> list[NDArray[np.object_]]:  # noqa: N803
        """For each row, the terms whose weight is not zero."""
        terms = self.get_feature_names_out()
        matrix = csr_matrix(check_array(X, accept_sparse="csr"))
        if matrix.shape[1] != len(terms):
            raise ValueError(f"X has {matrix.shape[1]} columns, but there are {len(terms)} terms.")
        row, column = matrix.nonzero()
        return np.split(terms[column], row.searchsorted(np.arange(1, matrix.shape[0])))

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        check_is_fitted(self)
        return np.array(self.columns_.terms, object)

    def _parts(self, documents: Documents) -> list[Part]:
        return analyzed_parts(as_records(documents), analyzer_or_default(self.analyzer), self.jobs)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags
