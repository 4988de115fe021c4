"""Looking inside a fitted pipeline: its features, its coefficients, and one row's way through."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from ..arrays import FloatArray
from ..errors import listed
from .fitting import answers
from .pipelines import DATE_PARTS
from .problem import Problem

_POWERS = {1: "", 2: "²", 3: "³"}


@dataclass(frozen=True)
class Feature:
    """One number that the model sees. It is `(value - centre) / unit`."""

    column: str  # for a polynomial term, the first of its columns
    kind: Literal["number", "term", "gap", "level", "rare", "blank", "date", "word"]
    detail: str = ""  # the term, level, part of a date, or word
    centre: float = 0.0
    unit: float = 1.0


def features_of(model: Pipeline) -> list[Feature]:
    """In the order in which the pipeline hands them to its model."""
    found: list[Feature] = []
    for label, part, names in model["prepare"].transformers_:
        kind = label.split()[0]
        if kind == "date":
            scales = zip(DATE_PARTS, part[-1].mean_, part[-1].scale_, strict=True)
            found += [Feature(names, "date", *scale) for scale in scales]
        elif kind == "text":
            found += [Feature(names, "word", word) for word in part[-1].get_feature_names_out()]
        elif kind in _DESCRIBE and len(names):
            found += _DESCRIBE[kind](part, names)
    return found


def _numbers(part: Pipeline, names: list[str]) -> Iterator[Feature]:
    centres, units, last = part[1].mean_, part[1].scale_, part[-1]
    if len(part) == 2:
        for name, centre, unit in zip(names, centres, units, strict=True):
            yield Feature(name, "number", "", centre, unit)
        return
    centred = [
        f"({n} {'−+'[int(c < 0)]} {abs(c):.6g})" for n, c in zip(names, centres, strict=True)
    ]
    for powers, mean, scale in zip(part[2].powers_, last.mean_, last.scale_, strict=True):
        used, unit = np.flatnonzero(powers), np.prod(units**powers)
        term = " × ".join(centred[at] + _POWERS[powers[at]] for at in used)
        yield Feature(names[used[0]], "term", term, mean * unit, scale * unit)


def _gaps(part: Pipeline, names: list[str]) -> Iterator[Feature]:
    return (Feature(names[at], "gap") for at in part.features_)


def _levels(part: Pipeline, names: list[str]) -> Iterator[Feature]:
    encoder = part[-1]
    for name, levels, rare in zip(
        names, encoder.categories_, encoder.infrequent_categories_, strict=True
    ):
        for level in levels[~pd.Series(levels).isin([] if rare is None else rare)]:
            yield Feature(name, "level", level) if pd.notna(level) else Feature(name, "blank")
        if rare is not None:
            yield Feature(name, "rare", listed(list(map(str, rare))))


_DESCRIBE = {"number": _numbers, "gap": _gaps, "category": _levels}


@dataclass(frozen=True, eq=False)
class Coefficients:
    """An output is the target, the log odds of the positive class, or a class's softmax score."""

    features: list[Feature]
    values: FloatArray  # (output, feature): for one unit of the feature, in the data's units
    effects: FloatArray  # for one standard deviation of a number; otherwise as `values`
    intercepts: FloatArray
    references: dict[str, Feature]  # by category: the level that its others are measured from


def coefficients_of(problem: Problem, model: Pipeline) -> Coefficients:
    features, fitted = features_of(model), model["model"]
    if problem.target.levels:
        sign = -1 if problem.target.width == 2 and problem.target.positive == 0 else 1
        effects, intercepts = sign * fitted.coef_, sign * fitted.intercept_
    else:
        (centre,), (unit,) = fitted.transformer_.mean_, fitted.transformer_.scale_
        effects = unit * fitted.regressor_.coef_[None]
        intercepts = np.array([unit * fitted.regressor_.intercept_ + centre])
    # A category's levels always add up to 1, so only differences between them mean anything.
    references, kept = {}, np.ones(len(features), dtype=bool)
    usual = model[:-1].transform(problem.inputs.iloc[problem.parts >= 0]).mean(axis=0)
    for name in problem.columns["category"]:
        own = [at for at, f in enumerate(features) if f.column == name]
        commonest = own[int(np.argmax(usual[own]))]
        references[name], kept[commonest] = features[commonest], False
        intercepts = intercepts + effects[:, commonest]
        effects[:, own] -= effects[:, [commonest]]
    values = effects / [feature.unit for feature in features]
    intercepts = intercepts - values @ [feature.centre for feature in features]
    shown = [feature for feature, keep in zip(features, kept, strict=True) if keep]
    return Coefficients(shown, values[:, kept], effects[:, kept], intercepts, references)


@dataclass(frozen=True, eq=False)
class Trace:
    given: pd.Series  # the row as the pipeline takes it
    stepped: pd.Series  # after the table's own steps
    numbers: dict[str, list[tuple[Feature, float]]]  # by column: what the model sees of it
    width: int
    answer: FloatArray


def trace_row(problem: Problem, model: Pipeline, row: int) -> Trace:
    """Of levels and words, only those that the row has are listed."""
    given = problem.inputs.iloc[[row]]
    stepped = model[:-2].transform(given) if len(model) > 2 else given
    values = model["prepare"].transform(stepped)[0]
    used = {name for names in problem.columns.values() for name in names}
    numbers: dict[str, list[tuple[Feature, float]]] = {
        name: [] for name in problem.survey.lineage.table.kinds if name in used
    }
    for feature, value in zip(features_of(model), values, strict=True):
        if value or feature.kind in ("number", "term", "date"):
            numbers[feature.column].append((feature, value))
    answer = answers(model, given, problem.target.class_list)[0]
    return Trace(given.iloc[0], stepped.iloc[0], numbers, len(values), answer)
