"""TF-IDF, numberings and kernel widths beside scikit-learn's."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from benchmarks.timing import Row, milliseconds
from core.classification.maps import Grid
from core.classification.plane import simulate_plane
from core.features import kernels, tfidf
from core.features.categories import Groups, compare_encodings
from core.features.words import count_words


def rows() -> Iterator[Row]:
    yield _text(50_000)
    yield _numberings(1_000_000)
    yield _widths(500)


def _text(count: int) -> Row:
    ranks = np.random.default_rng(0).zipf(1.2, (count, 40)) % 30_000
    texts = [" ".join(f"word{rank}" for rank in row) + "." for row in ranks]

    def ours() -> csr_array:
        bag = count_words(texts)
        weights = tfidf.weigh(bag.counts, tfidf.idf(bag, "sklearn"), "sklearn")[tfidf.SCALED]
        return csr_array((weights, bag.counts.indices, bag.counts.indptr))

    theirs = TfidfVectorizer(vocabulary=count_words(texts).words).fit_transform(texts)
    assert abs(ours() - theirs).max() < 1e-12
    usual = milliseconds(lambda: TfidfVectorizer().fit_transform(texts))
    return Row(f"TF-IDF of {count:,} documents", milliseconds(ours), usual, "`TfidfVectorizer`", 1)


def _numberings(count: int) -> Row:
    rng = np.random.default_rng(0)
    codes = rng.integers(4, size=count)
    groups = Groups(tuple("abcd"), codes, np.sin(3 * codes) + rng.normal(size=count))
    fits = compare_encodings(groups)

    def usual() -> list[float]:
        columns = (numbers[codes, None] for numbers in fits.numberings)
        return [LinearRegression().fit(x, groups.y).score(x, groups.y) for x in columns]

    np.testing.assert_allclose(fits.r2, usual(), atol=1e-10)
    return Row(
        f"24 numberings of {count:,} rows",
        milliseconds(lambda: compare_encodings(groups)),
        milliseconds(usual),
        "`LinearRegression` for each",
    )


def _widths(count: int) -> Row:
    plane = simulate_plane("spirals", size=count, noise=0.2, seed=0)
    grid = Grid((-3, 3), (-3, 3))

    def usual() -> list[np.ndarray]:
        svms = (SVC(C=10, gamma=0.5 / width**2) for width in kernels.WIDTHS)
        fitted = (make_pipeline(StandardScaler(), svm).fit(*plane.train) for svm in svms)
        return [model.decision_function(grid.centres) for model in fitted]

    leans = 2 * kernels.sweep_widths(plane, grid).decided.shares[..., 1] - 1
    np.testing.assert_allclose(leans, np.clip(usual(), -1, 1), atol=1e-2)
    return Row(
        f"SVM maps at {len(kernels.WIDTHS)} widths, {count} points",
        milliseconds(lambda: kernels.sweep_widths(plane, grid)),
        milliseconds(usual),
        "`SVC` for each",
    )
