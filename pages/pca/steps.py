"""The five steps of PCA with the table's own numbers, and then the SVD."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.arrays import FloatArray
from core.decomposition.pca_steps import Working
from core.decomposition.pca_table import Study, component_names
from pages.pca.grids import Grid, cells, grid_panel
from ui import formats
from ui.formats import number
from ui.language import tr
from ui.player.axes import shortened
from ui.player.scene import Scene, Sweep


@dataclass(frozen=True)
class _Step:
    verdict: str
    grids: tuple[Grid, Grid, Grid]
    example: str  # how the shaded cells combine


def steps_scene(study: Study, working: Working, target: int) -> Scene:
    sheet = _Sheet(study, working, target)
    steps = [
        sheet.prepare(),
        sheet.covariance(),
        sheet.eigenvalues(),
        sheet.choose(),
        sheet.project(),
        sheet.svd(),
    ]
    titles = tr("Start from"), tr("Work with"), tr("Arrive at")
    stops = range(1, len(steps) + 1)
    return Scene(
        [grid_panel(title, [s.grids[at] for s in steps]) for at, title in enumerate(titles)],
        Sweep("step", tr("Step of PCA"), stops, [str(stop) for stop in stops]),
        verdict=[step.verdict for step in steps],
        caption=[tr("Shaded cells: {example}", example=step.example) for step in steps],
        height=400,
    )


class _Sheet:
    def __init__(self, study: Study, working: Working, target: int) -> None:
        self.study, self.pca, self.working, self.target = study, study.pca, working, target
        self.names, self.count = study.names, len(study.names)
        self.components = component_names(self.count)
        self.k = study.pca.needed(target / 100)
        self.first_row = [(0, at) for at in range(self.count)]
        self.first_column = [(at, 0) for at in range(self.count)]
        self.Z = self._by_row(tr("Z: the prepared table"), self.names, cells(working.prepared))
        self.C = Grid(tr("C: the covariances"), self.names, self.names, cells(working.covariance))
        self.V = self._vectors(tr("V: the eigenvectors of C"), study.pca.components)
        self.W = self._vectors(tr("W: the first k columns of V"), study.pca.components[: self.k])
        values = cells(study.pca.eigenvalues[:, None])
        self.L = Grid(tr("λ: the eigenvalues of C"), self.components, ["λ"], values)

    def prepare(self) -> _Step:
        pca, raw = self.pca, self.working.raw
        corner = [(0, 0)]
        X = self._by_row(tr("X: the table"), self.names, cells(raw, _cell))
        rows, summary = [tr("Column mean")], cells(pca.mean[None], _cell)
        example = f"{_cell(raw[0, 0])} − {_term(_cell(pca.mean[0]))}"
        if pca.standardized:
            rows, summary = [*rows, tr("Standard deviation")], summary + cells(pca.deviation[None])
            example = f"({example}) ÷ {number(pca.scale[0])}"
            verdict = tr(
                "Step 1, standardise: subtract each column's mean and divide by its standard "
                "deviation, so that units do not matter."
            )
        else:
            verdict = tr(
                "Step 1, centre: subtract each column's mean. Standardising is off, so the "
                "columns keep their units."
            )
        lit = self.first_column[: len(rows)]
        middle = Grid(tr("Over all {m:,} rows", m=pca.rows), rows, self.names, summary, lit)
        grids = replace(X, lit=corner), middle, replace(self.Z, lit=corner)
        return _Step(verdict, grids, f"{example} ≈ {number(self.working.prepared[0, 0])}")

    def covariance(self) -> _Step:
        working, pair = self.working, [(0, 1)]
        terms = _products(working.prepared[:2, 0], working.prepared[:2, 1])
        total = number(working.products[0, 1])
        sums = Grid(tr("ZᵀZ: sums of products"), self.names, self.names, cells(working.products))
        two_columns = [(row, at) for row in range(len(working.raw)) for at in (0, 1)]
        return _Step(
            tr(
                "Step 2, covariance: how each pair of columns varies together. For {a} and {b} "
                "it is {value}.",
                a=shortened(self.names[0], 30),
                b=shortened(self.names[1], 30),
                value=number(working.covariance[0, 1]),
            ),
            (replace(self.Z, lit=two_columns), replace(sums, lit=pair), replace(self.C, lit=pair)),
            f"{terms} + … ≈ {total};  {total} ÷ ({self.pca.rows:,} − 1) ≈ "
            f"{number(working.covariance[0, 1])}",
        )

    def eigenvalues(self) -> _Step:
        first, value = self.pca.components[0], self.pca.eigenvalues[0]
        return _Step(
            tr(
                "Step 3, eigenvalues: C stretches each eigenvector without turning it. The "
                "stretch λ is the variance along it: {value} for PC1.",
                value=number(value),
            ),
            (
                replace(self.C, lit=self.first_row),
                replace(self.V, lit=self.first_column),
                replace(self.L, lit=[(0, 0)]),
            ),
            f"{_products(self.working.covariance[0], first)} ≈ "
            f"{number(self.working.stretched[0])} ≈ {_products([value], first[:1])}",
        )

    def choose(self) -> _Step:
        pca, k = self.pca, self.k
        shares = cells(np.column_stack([pca.shares, pca.kept[1:]]), formats.percent)
        heads = [tr("Share of variance"), tr("Running total")]
        middle = Grid(tr("λ ÷ the sum of all λ"), self.components, heads, shares, [(k - 1, 1)])
        kept = formats.percent(pca.kept[k])
        return _Step(
            tr(
                "Step 4, choose k: the running total first reaches the target of {target}% at "
                "k = {k}, with {kept}.",
                target=self.target,
                k=k,
                kept=kept,
            ),
            (replace(self.L, lit=self.first_column[:k]), middle, self.W),
            f"({' + '.join(map(number, pca.eigenvalues[:k]))}) ÷ {number(pca.total)} ≈ {kept}",
        )

    def project(self) -> _Step:
        working, k = self.working, self.k
        scores = cells(working.scores[:, :k])
        T = self._by_row(tr("T = ZW: the scores"), self.components[:k], scores)
        return _Step(
            tr(
                "Step 5, project: multiply each row by W. Its {count} numbers become {k}, its "
                "scores.",
                count=self.count,
                k=k,
            ),
            (
                replace(self.Z, lit=self.first_row),
                replace(self.W, lit=self.first_column),
                replace(T, lit=[(0, 0)]),
            ),
            f"{_products(working.prepared[0], self.pca.components[0])} ≈ {scores[0][0]}",
        )

    def svd(self) -> _Step:
        working = self.working
        U = self._by_row(tr("U, of Z = UΣVᵀ"), self.components, cells(working.left))
        if self.pca.rank < self.count:
            U = replace(U, more=tr("undefined where σ is 0"))
        table = cells(np.column_stack([working.singular, working.variances, self.pca.eigenvalues]))
        heads = ["σ", "σ² ÷ (m − 1)", tr("λ of step 3")]
        S = Grid(tr("Σ: the singular values σ"), self.components, heads, table, [(0, 0), (0, 1)])
        return _Step(
            tr(
                "The short cut: the singular value decomposition of Z gives V and λ without C. "
                "The two ways agree to {digits} digits.",
                digits=working.agreement,
            ),
            (U, S, self._vectors(tr("V: as in step 3"), working.right)),
            f"{table[0][0]}² ÷ ({self.pca.rows:,} − 1) ≈ {table[0][1]}",
        )

    def _by_row(self, title: str, columns: Sequence[str], texts: list[list[str]]) -> Grid:
        rows = [tr("Row {row:,}", row=row + 1) for row in self.study.rows[: len(texts)]]
        others = self.pca.rows - len(rows)
        more = tr("… and {rows:,} more", rows=others) if others else ""
        return Grid(title, rows, columns, texts, more=more)

    def _vectors(self, title: str, components: FloatArray) -> Grid:
        heads = self.components[: len(components)]
        return Grid(title, self.names, heads, cells(components.T, formats.fixed))


def _cell(value: float) -> str:
    """A value of the table, with enough digits to subtract by hand."""
    text = number(value, 5)
    return text if "e" in text or "." not in text else text.rstrip("0").rstrip(".")


def _term(text: str) -> str:
    return f"({text})" if text.startswith("−") else text


def _products(left: Iterable[float], right: Iterable[float]) -> str:
    pairs = zip(left, right, strict=True)
    return " + ".join(f"{_term(number(a))} × {_term(number(b))}" for a, b in pairs)
