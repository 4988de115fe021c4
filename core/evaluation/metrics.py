"""The scores of a two-class matrix: what each asks, its formula, its cells and its interval."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import FloatArray
from ..errors import phrase
from .counts import CELL_IDS, Counts, wilson


@dataclass(frozen=True)
class Metric:
    name: str
    question: str
    formula: str  # a template: the cells as in `CELL_IDS`, and `beta`
    above: tuple[str, ...]  # the cells of the numerator
    below: tuple[str, ...]  # the cells of the denominator
    compute: Callable[[Counts, ArrayLike], FloatArray]  # from the counts and β
    undefined: str  # why it can have no value
    is_rate: bool = False  # some cases out of more cases, so that it has a Wilson interval
    signed: bool = False  # from −1 to 1, and so not a percentage
    lower_is_better: bool = False

    def value(self, counts: Counts, beta: ArrayLike = 1) -> FloatArray:
        """Rounded far below what is shown, so that re-weighting cannot break a tie."""
        return np.round(self.compute(counts, beta), 12)

    def interval(self, observed: Counts) -> FloatArray:
        """(n_matrices, 2), NaN for a score that is no rate. Not for re-weighted counts."""
        part, whole = (
            observed.cells[:, np.isin(CELL_IDS, ids)].sum(axis=1)
            for ids in (self.above, self.below)
        )
        return wilson(part, whole * self.is_rate)

    def lead(self, first: Counts, second: Counts, beta: float = 1) -> FloatArray:
        """1 where `first` scores better, −1 where `second` does, 0 at a tie, NaN if undefined."""
        sign = np.sign(self.value(first, beta) - self.value(second, beta))
        return -sign if self.lower_is_better else sign


_NO_POSITIVE, _NO_NEGATIVE = phrase("no case is positive"), phrase("no case is negative")
_ONLY_TN = phrase("no case is positive, or called so")

METRICS = {
    "accuracy": Metric(
        phrase("Accuracy"),
        phrase("How many of all the answers are right?"),
        "({tp} + {tn}) / ({tp} + {fn} + {fp} + {tn})",
        ("tp", "tn"),
        CELL_IDS,
        lambda counts, _: counts.accuracy,
        phrase("there are no cases"),
        is_rate=True,
    ),
    "precision": Metric(
        phrase("Precision"),
        phrase("How many of the cases called positive really are?"),
        "{tp} / ({tp} + {fp})",
        ("tp",),
        ("tp", "fp"),
        lambda counts, _: counts.precision,
        phrase("no case is called positive"),
        is_rate=True,
    ),
    "recall": Metric(
        phrase("Recall"),
        phrase("How many of the positives are found?"),
        "{tp} / ({tp} + {fn})",
        ("tp",),
        ("tp", "fn"),
        lambda counts, _: counts.recall,
        _NO_POSITIVE,
        is_rate=True,
    ),
    "specificity": Metric(
        phrase("Specificity"),
        phrase("How many of the negatives are left alone?"),
        "{tn} / ({fp} + {tn})",
        ("tn",),
        ("fp", "tn"),
        lambda counts, _: counts.specificity,
        _NO_NEGATIVE,
        is_rate=True,
    ),
    "fpr": Metric(
        phrase("False positive rate"),
        phrase("How many of the negatives raise an alarm? Lower is better."),
        "{fp} / ({fp} + {tn})",
        ("fp",),
        ("fp", "tn"),
        lambda counts, _: counts.fpr,
        _NO_NEGATIVE,
        is_rate=True,
        lower_is_better=True,
    ),
    "npv": Metric(
        phrase("Negative predictive value"),
        phrase("How many of the cases called negative really are?"),
        "{tn} / ({fn} + {tn})",
        ("tn",),
        ("fn", "tn"),
        lambda counts, _: counts.npv,
        phrase("no case is called negative"),
        is_rate=True,
    ),
    "f1": Metric(
        phrase("F1"),
        phrase("Are precision and recall both high?"),
        "2 × {tp} / (2 × {tp} + {fn} + {fp})",
        ("tp",),
        ("tp", "fn", "fp"),
        lambda counts, _: counts.f1,
        _ONLY_TN,
    ),
    "f-beta": Metric(
        phrase("F-beta"),
        phrase("What if a miss weighs as much as β² false alarms?"),
        "(1 + {beta}²) × {tp} / ((1 + {beta}²) × {tp} + {beta}² × {fn} + {fp})",
        ("tp",),
        ("tp", "fn", "fp"),
        Counts.f_beta,
        _ONLY_TN,
    ),
    "balanced": Metric(
        phrase("Balanced accuracy"),
        phrase("What would accuracy be if both classes were equally common?"),
        "({tp} / ({tp} + {fn}) + {tn} / ({fp} + {tn})) / 2",
        ("tp", "tn"),
        CELL_IDS,
        lambda counts, _: counts.balanced_accuracy,
        phrase("one class has no case"),
    ),
    "mcc": Metric(
        phrase("Matthews (MCC)"),
        phrase("How closely do the answers correlate with the truth? Guessing scores 0."),
        "({tp} × {tn} − {fn} × {fp}) / "
        "√(({tp} + {fn}) × ({fp} + {tn}) × ({tp} + {fp}) × ({fn} + {tn}))",
        CELL_IDS,
        CELL_IDS,
        lambda counts, _: counts.mcc,
        phrase("a row or a column is empty"),
        signed=True,
    ),
    "kappa": Metric(
        phrase("Cohen's kappa"),
        phrase("How much of the way from lucky agreement to perfect agreement is covered?"),
        "2 × ({tp} × {tn} − {fn} × {fp}) / "
        "(({tp} + {fp}) × ({fp} + {tn}) + ({tp} + {fn}) × ({fn} + {tn}))",
        CELL_IDS,
        CELL_IDS,
        lambda counts, _: counts.kappa,
        phrase("only one class occurs"),
        signed=True,
    ),
}
