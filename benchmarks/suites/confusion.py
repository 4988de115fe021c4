"""The scores of `/confusion` beside scikit-learn's, on a million rows of text labels."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from sklearn import metrics

from benchmarks.timing import Row, milliseconds
from core.data.columns import take_classes
from core.data.dataset import Dataset, Kind
from core.evaluation.metrics import METRICS
from core.evaluation.predictions import match_predictions

ROWS = 1_000_000
MEANS = ("macro", "weighted", "micro")


def rows() -> Iterator[Row]:
    for classes in (2, 10):
        yield _compare(classes)


def _compare(classes: int) -> Row:
    rng = np.random.default_rng(0)
    actual, noise = rng.integers(classes, size=(2, ROWS))
    predicted = np.where(rng.uniform(size=ROWS) < 0.8, actual, noise)
    levels = [f"class {at}" for at in range(classes)]
    codes = {"actual": actual, "predicted": predicted}
    frame = pd.DataFrame({name: pd.Categorical.from_codes(c, levels) for name, c in codes.items()})
    data = Dataset(frame, dict.fromkeys(codes, Kind.CATEGORY))

    def ours() -> list[float]:
        (matrix,) = match_predictions(*(take_classes(data, name) for name in codes)).matrices
        means = [matrix.means(METRICS[key]) for key in ("precision", "recall", "f1")]
        averages = [getattr(score, mean) for mean in MEANS for score in means]
        return [*matrix.counts.flat, *averages, matrix.kappa, matrix.mcc]

    def usual() -> list[float]:
        """On whole-number codes, which is scikit-learn's quickest input."""
        score = metrics.precision_recall_fscore_support
        averages = [v for mean in MEANS for v in score(actual, predicted, average=mean)[:3]]
        return [
            *metrics.confusion_matrix(actual, predicted).flat,
            *averages,
            metrics.cohen_kappa_score(actual, predicted),
            metrics.matthews_corrcoef(actual, predicted),
        ]

    np.testing.assert_allclose(ours(), usual(), rtol=1e-9)
    job = f"Matrix, three means, kappa and MCC: {ROWS:,} rows, {classes} classes"
    return Row(job, milliseconds(ours), milliseconds(usual, repeats=3), "six scikit-learn calls")
