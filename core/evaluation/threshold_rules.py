"""Rules that choose a threshold."""

from dataclasses import dataclass

import numpy as np

from ..arrays import BoolArray, FloatArray
from ..errors import InputError
from .counts import Counts, ratio
from .roc import ScoreAnalysis

RULES = ("youden", "f1", "corner", "accuracy", "cost", "recall")


@dataclass(frozen=True)
class Rule:
    name: str = "youden"
    miss_cost: float = 1.0  # these two for "cost"
    alarm_cost: float = 1.0
    recall: float = 0.9  # the least that "recall" accepts

    def __post_init__(self) -> None:
        if self.name not in RULES:
            raise InputError(
                "There is no rule {name}. Choose from: {rules}.",
                name=self.name,
                rules=", ".join(RULES),
            )
        costs = self.miss_cost, self.alarm_cost
        if not (all(0 < cost < np.inf for cost in costs) and 0 <= self.recall <= 1):
            raise InputError("Costs must be above 0, and a required recall between 0 and 1.")

    def measure(self, counts: Counts) -> FloatArray:
        """What the rule judges each matrix by."""
        match self.name:
            case "youden":
                return counts.recall - counts.fpr
            case "f1":
                return counts.f1
            case "corner":
                return np.hypot(counts.fpr, 1 - counts.recall)
            case "accuracy":
                return counts.accuracy
            case "cost":
                return self.miss_cost * counts.fn + self.alarm_cost * counts.fp
        return counts.recall

    def merit(self, counts: Counts) -> FloatArray:
        """Higher is better. Every matrix with the required recall is as good as another."""
        measure = self.measure(counts)
        if self.name == "recall":
            return np.minimum(measure, self.recall)
        return -measure if self.name in ("corner", "cost") else measure

    def best(self, counts: Counts) -> BoolArray:
        """Which matrices are the best of these, rounding errors aside."""
        merit = self.merit(counts)
        return merit >= merit.max() - 1e-15 * max(1, abs(merit.max()))


def choose_entry(analysis: ScoreAnalysis, rule: Rule) -> int:
    """The best of all the entries. Of equally good ones, that with the highest threshold."""
    return int(np.argmax(rule.best(analysis.counts())))


def opening_entry(analysis: ScoreAnalysis) -> int:
    """Where to start looking: Youden's choice, or the middle if no threshold beats guessing."""
    return choose_entry(analysis, Rule()) or len(analysis.thresholds) // 2


def level_line(analysis: ScoreAnalysis, rule: Rule, entry: int) -> tuple[FloatArray, FloatArray]:
    """The false positive rates and recalls, in the unit square, that are as good as `entry`."""
    x, y = analysis.fpr[entry], analysis.tpr[entry]
    if rule.name == "corner":
        angles, radius = np.linspace(0, np.pi / 2, 60), np.hypot(x, 1 - y)
        return radius * np.cos(angles), 1 - radius * np.sin(angles)
    if rule.name == "recall":
        return np.array([0.0, 1.0]), np.full(2, rule.recall)
    # The other rules trade hits for false alarms at a fixed price, which makes a straight line.
    price = 1.0
    if rule.name == "cost":
        price = rule.alarm_cost / rule.miss_cost
    if rule.name == "f1":
        price = float(ratio(analysis.tp[entry], analysis.positives + analysis.fp[entry]))
    slope = 1.0 if rule.name == "youden" else price * analysis.negatives / analysis.positives
    ends = np.clip(x + (np.array([0, 1]) - y) / slope, 0, 1)
    return ends, y + slope * (ends - x)
