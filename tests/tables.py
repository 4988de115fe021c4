"""Small files that the page and browser tests upload."""

import numpy as np
import pandas as pd

MARKUP = ["<img src=x>", "</script>", "![a](b)", "$x$", "=1+1", "<b>%{x}</b>"]


def everyday(rows=120, seed=0):
    """A table that suits every lesson."""
    rng = np.random.default_rng(seed)
    area, age, rooms = (rng.laplace(size=(rows, 3)) @ [[1, 0.2, 0.5], [0, 1, 0.3], [0.3, 0, 1]]).T
    sold = area + rng.normal(size=rows) > 0
    score = 1 / (1 + np.exp(-area))
    return pd.DataFrame(
        {
            "area": (90 + 12 * area).round(1),
            "age": (30 + 4 * age).round(1),
            "rooms": (4 + rooms / 2).round(2),
            "score": score.round(3),
            "town": rng.choice(["north", "south", "east"], rows),
            "actual": np.where(sold, "yes", "no"),
            "predicted": np.where(score > 0.5, "yes", "no"),
            "price": (300 + 40 * area - 9 * age + 15 * rng.normal(size=rows)).round(1),
        }
    )


def with_markup():
    table = everyday().drop(columns=["town", "rooms"]).set_axis(MARKUP, axis=1)
    return table.replace({"yes": "<i>yes</i>", "no": "**no**"})


def csv(table):
    return table.to_csv(index=False).encode()


_NUMBERS = ["area", "age", "rooms", "score", "price"]
_TABLE = everyday()

AWKWARD = {
    "one row": _TABLE.head(1),
    "three rows": _TABLE.head(3),
    "eight rows": _TABLE.head(8),
    "one column": _TABLE[["price"]],
    "constant": _TABLE.iloc[[0] * 40],
    "no numbers": _TABLE[["town", "actual", "predicted"]],
    "only numbers": _TABLE[_NUMBERS],
    "twin columns": _TABLE.assign(**dict.fromkeys(_NUMBERS, _TABLE["area"])),
    "mostly missing": _TABLE.mask(np.random.default_rng(1).uniform(size=_TABLE.shape) < 0.7),
    "infinite": _TABLE.assign(area=_TABLE["area"].mask(_TABLE.index % 9 == 0, np.inf)),
    "huge": _TABLE.assign(**{name: _TABLE[name] * 1e300 for name in _NUMBERS}),
    "tiny": _TABLE.assign(**{name: _TABLE[name] * 1e-300 for name in _NUMBERS}),
    "far from zero": _TABLE.assign(**{name: _TABLE[name] + 1e9 for name in _NUMBERS}),
    "wide": pd.DataFrame(np.random.default_rng(2).normal(size=(12, 60)).round(3)).add_prefix("x"),
}
