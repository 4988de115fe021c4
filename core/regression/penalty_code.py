"""The scikit-learn estimator that minimises the same J."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Estimator:
    name: str
    alpha: float
    formula: str  # `alpha` in terms of λ
    l1_ratio: float | None = None

    def call(self, *, standardize: bool) -> str:
        """
        >>> equivalent_estimator(5, l1_share=1, rows=40).call(standardize=True)
        'make_pipeline(StandardScaler(), Lasso(alpha=0.125))'
        """
        ratio = "" if self.l1_ratio is None else f", l1_ratio={self.l1_ratio:.6g}"
        model = f"{self.name}(alpha={self.alpha:.6g}{ratio})"
        return f"make_pipeline(StandardScaler(), {model})" if standardize else model


def equivalent_estimator(value: float, *, l1_share: float, rows: int) -> Estimator:
    """The estimator for λ = `value` on this many rows."""
    if l1_share == 0:
        return Estimator("Ridge", 2 * value, "2λ")
    if l1_share == 1:
        return Estimator("Lasso", value / rows, f"λ / {rows:,}")
    mixed = 2 - l1_share
    return Estimator("ElasticNet", value * mixed / rows, f"{mixed:g}λ / {rows:,}", l1_share / mixed)
