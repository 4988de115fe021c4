"""A fitted polynomial as text that gives the curve back when typed into a calculator."""

import math
from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np

from ..arrays import FloatArray
from .points import Points
from .polynomial import PolynomialFits

TimeUnit = Literal["days", "hours", "seconds"]

# The text may miss the curve by this share of y's standard deviation, or of the curve's own
# distance from the mean of y where that is larger.
TOLERANCE = 1e-4
_DIGITS = range(4, 16)
_FEW_DIGITS = 7
_CHECKED = 100
_LARGEST_POWER_OF_TEN = 60  # pocket calculators stop at 1e99


@dataclass(frozen=True)
class Variable:
    """t = (x − origin) / unit. For dates, x is in days, and t counts `time` from `since`."""

    origin: float = 0.0
    unit: float = 1.0
    time: TimeUnit | None = None
    since: str = ""

    @property
    def symbol(self) -> str:
        return "x" if self == Variable() else "t"

    @property
    def definition(self) -> str:
        """
        >>> Variable(2000.0).definition, Variable(-5.0, 1000.0).definition
        ('x - 2000', '(x + 5) / 1000')
        """
        moved = f"x {'-' if self.origin > 0 else '+'} {abs(self.origin):.15g}"
        if self.unit == 1:
            return moved
        return f"({moved}) / {self.unit:g}" if self.origin else f"x / {self.unit:g}"


@dataclass(frozen=True)
class Equation:
    variable: Variable
    coefficients: tuple[float, ...]  # in rising powers, rounded to `digits`
    digits: int

    def __str__(self) -> str:
        """The right-hand side, in signs that a calculator or a spreadsheet takes.

        >>> print(Equation(Variable(), (-1.5, 0.0, 2.0, -3e-07), 4))
        -1.5 + 2*x^2 - 3e-07*x^3
        """
        symbol, terms = self.variable.symbol, []
        for power, value in enumerate(self.coefficients):
            factor = "" if power == 0 else f"*{symbol}" if power == 1 else f"*{symbol}^{power}"
            if value:
                terms.append(f"{value:.{self.digits}g}{factor}")
        return " + ".join(terms).replace("+ -", "- ") or "0"


def write_equations(
    points: Points, fits: PolynomialFits, *, dates: bool = False
) -> tuple[Equation | None, ...]:
    """Each degree with the fewest digits that reproduce it over the range of the points.

    Plain x is used if it is near zero and needs few digits. Otherwise powers are taken about a
    round number. None stands for a degree that 15 digits cannot reproduce.
    """
    ranked = np.sort(points.x)
    low, high, median = (float(ranked[at]) for at in (0, -1, len(ranked) // 2))
    # The ends of the ranking hold the outliers, where a curve is hardest to reproduce.
    rows = ranked[:_CHECKED], ranked[-_CHECKED:], ranked[:: len(ranked) // _CHECKED + 1]
    x = np.unique(np.concatenate([np.linspace(low, high, 3 * _CHECKED), *rows]))
    curves = fits.predict(x)
    size = math.sqrt(fits.train_mse[0]) or abs(fits.weights[0])
    width = high - low or 1.0
    spread = float(ranked[len(ranked) * 3 // 4] - ranked[len(ranked) // 4]) or width
    middles = [((low + high) / 2, width), (median, spread)]
    table = cache(fits.coefficients_about)

    def variables(degree: int) -> list[Variable]:
        if dates:
            return [_date_near(middle, within, width) for middle, within in middles]
        extreme = degree * abs(math.log10(width)) > _LARGEST_POWER_OF_TEN
        unit = float(f"1e{math.floor(math.log10(width))}") if extreme else 1.0
        plain = [Variable(0.0, unit)] if max(low, -high) < 2 * width else []
        return plain + [Variable(_round_near(middle, within), unit) for middle, within in middles]

    def shortest(degree: int) -> Equation | None:
        found = []
        allowed = TOLERANCE * np.maximum(size, np.abs(curves[degree] - curves[0]))
        # On an exact cubic, every higher degree is that cubic plus rounding errors.
        same = (np.abs(curves[:degree] - curves[degree]) < allowed / 1000).all(axis=1)
        needed = int(np.argmax(same)) if same.any() else degree
        for variable in dict.fromkeys(variables(needed)):
            exact = table(variable.origin, variable.unit)[needed, : needed + 1]
            if equation := _rounded(variable, exact, x, curves[degree], allowed):
                if equation.digits <= _FEW_DIGITS:
                    return equation
                found.append(equation)
        return min(found, key=lambda equation: equation.digits, default=None)

    with np.errstate(over="ignore", invalid="ignore"):  # what overflows reproduces nothing
        return tuple(shortest(degree) for degree in range(fits.max_degree + 1))


def _rounded(
    variable: Variable, exact: FloatArray, x: FloatArray, curve: FloatArray, allowed: FloatArray
) -> Equation | None:
    powers = np.vander((x - variable.origin) / variable.unit, len(exact), increasing=True)
    terms = np.abs(powers * exact)
    kept = np.where((terms < allowed[:, None] / 1000).all(axis=0), 0, exact).tolist()
    # Leave room for the calculator's own rounding, in whatever order it adds the terms.
    room = allowed - 4 * np.finfo(float).eps * terms.sum(axis=1)
    for digits in _DIGITS:
        rounded = tuple(float(f"{value:.{digits}g}") for value in kept)
        if (np.abs(powers @ rounded - curve) <= room).all() and np.isfinite(room).all():
            return Equation(variable, rounded, digits)
    return None


def _round_near(middle: float, width: float) -> float:
    """The number with the fewest digits that is within an eighth of `width` of `middle`."""
    roundings = (float(f"{middle:.{digits}g}") for digits in range(1, 15))
    near = (value for value in (0.0, *roundings) if abs(value - middle) <= width / 8)
    return next(near, float(f"{middle:.15g}"))


def _date_near(middle: float, within: float, width: float) -> Variable:
    time: TimeUnit = "days" if width >= 3 else "hours" if width >= 1 / 8 else "seconds"
    seconds = {"days": 86_400, "hours": 3600, "seconds": 1}[time]
    moment = np.datetime64(round(middle * 86_400 / seconds) * seconds, "s")
    if within >= 4 * 365:
        moment = (moment + np.timedelta64(182, "D")).astype("datetime64[Y]").astype("datetime64[s]")
    since = str(moment).removesuffix("T00:00:00" if time == "days" else "").replace("T", " ")
    return Variable(int(moment.astype(np.int64)) / 86_400, seconds / 86_400, time, since)
