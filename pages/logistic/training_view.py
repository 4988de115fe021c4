"""The sweep over the gradient steps."""

import numpy as np

from core.arrays import FloatArray
from core.classification.glm import LOGISTIC
from core.classification.logistic_training import Finding, Training
from core.classification.plane import Plane
from pages.logistic import drawing
from ui import formats, palette
from ui.language import tr
from ui.plane_panels import PlaneFrame
from ui.player.axes import Axis, shortened, span
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Tone

_TONES: dict[Finding, Tone] = {"arrived": "good", "overshoots": "bad", "no use": "bad"}


def training_scene(plane: Plane, training: Training, frame: PlaneFrame) -> Scene:
    models = training.models
    chart = drawing.two_class_map(plane, frame, models)
    if training.next_points is not None:
        x, y = (Each(values[:, None]) for values in training.next_points.T)
        chart.points(
            x, y, color=palette.INK, size=18, symbol="circle-open-dot", name=tr("Next point")
        )
    likelihood = [formats.fixed(value) for value in models.train.log_likelihood]
    work = [f"{count:,}" for count in training.points_read]
    key = drawing.map_caption(plane)
    return Scene(
        [chart, [_sigmoid(plane, training), _climb(training)]],
        drawing.step_sweep("step", tr("Training step"), training.steps),
        readouts=[
            Readout(tr("Log-likelihood"), likelihood, palette.TRAIN, tr("mean per training point")),
            *drawing.accuracy_readouts(models.train, models.test),
            Readout(tr("Work so far"), work, note=tr("points read")),
        ],
        verdict=[_verdict(training, stop) for stop in range(len(training.steps))],
        tone=[_TONES.get(finding, "plain") for finding in training.findings],
        caption=[f"{_equation(weights, frame)}\n{key}" for weights in training.equations],
    )


def _sigmoid(plane: Plane, training: Training) -> Panel:
    points, classes = drawing.moving_points(plane)
    scores = training.models.scores(points)
    reach = float(np.clip(np.abs(scores[-1]).max(), 6, 25))
    x = Axis(tr("Score z"), span([-reach, reach]))
    panel, z = drawing.sigmoid_panel(plane, x, scores, classes), np.linspace(*x.range, 150)
    panel.line(z, LOGISTIC.mean(z), color=palette.FIT, width=3)
    return panel


def _climb(training: Training) -> Panel:
    train, test = training.models.train.log_likelihood, training.models.test.log_likelihood
    places, best = training.steps + 1, training.best.log_likelihood  # a log axis has no 0
    ticks = {step + 1.0: f"{step:,}" for step in (0, 1, 10, 100, 1000, 10_000)}
    x = Axis(tr("Training step"), span(places, log=True), log=True, ticks=ticks)
    y = Axis(tr("Mean per point"), span(train, np.maximum(test, 1.5 * train.min()), [best, 0]))
    panel = Panel(tr("Log-likelihood"), x, y, tall=1.15)
    drawing.draw_scores(panel, places, train, test)
    panel.cursor(y=best, color=palette.GREY, dash="dot", name=tr("Top for training"))
    return panel


def _equation(weights: FloatArray, frame: PlaneFrame) -> str:
    first, *rest = (formats.number(weight, 4) for weight in weights)
    terms = [
        f" + {weight} × {shortened(name, 30)}"
        for weight, name in zip(rest, (frame.x, frame.y), strict=True)
    ]
    return f"z = {first}{''.join(terms)}".replace(" + −", " − ")


def _verdict(training: Training, stop: int) -> str:
    models = training.models
    values = {
        "now": formats.fixed(models.train.log_likelihood[stop]),
        "best": formats.fixed(training.best.log_likelihood),
        "right": formats.percent(models.test.accuracy[stop]),
    }
    match training.findings[stop]:
        case "start":
            return tr(
                "Training starts from an arbitrary line, which gets {right} of the test points "
                "right.",
                **values,
            )
        case "arrived":
            return tr(
                "Training has reached the top: no straight boundary makes the training classes "
                "likelier. It gets {right} of the test points right.",
                **values,
            )
        case "no use":
            return tr(
                "Training has reached the top, yet on the test points it is little or no better "
                "than ignoring both inputs. Try a curved boundary."
            )
        case "endless":
            return tr(
                "Every training point is on its own side, so there is no top to reach: the "
                "weights grow, and the log-likelihood creeps towards 0."
            )
        case "overshoots":
            return tr(
                "The steps jump past the top: the log-likelihood is {now}, and could be {best}. "
                "If that goes on, lower the learning rate.",
                **values,
            )
        case "jitters":
            return tr(
                "The log-likelihood has slipped to {now}: a step that suits one point can harm "
                "the rest. Later steps are smaller.",
                **values,
            )
    return tr("Still climbing: the log-likelihood is {now}, and could be {best}.", **values)
