"""A table of any length, with the kinds of column that real ones have."""

import numpy as np
import pandas as pd


def customers(rows: int, *, seed: int = 0) -> pd.DataFrame:
    rng = np.random.default_rng(seed)
    age, visits, debt = rng.laplace(size=(3, rows))
    risk = 1 / (1 + np.exp(visits - debt))
    income = 52_000 + 4000 * age - 300 * age**2 + 1500 * visits + 3000 * rng.normal(size=rows)
    return pd.DataFrame(
        {
            "id": np.arange(1_000_001, 1_000_001 + rows),
            "joined": np.datetime64("2015-01-01") + rng.integers(0, 3650, rows),
            "region": rng.choice(["north", "south-east", "south-west", "midlands"], rows),
            "age": (45 + 4 * age).round(4),
            "visits": (30 + 2 * visits + age).round(5),
            "debt": (9000 + 600 * debt + 200 * visits).round(3),
            "balance": np.where(
                rng.uniform(size=rows) < 0.02, np.nan, rng.normal(size=rows).round(6)
            ),
            "score": risk.round(8),
            "actual": np.where(rng.uniform(size=rows) < risk, "yes", "no"),
            "predicted": np.where(risk > 0.5, "yes", "no"),
            "income": income.round(2),
        }
    )
