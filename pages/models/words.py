"""Scores, features and cells as finished text."""

import pandas as pd

from core.workbench.anatomy import Feature
from core.workbench.problem import Problem
from core.workbench.scoring import SCORES
from ui import formats
from ui.language import tr


def score(name: str, value: float) -> str:
    if SCORES[name].share:
        return formats.percent(value)
    in_units = name in ("rmse", "mse", "mae", "median_error")
    return formats.number(value) if in_units or abs(value) > 1000 else formats.fixed(value)


def with_spread(name: str, folds: pd.Series) -> str:
    """The mean over the folds, and their standard deviation."""
    mean = score(name, folds.mean())
    return f"{mean} ± {score(name, folds.std())}" if folds.count() > 1 else mean


def counted_classes(problem: Problem) -> str:
    """What precision, recall, F1 and AUC are about."""
    target = problem.target
    if target.width == 2:
        return tr(
            "Precision, recall and F1 are those of the class “{level}”.",
            level=target.levels[target.positive],
        )
    return tr("Precision, recall, F1 and AUC are means over the classes.") if target.levels else ""


def detail(feature: Feature) -> str:
    """A feature without its column's name."""
    parts = {
        "year": tr("year"),
        "month": tr("month"),
        "day": tr("day of month"),
        "day_of_week": tr("weekday"),
        "hour": tr("hour"),
    }
    return {
        "gap": tr("is missing"),
        "blank": tr("is missing"),
        "level": f"= {feature.detail}",
        "rare": tr("is a rare class"),
        "date": parts.get(feature.detail, ""),
        "word": f"“{feature.detail}”",
    }.get(feature.kind, feature.detail)


def feature(found: Feature) -> str:
    return found.detail if found.kind == "term" else f"{found.column} {detail(found)}".strip()


def cell(value: object) -> str:
    if pd.isna(value):
        return tr("missing")
    if isinstance(value, pd.Timestamp):
        return str(value).removesuffix(" 00:00:00")
    return f"{value:.7g}".replace("-", "−") if isinstance(value, float) else str(value)
