"""The sweep over EM's steps, for one factor."""

import numpy as np

from core.arrays import FloatArray, sample_rows
from core.decomposition.factor_em import Climb, agreement
from core.decomposition.factor_table import strongest
from core.decomposition.factors import Factors
from core.decomposition.pca_table import Study
from ui import formats, palette, places
from ui.language import tr
from ui.player.axes import Axis, shortened, span
from ui.player.motion import Each, Part
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep, Tone

MOST_STEPS, DRAWN_ROWS, MOST_COLUMNS = 30, 150, 15


def climb_scene(study: Study, climb: Climb, best: Factors, ability: FloatArray | None) -> Scene:
    steps = [0, *places.thinning(len(climb.models) - 1, MOST_STEPS)]
    models = [climb.models[step] for step in steps]
    heights = [model.log_likelihood for model in models]
    gains = [climb.gain(step) for step in steps[1:]]
    readouts = [
        Readout(
            tr("Log-likelihood of a row"),
            [formats.fixed(height, 4) for height in heights],
            palette.FIT,
            tr("at best {best}", best=formats.fixed(best.log_likelihood, 4)),
        ),
        Readout(
            tr("Gain in this step"),
            [formats.number(gain, 2) for gain in (None, *gains)],
            note=[tr("no step yet"), *[""] * len(gains)],
        ),
    ]
    drawn = sample_rows(len(study.values), DRAWN_ROWS)
    weights = np.array([model.weights[:, 0] for model in models])
    column = int(strongest(best, 1)[0])
    title, against = shortened(study.names[column], 30), study.values[drawn, column]
    if ability is not None:
        title, against = tr("True ability, hidden from EM"), ability[drawn]
        every = weights @ study.pca.prepare(study.values).T
        matches = [formats.fixed(agreement(scores, ability)) for scores in every]
        readouts.append(
            Readout(tr("Match with the true ability"), matches, palette.BLUE, tr("a correlation"))
        )
    scores = weights @ study.pca.prepare(study.values[drawn]).T
    guesses = Panel(
        tr("E step: guess each row's z"),
        Axis(title, span(against)),
        Axis(tr("Score: the expected z"), span(scores)),
    )
    guesses.points(against, Each(scores), color=palette.BLUE, size=6, opacity=0.8)
    tone: Tone = "bad" if climb.shortfall else "good"
    return Scene(
        [guesses, _refit(study, models, best), _likelihood(steps, heights, best)],
        Sweep("step", tr("EM step"), steps, [str(step) for step in steps], len(steps) - 1),
        readouts=readouts,
        verdict=[
            tr("EM starts from small random loadings, and takes every column for pure noise."),
            *(_progress(step, gain) for step, gain in zip(steps[1:-1], gains, strict=False)),
            _ending(climb),
        ],
        tone=[tone if step == steps[-1] else "plain" for step in steps],
        caption=formats.sentences(
            tr("One factor, fitted to the standardised columns."),
            formats.sample_note(len(drawn), len(study.values)),
        ),
    )


def _progress(step: int, gain: float) -> str:
    return tr(
        "Step {step:,}: better guesses of z give better loadings, which give better guesses. The "
        "log-likelihood rises by {gain}.",
        step=step,
        gain=formats.number(gain, 2),
    )


def _ending(climb: Climb) -> str:
    values = {"steps": len(climb.models) - 1, "gap": formats.number(climb.shortfall, 2)}
    if not climb.shortfall:
        return tr(
            "In {steps:,} steps EM reaches the most likely model, and no step lowers the "
            "likelihood. Each row now has a score: see Scores and ranking.",
            **values,
        )
    if climb.settled:
        return tr(
            "After {steps:,} steps EM stops {gap} under the best log-likelihood. It only climbs, "
            "so it can stall, or end on a lower peak.",
            **values,
        )
    return tr(
        "After {steps:,} steps EM is still creeping up, {gap} under the best log-likelihood.",
        **values,
    )


def _refit(study: Study, models: list[Factors], best: Factors) -> Panel:
    columns = np.sort(strongest(best, MOST_COLUMNS))
    loadings = np.array([model.loadings[columns, 0] for model in models])
    noises = np.array([model.uniquenesses[columns] for model in models])
    x = Axis(tr("Loading, or noise variance"), span(loadings, [0, 1]))
    y, at = places.names_axis([study.names[c] for c in columns]), np.arange(len(columns))
    panel = Panel(tr("M step: refit each column"), x, y, size=1.15)
    panel.boxes(0, at - 0.3, Each(loadings), at + 0.3, color=palette.FIT, name=tr("Loading"))
    panel.points(Each(noises), at, color=palette.INK, symbol="diamond", name=tr("Uniqueness"))
    return panel


def _likelihood(steps: list[int], heights: list[float], best: Factors) -> Panel:
    y = Axis(tr("Log-likelihood of a row"), span(heights, [best.log_likelihood]))
    panel = Panel(tr("The likelihood never falls"), places.stops_axis(tr("EM step"), steps), y)
    at = np.arange(len(steps))
    panel.cursor(y=best.log_likelihood, dash="dash", name=tr("Best by direct search"))
    panel.line(Part(at, end=at + 1), Part(heights, end=at + 1), color=palette.FIT)
    panel.points(Each(at[:, None]), Each(np.c_[heights]), color=palette.FIT, size=11)
    return panel
