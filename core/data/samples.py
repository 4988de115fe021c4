"""The real tables that come with the app. None needs a network."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pandas as pd

from ..errors import phrase
from .dataset import Dataset, Kind

PENGUINS = Path(__file__).with_name("files") / "penguins.csv"


@dataclass(frozen=True)
class Sample:
    title: str
    credit: str
    target: str
    load: Callable[[], pd.DataFrame]


def _bundled(name: str, target: str, **options: bool) -> pd.DataFrame:
    from sklearn import datasets  # slow to import, and the home page has no use for it

    bunch = getattr(datasets, f"load_{name}")(as_frame=True, **options)
    if "target_names" not in bunch:
        return bunch.data.assign(**{target: bunch.target})
    levels = [str(level) for level in bunch.target_names]
    return bunch.data.assign(**{target: pd.Categorical.from_codes(bunch.target, levels)})


def _penguins() -> pd.DataFrame:
    categories = dict.fromkeys(["species", "island", "sex"], "category")
    return pd.read_csv(PENGUINS, dtype=categories)


SAMPLES = {
    "penguins": Sample(
        phrase("Palmer penguins"),
        phrase("344 penguins. Gorman and Palmer Station LTER; Horst, Hill and Gorman 2020. CC0."),
        "body_mass_g",
        _penguins,
    ),
    "iris": Sample(
        phrase("Iris flowers"),
        phrase("150 flowers. Anderson 1935, Fisher 1936; scikit-learn's copy."),
        "species",
        lambda: _bundled("iris", "species"),
    ),
    "wine": Sample(
        phrase("Wine"),
        phrase("178 wines of three cultivars. Forina and others, UCI; scikit-learn's copy."),
        "cultivar",
        lambda: _bundled("wine", "cultivar"),
    ),
    "cancer": Sample(
        phrase("Breast cancer"),
        phrase("569 biopsies. Wolberg, Street and Mangasarian 1995, UCI; scikit-learn's copy."),
        "diagnosis",
        lambda: _bundled("breast_cancer", "diagnosis"),
    ),
    "diabetes": Sample(
        phrase("Diabetes"),
        phrase("442 patients. Efron, Hastie, Johnstone and Tibshirani 2004; scikit-learn's copy."),
        "progression",
        lambda: _bundled("diabetes", "progression", scaled=False),
    ),
    "digits": Sample(
        phrase("Handwritten digits"),
        phrase("1,797 digits of 8×8 pixels. Alpaydin and Kaynak 1998, UCI; scikit-learn's copy."),
        "digit",
        lambda: _bundled("digits", "digit"),
    ),
}


@cache
def load_sample(name: str) -> Dataset:
    """The table of `SAMPLES[name]`."""
    frame = SAMPLES[name].load()
    kinds = {
        column: Kind.CATEGORY if frame[column].dtype == "category" else Kind.NUMBER
        for column in frame.columns
    }
    return Dataset(frame, kinds, target=SAMPLES[name].target)
