"""The error of every low-rank copy from one SVD, beside a truncated SVD for each rank."""

from collections.abc import Iterator

import numpy as np
from sklearn.decomposition import TruncatedSVD

from benchmarks.timing import Row, milliseconds
from core.decomposition.svd import decompose
from core.decomposition.svd_pictures import photograph

RANKS = range(1, 27)


def rows() -> Iterator[Row]:
    A = photograph().values

    def usual() -> list[float]:
        models = [TruncatedSVD(k, algorithm="arpack", random_state=0) for k in RANKS]
        copies = (model.inverse_transform(model.fit_transform(A)) for model in models)
        return [float(np.linalg.norm(A - copy) / np.linalg.norm(A)) for copy in copies]

    np.testing.assert_allclose(decompose(A).errors[RANKS], usual())
    yield Row(
        f"Errors of {len(RANKS)} ranks of a {len(A)} × {A.shape[1]} picture",
        milliseconds(lambda: decompose(A).errors),
        milliseconds(usual),
        "`TruncatedSVD` for each rank",
        target=5,
    )
