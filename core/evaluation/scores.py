"""Made-up labelled scores: a short list to edit, and a simulator."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from ..errors import InputError
from .roc import ScoreAnalysis, analyse_scores, analyse_together

MOST_LISTED = 100


@dataclass(frozen=True)
class Listed:
    scores: tuple[float, ...]  # between 0 and 1
    labels: tuple[bool, ...]  # True for a positive

    def moved(self, index: int, *, score: float, is_positive: bool) -> "Listed":
        """One sample, dragged. Its score snaps to hundredths, so that ties are easy to make.

        The last sample of a class stays in it.
        """
        if not 0 <= index < len(self.scores):
            return self
        scores, labels = list(self.scores), list(self.labels)
        scores[index] = round(min(max(score, 0.0), 1.0), 2)
        if labels.count(labels[index]) > 1:
            labels[index] = is_positive
        return Listed(tuple(scores), tuple(labels))


# Fawcett 2006, "An introduction to ROC analysis": ten positives, then ten negatives.
TWENTY = Listed(
    (
        *(0.9, 0.8, 0.6, 0.55, 0.54, 0.51, 0.4, 0.38, 0.34, 0.3),
        *(0.7, 0.53, 0.52, 0.505, 0.39, 0.37, 0.36, 0.35, 0.33, 0.1),
    ),
    (True,) * 10 + (False,) * 10,
)


def listed_or_twenty(scores: Sequence[float] | None, labels: Sequence[float] | None) -> Listed:
    """These samples, with the twenty's own for what is not given or does not fit together."""
    scores, labels = scores or TWENTY.scores, labels or TWENTY.labels
    if len(scores) != len(labels) or not set(labels) <= {0, 1}:
        return TWENTY
    return Listed(tuple(scores), tuple(map(bool, labels)))


def analyse_listed(listed: Listed) -> tuple[ScoreAnalysis, ...]:
    """The scores; the same rounded to tenths, which makes ties; and squared, which keeps order."""
    if len(listed.scores) > MOST_LISTED:
        raise InputError(
            "The list takes up to {most} samples, not {count:,}. Upload a longer one as a table.",
            most=MOST_LISTED,
            count=len(listed.scores),
        )
    scores = np.array(listed.scores)
    rounded = np.floor(scores * 10 + 0.5) / 10  # halves go up, as at school
    return analyse_together(listed.labels, [scores, rounded, scores**2], positive=True)


def simulate_scores(
    separations: Sequence[float], *, share: float, size: int, seed: int
) -> tuple[ScoreAnalysis, ...]:
    """A model for each separation, all judging the same samples, of which `share` are positive.

    A model's evidence is a unit bell curve for each class, `separation` apart, and half of its
    variance is common to all the models. Its score is the true probability given that evidence.
    """
    rng = np.random.default_rng(seed)
    is_positive = np.arange(size) < min(max(round(share * size), 1), size - 1)
    common, prior = rng.normal(size=size), logit(is_positive.mean())
    analyses = []
    for separation in separations:
        noise = (common + rng.normal(size=size)) / np.sqrt(2)
        evidence = noise + separation * (is_positive - 0.5)
        scores = expit(prior + separation * evidence)
        analyses.append(analyse_scores(is_positive, scores, positive=True))
    return tuple(analyses)
