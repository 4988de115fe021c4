"""An amount, a yes or no, and a count, each predicted from one x through its own link."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import stats

from ..arrays import FloatArray, complete_rows, require_rows, require_squarable
from ..data import columns
from ..data.dataset import Dataset
from ..errors import InputError, Notice
from . import glm
from .plane import LEAST_ROWS

FAMILIES = {"linear": glm.LINEAR, "logistic": glm.LOGISTIC, "poisson": glm.POISSON}
PERCENTS = np.arange(0, 101, 2)  # of the way from the least x to the greatest
_LARGEST_COUNT = 1e6
_LARGEST_EXPONENT = 700
_VALUES = 25  # of y, at which a spread is drawn


@dataclass(frozen=True, eq=False)
class Outcomes:
    x: FloatArray
    ys: Mapping[str, FloatArray]  # by the id of the family that suits each
    notices: tuple[Notice, ...] = ()


def simulate_outcomes(*, slope: float, seed: int, size: int = 150) -> Outcomes:
    """Three kinds of y from the one score `slope` × x."""
    rng = np.random.default_rng(seed)
    x = np.linspace(-3, 3, size)
    ys = {
        "linear": rng.normal(slope * x),
        "logistic": (rng.uniform(size=size) < glm.LOGISTIC.mean(slope * x)).astype(float),
        "poisson": rng.poisson(glm.POISSON.mean(slope * x)).astype(float),
    }
    return Outcomes(x, ys)


def count_columns(data: Dataset, names: Sequence[str]) -> list[str]:
    """Those of `names` that could be counts, and so are no flags or years."""

    def could_count(values: FloatArray) -> bool:
        if not np.array_equal(values, np.clip(values.round(), 0, _LARGEST_COUNT)):
            return False
        return values.min() <= values.max() / 4 or 0.5 < values.var() / values.mean() < 2

    graded = [name for name in names if data.levels[name] > 2 and data.gaps[name] < 0.5]
    return [name for name in graded if could_count(data.frame[name].dropna().to_numpy(float))]


def take_outcomes(data: Dataset, x: str, names: Mapping[str, str], *, positive: str) -> Outcomes:
    """`names` gives each family's column. Logistic regression tells `positive` from the rest."""
    ys = {}
    for family, name in names.items():
        if family == "logistic":
            found = columns.take_classes(data, name)
            is_positive = found.codes == found.levels.index(positive)
            ys[family] = np.where(found.codes < 0, np.nan, is_positive)
        else:
            ys[family] = columns.column_values(data, name)
    inputs = columns.column_values(data, x)
    keep, notices = complete_rows(inputs, *ys.values())
    require_rows(int(keep.sum()), least=LEAST_ROWS)
    inputs, ys = inputs[keep], {family: y[keep] for family, y in ys.items()}
    for name, values in zip([x, *names.values()], [inputs, *ys.values()], strict=True):
        require_squarable(values)
        if np.ptp(values) == 0:
            raise InputError("Among the complete rows, {name} never changes.", name=name)
    if "poisson" not in ys:
        notices += (
            Notice("Poisson regression needs another column that holds counts: 0, 1, 2 and so on."),
        )
    return Outcomes(inputs, ys, notices)


@dataclass(frozen=True)
class LinkFit:
    scores: FloatArray  # (stop,)
    means: FloatArray
    values: FloatArray  # (stop, value): some values of y
    chances: FloatArray  # (stop, value): from 0 to 1, in proportion to how likely each is
    # What a rise of x by the study's `unit` adds to the amount, or multiplies the odds or the
    # count by. None if the slope grows without end.
    effect: float | None


@dataclass(frozen=True, eq=False)
class LinkStudy:
    x: FloatArray  # (stop,): at each of `PERCENTS`
    unit: float  # a power of ten near the standard deviation of x
    fits: Mapping[str, LinkFit]
    notices: tuple[Notice, ...]


def study_links(outcomes: Outcomes) -> LinkStudy:
    scaling = glm.fit_scaling(outcomes.x[:, None])
    design = scaling.design(outcomes.x[:, None])
    x = outcomes.x.min() + np.ptp(outcomes.x) * PERCENTS / 100
    unit = float(10 ** np.round(np.log10(outcomes.x.std(ddof=1))))
    fits, notices = {}, list(outcomes.notices)
    for name, y in outcomes.ys.items():
        family = FAMILIES[name]
        run = glm.newton(family, design, y)
        weights = run.weights[-1]
        scores = scaling.design(x[:, None]) @ weights
        means, fitted = family.mean(scores), family.mean(design @ weights)
        squares = np.sum((y - fitted) ** 2)
        effect = float(scaling.in_units(weights)[1] * unit)
        defined = family is glm.LINEAR or not (run.endless or abs(effect) > _LARGEST_EXPONENT)
        if defined and family is not glm.LINEAR:
            effect = math.exp(effect)
        values, chances = _spread(family, means, np.sqrt(squares / (len(y) - 2)))
        fits[name] = LinkFit(scores, means, values, chances, effect if defined else None)
        if family is glm.POISSON and not 0.5 < (ratio := float(squares / fitted.sum())) < 2:
            notices.append(
                Notice(
                    "The counts have {ratio:,.2f} times the variance that Poisson regression "
                    "assumes, so its bars misstate their spread.",
                    ratio=ratio,
                )
            )
    return LinkStudy(x, unit, fits, tuple(notices))


def _spread(family: glm.Family, means: FloatArray, noise: float) -> tuple[FloatArray, FloatArray]:
    """Values of y around each mean, and how likely each is beside the others."""
    means = means[:, None]
    if family is glm.LINEAR:
        offsets = np.linspace(-3, 3, _VALUES)
        return means + noise * offsets, np.tile(np.exp(-(offsets**2) / 2), (len(means), 1))
    if family is glm.LOGISTIC:
        return np.tile([0.0, 1.0], (len(means), 1)), np.hstack([1 - means, means])
    reach = 2.5 * np.sqrt(means)
    stride = np.maximum(np.ceil(2 * reach / (_VALUES - 1)), 1)
    counts = np.maximum(np.round(means) - stride * (_VALUES // 2), 0) + stride * np.arange(_VALUES)
    chances = stats.poisson.pmf(counts, means)
    return counts, chances / chances.max(axis=1, keepdims=True)
