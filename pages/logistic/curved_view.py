"""The sweep over a penalty on polynomial terms."""

import numpy as np

from core.classification.logistic_penalty import LAMBDAS, Finding, PenaltyPath, fit_penalties
from core.classification.plane import Plane
from pages.logistic import drawing
from ui import formats
from ui.language import tr
from ui.plane_panels import PlaneFrame
from ui.player.axes import Axis, span
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep, Tone

_OPENING_PENALTY = 0.1
_TONES: dict[Finding, Tone] = {"fits": "good", "unclear": "plain"}


def curved_scene(plane: Plane, degree: int, frame: PlaneFrame, exact: float | None = None) -> Scene:
    path = fit_penalties(plane, degree=degree, also=exact)
    models, lambdas = path.models, path.lambdas
    train, test = models.train.log_loss, models.test.log_loss
    x = Axis(tr("Penalty λ"), span(lambdas, margin=0.02, log=True), log=True)
    # A few sure mistakes can lift the test loss so far that the valley would look flat.
    top = max(2 * train.max(), 1.2 * test.min())
    y = Axis(tr("Mean per point"), span([0], train, np.minimum(test, top)))
    losses = Panel(tr("Log loss"), x, y, tall=1.2)
    drawing.draw_scores(losses, lambdas, train, test)
    sizes = drawing.size_panel(x, lambdas, models, top=models.sizes.max())
    texts = [f"{value:.10g}" for value in lambdas]
    start, ends = lambdas.tolist().index(_OPENING_PENALTY), (LAMBDAS[0], LAMBDAS[-1])
    terms = str(models.weights.shape[1] - 1)
    return Scene(
        [drawing.two_class_map(plane, frame, models), [losses, sizes]],
        Sweep("lambda", tr("Penalty λ"), lambdas, texts, start, typed=ends),
        readouts=[
            *drawing.loss_readouts(models.train, models.test),
            drawing.accuracy_readouts(models.train, models.test)[1],
            drawing.size_readout(models),
            Readout(tr("Polynomial terms"), terms, note=tr("each has a weight")),
        ],
        verdict=[_verdict(plane, path, stop, text) for stop, text in enumerate(texts)],
        tone=[_TONES.get(finding, "bad") for finding in path.findings],
        caption=drawing.map_caption(plane),
    )


def _verdict(plane: Plane, path: PenaltyPath, stop: int, penalty: str) -> str:
    losses = path.models.test.log_loss
    values = {
        "d": path.models.terms.degree,
        "penalty": penalty,
        "test": formats.number(losses[stop]),
        "lowest": formats.number(losses[path.lowest]),
        "tests": int(plane.is_test.sum()),
    }
    match path.findings[stop]:
        case "overfits":
            return tr(
                "λ = {penalty} is too weak, and the model is too sure of itself: the test log "
                "loss is {test}, and a stronger penalty reaches {lowest}.",
                **values,
            )
        case "underfits":
            return tr(
                "λ = {penalty} is too strong, and the model is too timid: the test log loss is "
                "{test}, and a weaker penalty reaches {lowest}.",
                **values,
            )
        case "no use":
            return tr(
                "Whatever the penalty, degree {d} is little or no better than ignoring both "
                "inputs. Try another degree.",
                **values,
            )
        case "unclear":
            return tr(
                "The test log loss is {test}, but there are too few test points to judge a "
                "penalty: {tests}.",
                **values,
            )
    return tr(
        "λ = {penalty} suits degree {d}: the test log loss is {test}, and no other penalty does "
        "much better.",
        **values,
    )
