"""The script of a penalised fit, with the scikit-learn estimator that minimises the same J."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray
from ..regression.design import Design
from ..regression.penalty_study import PenaltyStudy
from .script import PREPARED_ONCE, DataFile, Script, assign, compose


@dataclass(frozen=True)
class Estimator:
    name: str
    alpha: float
    formula: str  # `alpha` in terms of λ
    l1_ratio: float | None = None

    def call(self, *, standardize: bool) -> str:
        """In brief, for a caption.

        >>> equivalent_estimator(5, l1_share=1, rows=40).call(standardize=True)
        'make_pipeline(StandardScaler(), Lasso(alpha=0.125))'
        """
        ratio = "" if self.l1_ratio is None else f", l1_ratio={self.l1_ratio:.6g}"
        model = f"{self.name}(alpha={self.alpha:.6g}{ratio})"
        return f"make_pipeline(StandardScaler(), {model})" if standardize else model

    @property
    def exact_call(self) -> str:
        """With every digit, for a fit to the part `rows` of `y`, which takes its share of λ."""
        if self.name == "Ridge":  # the others average their error, so their alpha stays
            return f"Ridge(alpha={self.alpha!r} * len(rows) / len(y))"
        ratio = "" if self.l1_ratio is None else f", l1_ratio={self.l1_ratio!r}"
        return f"{self.name}(alpha={self.alpha!r}{ratio}, tol=1e-10, max_iter=1_000_000)"


def equivalent_estimator(value: float, *, l1_share: float, rows: int) -> Estimator:
    """The estimator for λ = `value` on this many rows."""
    if l1_share == 0:
        return Estimator("Ridge", 2 * value, "2λ")
    if l1_share == 1:
        return Estimator("Lasso", value / rows, f"λ / {rows:,}")
    mixed = 2 - l1_share
    return Estimator("ElasticNet", value * mixed / rows, f"{mixed:g}λ / {rows:,}", l1_share / mixed)


@dataclass(frozen=True, eq=False)
class Origin:
    design: Design
    target: str
    seed: int
    noise: float | None = None  # with `twins`, as given to `simulate_design`; None for a table
    twins: float | None = None


def penalty_script(
    origin: Origin, study: PenaltyStudy, value: float, names: Sequence[str]
) -> Script:
    """The fit at λ = `value`. `names` are those of the features."""
    design, split, folds = origin.design, study.split, len(study.split.folds)
    model = equivalent_estimator(value, l1_share=study.path.l1_share, rows=len(design.y))
    imports, steps = [f"linear_model import {model.name}", "pipeline import make_pipeline"], []
    if np.isnan(design.numbers).any():
        imports.append("impute import SimpleImputer")
        steps.append("SimpleImputer(keep_empty_features=True)")
    imports.append("preprocessing import StandardScaler")
    steps.append("StandardScaler()" if split.standardize else "StandardScaler(with_std=False)")
    fitting = f"""def fit(rows):
    # λ = {value:.6g}, and alpha = {model.formula}
    model = {model.exact_call}
    return make_pipeline({", ".join(steps)}, model).fit(X[rows], y[rows])

whole = fit(np.arange(len(y)))
coefficients = whole[-1].coef_{" / whole[-2].scale_" * split.standardize}  # in X's own units
print(f"Features kept: {{np.count_nonzero(coefficients)}} of {{X.shape[1]}}")
print(f"Training error: {{np.mean((whole.predict(X) - y) ** 2):.6g}}")
print(f"Intercept θ₀: {{whole[-1].intercept_ - whole[-2].mean_ @ coefficients:.6g}}")
for j in np.flatnonzero(coefficients):
    print(f"  {{names[j]}}: {{coefficients[j]:.6g}}")

fold = np.random.default_rng({origin.seed}).permutation(len(y)) % {folds}
misses = []
for k in range({folds}):
    used, held = np.flatnonzero(fold != k), np.flatnonzero(fold == k)
    misses.extend(fit(used).predict(X[held]) - y[held])
print(f"Cross-validation error: {{np.mean(np.square(misses)):.6g}}")"""
    top = "\n".join(["import numpy as np", *(f"from sklearn.{line}" for line in imports)])
    if design.truth is not None:
        return Script(compose(top, _simulating(origin, design.truth), fitting))
    loading, file = _reading(origin, names)
    return Script(compose(top, loading, fitting), file, (PREPARED_ONCE,) if design.refit else ())


def _simulating(origin: Origin, truth: FloatArray) -> str:
    count, rows, real = len(truth), len(origin.design.y), np.trim_zeros(truth, "b")
    twins = f"X[:, 1] = {origin.twins!r} * X[:, 0] + np.sqrt(1 - {origin.twins!r}**2) * X[:, 1]\n"
    return f"""streams = np.random.default_rng({origin.seed}).spawn(1 + {count})
draws = np.column_stack([stream.normal(size={rows}) for stream in streams])
noise, X = draws[:, 0], draws[:, 1:]
{twins * (origin.twins is not None)}{assign("truth", real, array=True)}  # the rest are 0
y = X[:, : len(truth)] @ truth + {origin.noise!r} * noise
names = [f"x{{j + 1}}" for j in range({count})]"""


def _reading(origin: Origin, names: Sequence[str]) -> tuple[str, DataFile]:
    design, numbers = origin.design, origin.design.numbers.shape[1]
    places = [*range(numbers), *(marks.max() for marks in design.marks)]
    file = DataFile(
        "regularization.csv",
        [*(design.features[at].column for at in places), origin.target],
        lambda: [*design.numbers.T, *(np.where(m < 0, np.nan, m) for m in design.marks), design.y],
    )
    lines = [assign("names", list(names)), file.reading, "y = table.iloc[:, -1].to_numpy()"]
    features = "table.iloc[:, :-1]"
    if design.marks:
        lines.append("# A category's cell holds the place in `names` of the feature that is 1.")
        features = f"pd.get_dummies({features}, columns=table.columns[{numbers}:-1])"
    return "\n".join([*lines, f"X = {features}.to_numpy(dtype=float)"]), file
