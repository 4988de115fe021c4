"""Tables for the tests of the model comparison."""

import numpy as np
import pandas as pd

from core.data.preparing.steps import prepare
from core.data.tables import read_table
from core.workbench.plan import Plan
from core.workbench.problem import pose, survey_table
from tests import tables


def shop(rows=150, seed=0):
    """Every kind of column, with gaps, and a number and a class that depend on them."""
    rng = np.random.default_rng(seed)
    area, age = rng.normal(size=(2, rows))
    town = rng.choice(["north", "south", "NA"], rows, p=[0.5, 0.3, 0.2])
    view = rng.uniform(size=rows) < 0.4
    price = 300 + 40 * area - 10 * age + 25 * (town == "south") + 30 * view
    price += 8 * rng.normal(size=rows)
    endings = rng.choice(["tree", "wall", "shed", "gate", "pond", "lamp"], (rows, 3))
    return pd.DataFrame(
        {
            "id": np.arange(rows),
            "area": (90 + 12 * area).round(2),
            "age": np.where(rng.uniform(size=rows) < 0.1, np.nan, (30 + 4 * age).round(2)),
            "town": np.where(rng.uniform(size=rows) < 0.05, "", town),
            "listed": np.datetime64("2020-01-01") + rng.integers(0, 900, rows),
            "note": [
                f"{'海景 sea' if v else 'a yard'} {' '.join(e)}"
                for v, e in zip(view, endings, strict=True)
            ],
            "price": price.round(1),
            "sold": np.where(price + 25 * rng.normal(size=rows) > 330, "yes", "no"),
        }
    )


def noise(rows=240, seed=0):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.normal(size=(rows, 4)).round(4), columns=["a", "b", "c", "y"])
    return frame.assign(
        key=rng.integers(0, 60, rows),
        label=rng.choice(["ill", "well"], rows),
        kind=rng.choice(list("pqr"), rows),
    )


def read(frame):
    return read_table(tables.csv(frame), "mine.csv")


def staged(table, steps):
    stages = prepare(table, steps)
    assert [stage.error for stage in stages if stage.error] == []
    return stages


def posed(frame, target, steps=(), **options):
    table, plan = read(frame), Plan(target, **options)
    return pose(survey_table(table, staged(table, steps), plan), plan)
