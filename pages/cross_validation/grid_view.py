"""The grid over λ and p as a heat map, swept column by column."""

import numpy as np

from core.validation.grid import SHARES, Grid
from core.validation.task import Task
from ui import formats, palette
from ui.language import tr
from ui.player import pictures
from ui.player.axes import Axis, shortened, span
from ui.player.motion import Each, outlines
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep

_DEPTHS = np.linspace(0.95, 0.04, 48)  # from the lowest error to the highest


def grid_scene(task: Task, grid: Grid) -> Scene:
    texts = [formats.number(value, 2) for value in grid.lambdas]
    stops, leaders = np.arange(len(texts)), grid.cv_mse.argmin(axis=0)
    across = Axis(
        tr("Penalty λ (log scale)"),
        (-0.5, len(texts) - 0.5),
        ticks=dict(list(enumerate(texts))[2::5]),
        extra={"showgrid": False},
    )
    share, stop = grid.best
    features = len(task.design.features)
    kept = [tr("{kept} of {total}", kept=n, total=features) for n in grid.kept[leaders, stops]]
    lowest = tr("error {error}", error=formats.number(grid.cv_mse[grid.best]))
    flag = shortened(task.levels[task.positive], 40) if task.levels else None
    return Scene(
        [_heat_map(grid, across, texts), _curves(grid, across)],
        Sweep("lambda", tr("Penalty λ"), grid.lambdas, texts, stop),
        readouts=[
            Readout(
                tr("Lowest error at this λ"),
                formats.numbers(grid.cv_mse[leaders, stops]),
                palette.VALIDATION,
                [f"p = {SHARES[leader]:g}" for leader in leaders],
            ),
            Readout(tr("Features kept"), kept, note=tr("coefficient not zero")),
            Readout(
                "★ " + tr("Cross-validation picks"),
                f"λ = {texts[stop]}, p = {SHARES[share]:g}",
                note=lowest if stop else tr("the weakest λ tried"),
            ),
            Readout(
                tr("Test error of that pick"),
                formats.number(grid.test_mse),
                palette.TEST,
                tr("rows set aside first: {rows:,}", rows=grid.test_rows),
            ),
        ],
        verdict=[_verdict(grid, at, texts) for at in range(len(texts))],
        tone=["good" if column.any() else "bad" for column in grid.good.T],
        caption=formats.sentences(
            tr("Each cell is a whole cross-validation. Only the pick ever meets the test rows."),
            "" if flag is None else tr("Here y is 1 for “{name}”, and 0 otherwise.", name=flag),
        ),
    )


def _heat_map(grid: Grid, across: Axis, texts: list[str]) -> Panel:
    names = [f"{share:g}" for share in SHARES]
    names[0], names[-1] = tr("Ridge") + " 0", tr("Lasso") + " 1"
    up = Axis(
        tr("Lasso's share p"),
        (-0.5, len(SHARES) - 0.5),
        ticks=dict(enumerate(names)),
        room=78,
        extra={"showgrid": False},
    )
    title = tr("Cross-validation error: stronger green is lower")
    panel = Panel(title, across, up, size=1.45)
    # By rank, so that a few huge errors cannot wash out the valley.
    errors = np.unique(grid.cv_mse)
    shades = np.searchsorted(errors, grid.cv_mse) * len(_DEPTHS) // len(errors)
    inks = [(palette.VALIDATION, depth) for depth in _DEPTHS]
    panel.backdrop(pictures.indexed(shades[None, ::-1], inks), pixelated=True)
    x, y = np.meshgrid(np.arange(len(texts)), np.arange(len(SHARES)))
    hover = [
        f"λ = {texts[stop]}, p = {SHARES[share]:g}\n{formats.number(error)}"
        for (share, stop), error in np.ndenumerate(grid.cv_mse)
    ]
    panel.points(x.ravel(), y.ravel(), color=palette.INK, opacity=0, hover=hover)
    near = tr("Within one standard error")
    panel.points(x[grid.good], y[grid.good], color=palette.INK, size=5, name=near)
    pick = [grid.best[1]], [grid.best[0]]
    panel.points(*pick, color=palette.INK, symbol="star", size=19, outline=1.2, name=tr("The pick"))
    edges, (bottom, top) = np.arange(len(texts) + 1) - 0.5, up.range
    left, right = Each(edges[:-1]), Each(edges[1:])
    frame = outlines((left, right, right, left, left), (bottom, bottom, top, top, bottom))
    panel.line(*frame, color=palette.INK, width=1.5)
    return panel


def _curves(grid: Grid, across: Axis) -> Panel:
    up = Axis(tr("Mean squared error"), span(grid.cv_mse))
    panel, stops = (
        Panel(tr("The same errors, row by row"), across, up),
        np.arange(len(grid.lambdas)),
    )
    ridge, *mixed, lasso = grid.cv_mse
    for errors in mixed:
        panel.line(stops, errors, color=palette.tint(palette.GREY, 0.6), width=1.2)
    panel.line(stops, ridge, color=palette.SKY, dash="dash", name=tr("Ridge"))
    panel.line(stops, lasso, color=palette.PINK, name=tr("Lasso"))
    panel.cursor(x=Each(stops))
    return panel


def _verdict(grid: Grid, stop: int, texts: list[str]) -> str:
    share, best = grid.best
    values = {
        "penalty": texts[stop],
        "share": f"{SHARES[share]:g}",
        "error": formats.number(grid.cv_mse[:, stop].min()),
        "lowest": formats.number(grid.cv_mse[grid.best]),
    }
    if stop == best:
        return tr(
            "λ = {penalty} with p = {share} has the lowest error of {cells} pairs, {lowest}. Pairs "
            "within one standard error, which may be just as good: {others}.",
            cells=grid.cv_mse.size,
            others=int(grid.good.sum()) - 1,
            **values,
        )
    if grid.good[:, stop].any():
        return tr(
            "λ = {penalty} reaches {error}. The folds cannot tell that from the lowest error, "
            "{lowest}.",
            **values,
        )
    if stop < best:
        return tr(
            "λ = {penalty} is too weak for every p: it reaches {error}, against {lowest}.", **values
        )
    return tr(
        "λ = {penalty} is too strong for every p: it reaches {error}, against {lowest}.", **values
    )
