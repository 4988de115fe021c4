"""The take-home script: a comparison's settings as literals, around the functions that ran it."""

import inspect
import pprint
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from string import Template
from typing import Any

from ..data.preparing import rules
from . import fitting, pipelines, scoring, splits
from .problem import Problem, folds_of

_TEMPLATE = Template(Path(__file__).with_name("train.py.txt").read_text("utf-8"))
_MODULES = {"warnings": "warnings", "joblib": "joblib", "np": "numpy as np", "pd": "pandas as pd"}
_IMPORTS = {
    "functools": ["partial"],
    "operator": ["attrgetter", "methodcaller"],
    "pathlib": ["Path"],
    "sklearn": ["metrics"],
    "sklearn.base": ["clone", "is_regressor"],
    "sklearn.compose": ["ColumnTransformer", "TransformedTargetRegressor"],
    "sklearn.feature_extraction.text": ["TfidfVectorizer"],
    "sklearn.impute": ["MissingIndicator", "SimpleImputer"],
    "sklearn.pipeline": ["Pipeline", "make_pipeline"],
    "sklearn.preprocessing": [
        "FunctionTransformer",
        "KBinsDiscretizer",
        "OneHotEncoder",
        "PolynomialFeatures",
        "StandardScaler",
    ],
    "threadpoolctl": ["threadpool_limits"],
}


def write_script(
    problem: Problem, names: Sequence[str], chosen: str, *, target: str, part: str, tested: bool
) -> str:
    """`target` and `part` name columns of the data. A visitor's text enters by `repr` alone."""
    classify = bool(problem.target.levels)
    score = scoring.class_scores if classify else scoring.number_scores
    functions: list[Callable[..., Any]] = [
        pipelines.calls,
        pipelines.preparation,
        pipelines.pipeline,
    ]
    functions += [fitting.answers, scoring.squared_error, score, scoring.fair_picks, folds_of]
    if used := dict.fromkeys(formula.learn for step in problem.steps for formula in step):
        helpers: list[Callable[..., Any]] = [rules.known, *[rules.fences] * (rules.clip in used)]
        functions = [*helpers, *used, pipelines.learn_steps, *functions]
    code = "\n\n".join(map(inspect.getsource, functions))
    positive = ", POSITIVE" * classify
    return _TEMPLATE.substitute(
        imports=_imports(code + _TEMPLATE.template, [problem.models[n].estimator for n in names]),
        settings=_settings(problem, names, chosen, (target, part), tested),
        functions="\n" + code + (f"\n\n{_steps(problem)}" if used else ""),
        steps="learn_steps(STEPS, X.iloc[rows])" if used else "[]",
        scores=f"{score.__name__}(truth[rows], predicted{positive})",
    )


def _imports(code: str, estimators: Sequence[object]) -> str:
    words = set(re.findall(r"\w+", code))
    taken = {module: words.intersection(names) for module, names in _IMPORTS.items()}
    for kind in map(type, estimators):
        taken.setdefault(".".join(kind.__module__.split(".")[:2]), set()).add(kind.__name__)
    lines = [f"import {module}" for name, module in _MODULES.items() if name in words]
    lines += [f"from {m} import {', '.join(sorted(taken[m]))}" for m in sorted(taken) if taken[m]]
    return "\n".join(lines)


def _settings(
    problem: Problem, names: Sequence[str], chosen: str, columns: tuple[str, str], tested: bool
) -> str:
    target, (target_column, part) = problem.target, columns
    lines = [
        f"TARGET = {target_column!r}" + f"  # as {target.label!r}" * bool(target.units),
        f"CLASSES = {target.class_list!r}" + "  # none: it is a number" * (not target.levels),
        *[f"POSITIVE = {target.positive}  # a place in CLASSES"] * bool(target.levels),
        f"COLUMNS = {_literal(problem.columns)}",
        f"PART, TEST = {part!r}, {splits.TEST}  # the column of folds, and the test set's mark",
        f"BY_TIME = {problem.plan.time is not None}",
        f"CHOSEN, OPEN_TEST = {chosen!r}, {tested}",
        "MODELS = {  # the model, the setting to tune, its values, and the polynomial degree",
    ]
    for name in names:
        model = problem.models[name]
        estimator = " ".join(repr(model.estimator).split())
        tuning = f"{model.setting!r}, {list(model.grid)}, {problem.degree(model)}"
        line = f"    {name!r}: ({estimator}, {tuning}),"
        lines.append(
            line if len(line) <= 100 else line.replace(f" {tuning}", f"\n        {tuning}")
        )
    constants = ("MOST_LEVELS", "MOST_WORDS", "DATE_PARTS", "WORD")
    return "\n".join([*lines, "}", *(f"{c} = {getattr(pipelines, c)!r}" for c in constants)])


def _steps(problem: Problem) -> str:
    lines = [
        "STEPS = [  # for each step: a column, what it is made from, how, and with what settings"
    ]
    for step in problem.steps:
        calls = [f"({f.name!r}, {f.inputs!r}, {f.learn.__name__}, {f.settings!r})" for f in step]
        lines.append("    [" + ",\n     ".join(calls) + "],")
    return "\n".join([*lines, "]\n"])


def _literal(value: object) -> str:
    return pprint.pformat(value, width=88, compact=True, sort_dicts=False).replace(
        "\n", "\n" + " " * 10
    )
