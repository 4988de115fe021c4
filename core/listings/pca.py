"""The scripts of principal component analysis."""

from collections.abc import Sequence

from ..decomposition.pca_table import Study
from .script import DataFile, Script, compose


def flatten_script(study: Study, dimensions: float) -> Script:
    code = f"""dimensions = {dimensions!r}  # a fraction squeezes a component part of the way
squeeze = np.clip(dimensions - np.arange(Z.shape[1]), 0, 1)
flat = pca.inverse_transform(pca.transform(Z) * squeeze)
print(f"Variance kept: {{flat.var(axis=0).sum() / Z.var(axis=0).sum():.1%}}")
print(f"Stick length: {{np.sqrt(((Z - flat) ** 2).sum(axis=1).mean()):.6g}}")"""
    return _script(study, code)


def angle_script(study: Study, degrees: float) -> Script:
    code = f"""angle = np.radians({degrees!r})
shadow = Z @ [np.cos(angle), np.sin(angle)]
print(f"Variance kept: {{shadow.var() / Z.var(axis=0).sum():.1%}}")
print(f"Best possible: {{pca.explained_variance_ratio_[0]:.1%}}")"""
    return _script(study, code)


def scree_script(study: Study, k: int, target: int) -> Script:
    code = f"""k = {k}
rebuilt = pca.transform(Z)[:, :k] @ pca.components_[:k]
kept = pca.explained_variance_ratio_.cumsum()
print(f"Variance kept: {{kept[k - 1]:.1%}}")
print(f"Reconstruction error of a cell: {{np.sqrt(np.mean((Z - rebuilt) ** 2)):.6g}}")
print(f"Components needed: {{np.argmax(kept.round(14) >= {target / 100!r}) + 1}}")"""
    return _script(study, code)


def map_script(study: Study, axes: Sequence[int]) -> Script:
    code = f"""axes = {list(axes)}  # 0 is PC1
print(pca.transform(Z)[:5, axes])  # where the first rows lie on the map
print(f"Variance shown: {{pca.explained_variance_ratio_[axes].sum():.1%}}")"""
    return _script(study, code)


def loadings_script(study: Study, number: int) -> Script:
    code = f"""number = {number}
print(pd.Series(pca.components_[number - 1], table.columns))  # its loadings
print(f"Share of variance: {{pca.explained_variance_ratio_[number - 1]:.1%}}")
print(f"Eigenvalue: {{pca.explained_variance_[number - 1]:.6g}}")
print(f"Running total: {{pca.explained_variance_ratio_[:number].sum():.1%}}")"""
    return _script(study, code)


def _script(study: Study, code: str) -> Script:
    file = DataFile("pca.csv", study.names, lambda: study.values.T)
    scaling = "Z /= np.where(np.ptp(X, axis=0) > 0, X.std(axis=0, ddof=1), 1)  # standardise\n"
    fitting = f"""import numpy as np
from sklearn.decomposition import PCA
{file.reading}
X = table.to_numpy(dtype=float)
Z = X - X.mean(axis=0)
{scaling * study.pca.standardized}pca = PCA(svd_solver="full").fit(Z)"""
    return Script(compose(fitting, code), file)
