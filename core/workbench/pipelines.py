"""Pipelines of stock scikit-learn parts. The take-home script holds these very functions."""

from collections.abc import Callable, Sequence
from operator import attrgetter, methodcaller
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, is_regressor
from sklearn.compose import ColumnTransformer, TransformedTargetRegressor
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.impute import MissingIndicator, SimpleImputer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import (
    FunctionTransformer,
    OneHotEncoder,
    PolynomialFeatures,
    StandardScaler,
)

MOST_LEVELS = 40
MOST_WORDS = 300
DATE_PARTS = ("year", "month", "day", "day_of_week", "hour")
WORD = r"[\u4e00-\u9fff]|[^\W\u4e00-\u9fff]+|[^\w\s]"  # or one Chinese character, or one mark

Columns = dict[str, list[str]]  # by kind: "number", "category", "date" and "text"


def calls(*functions: Callable[[Any], Any]) -> list[FunctionTransformer]:
    return [FunctionTransformer(function) for function in functions]


def preparation(columns: Columns, degree: int) -> ColumnTransformer:
    """Turns columns of each kind into numbers on one scale."""

    def scaled() -> list[BaseEstimator]:
        return [SimpleImputer(strategy="median", keep_empty_features=True), StandardScaler()]

    as_text = methodcaller("astype", "str")
    terms = [PolynomialFeatures(degree, include_bias=False), StandardScaler()] * (degree > 1)
    one_hot = OneHotEncoder(
        handle_unknown="infrequent_if_exist", min_frequency=2, max_categories=MOST_LEVELS
    )
    parts: list[tuple[str, BaseEstimator, Any]] = [
        ("number", make_pipeline(*scaled(), *terms), columns["number"]),
        ("gap", MissingIndicator(error_on_new=False), columns["number"]),
        ("category", make_pipeline(*calls(as_text), one_hot), columns["category"]),
    ]
    for at, name in enumerate(columns["date"]):
        take_apart = attrgetter(*(f"dt.{part}" for part in DATE_PARTS))
        split = calls(pd.to_datetime, take_apart, np.column_stack)
        parts.append((f"date {at}", make_pipeline(*split, *scaled()), name))
    for at, name in enumerate(columns["text"]):
        words = TfidfVectorizer(token_pattern=WORD, ngram_range=(1, 2), max_features=MOST_WORDS)
        filled = calls(as_text, methodcaller("fillna", "?"))
        parts.append((f"text {at}", make_pipeline(*filled, words), name))
    return ColumnTransformer(parts, sparse_threshold=0)


def pipeline(model: BaseEstimator, columns: Columns, degree: int, steps: Sequence[Any]) -> Pipeline:
    """A regressor learns a standardised target, so that its settings suit any unit."""
    if is_regressor(model):
        model = TransformedTargetRegressor(model, transformer=StandardScaler(), check_inverse=False)
    return Pipeline([*steps, ("prepare", preparation(columns, degree)), ("model", model)])


def learn_steps(steps: Sequence[Any], train: pd.DataFrame) -> list[tuple[str, Pipeline]]:
    """The table's own preparation steps, with whatever they learn taken from `train`."""
    learned = []
    for number, formulas in enumerate(steps, 1):
        made = [name for name, *_ in formulas]
        others = [name for name in train if name not in made]
        parts: list[tuple[str, Any, Any]] = [("others", "passthrough", others)]
        for name, inputs, learn, settings in formulas:
            chain = calls(*learn(train[inputs], *settings), methodcaller("to_frame", name))
            parts.append((f"column {len(parts)}", make_pipeline(*chain), inputs))
        named = calls(methodcaller("set_axis", others + made, axis=1))
        step = make_pipeline(ColumnTransformer(parts).set_output(transform="pandas"), *named)
        for _, chained, _ in parts[1:]:  # on the way, a column is not yet a table
            chained.set_output(transform="default")
        train = step.fit_transform(train)
        learned.append((f"step {number}", step))
    return learned
