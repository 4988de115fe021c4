"""The sweep over k: the decision map or the regression curve, beside the errors."""

from collections.abc import Callable

from core.classification.plane import Plane
from core.neighbours.query import k_stops
from core.neighbours.study import Finding, KStudy, study_classes, study_curve
from core.regression.points import Points
from pages.neighbours import drawing
from ui import curve_panels, formats, palette, plane_panels
from ui.curve_panels import Frame
from ui.language import tr
from ui.plane_panels import PlaneFrame
from ui.player.axes import Axis, span
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Tone

_TONES: dict[Finding, Tone] = {"fits": "good", "underfits": "bad", "overfits": "bad"}
_WIDE = 1.5  # from this ratio, the gap between test and training error tells the story


def map_scene(
    plane: Plane, frame: PlaneFrame, *, weighted: bool, scaled: bool, exact: float | None = None
) -> Scene:
    grid, ks = frame.grid(drawing.GRID_SIDE), k_stops(len(plane.train[0]), exact)
    study = study_classes(plane, grid.centres, ks, weighted=weighted, scaled=scaled)
    panel = frame.panel(tr("The class that wins the vote at each spot"), size=1.45)
    plane_panels.draw_map(panel, grid, study.predictions)
    plane_panels.draw_plane(panel, plane)
    y = drawing.share_axis(tr("Points given the wrong class"), _top(study))
    key = tr("A deeper colour is a clearer majority.")
    caption = formats.sentences(plane_panels.plane_caption(plane), key)
    guess = tr("Always the commonest class")
    return _scene(panel, study, y, formats.percent, guess, caption)


def curve_scene(
    points: Points, frame: Frame, *, weighted: bool, exact: float | None = None
) -> Scene:
    x, ks = curve_panels.grid(points, 500), k_stops(len(points.train[0]), exact)
    study = study_curve(points, x, ks, weighted=weighted)
    panel = curve_panels.points_panel(points, frame)
    curve_panels.draw_fit(panel, x, study.predictions)
    y = Axis(tr("Mean squared error"), span([0, _top(study)], margin=0.04))
    key = tr("The curve is the average y of the k training points that are nearest in x.")
    caption = formats.sentences(key, curve_panels.points_caption(points, frame))
    guess = tr("Always the mean of y")
    return _scene(panel, study, y, formats.number, guess, caption)


def _top(study: KStudy) -> float:
    return max(study.baseline, study.train_error.max(), study.test_error.max())


def _scene(
    picture: Panel,
    study: KStudy,
    y: Axis,
    text: Callable[[float], str],
    guess: str,
    caption: str,
) -> Scene:
    ks = study.ks
    errors = Panel(tr("Error by k"), drawing.count_axis(tr("Neighbours, k"), ks), y)
    errors.line(ks, study.train_error, color=palette.TRAIN, name=tr("Train"))
    errors.line(ks, study.test_error, color=palette.TEST, dash="dash", name=tr("Test"))
    errors.cursor(y=study.baseline, color=palette.GREY, dash="dot", name=guess)
    errors.cursor(x=Each(ks))
    train, test = ([text(e) for e in error] for error in (study.train_error, study.test_error))
    own = tr("on the points that it has stored")
    tests = tr("test points: {count:,}", count=study.tests)
    return Scene(
        [picture, errors],
        drawing.k_sweep(ks),
        readouts=[
            Readout(tr("Training error"), train, palette.TRAIN, own),
            Readout(tr("Test error"), test, palette.TEST, tests),
            Readout(tr("Lowest test error"), test[study.best], note=f"k = {ks[study.best]}"),
            Readout(guess, text(study.baseline), palette.GREY, tr("its test error")),
        ],
        verdict=[_verdict(study, at, train, test) for at in range(len(ks))],
        tone=[_TONES.get(finding, "plain") for finding in study.findings],
        caption=caption,
    )


def _verdict(study: KStudy, at: int, train: list[str], test: list[str]) -> str:
    values = {
        "k": study.ks[at],
        "train": train[at],
        "test": test[at],
        "best": study.ks[study.best],
        "lowest": test[study.best],
    }
    match study.findings[at]:
        case "overfits" if study.test_error[at] < _WIDE * study.train_error[at]:
            return tr(
                "k = {k} overfits: so few neighbours copy the noise. Its test error is {test}, and "
                "k = {best} reaches {lowest}.",
                **values,
            )
        case "overfits":
            return tr(
                "k = {k} overfits: its error is {train} on the training points but {test} on new "
                "ones, where k = {best} reaches {lowest}.",
                **values,
            )
        case "underfits":
            return tr(
                "k = {k} underfits: far-off points blur the pattern. Its test error is {test}, and "
                "k = {best} reaches {lowest}.",
                **values,
            )
        case "no pattern":
            return tr("On these test points, no k clearly beats always giving the same answer.")
        case "unclear":
            return tr(
                "Too close to call: k = {k} has a test error of {test} and k = {best} has "
                "{lowest}, but that may be luck.",
                **values,
            )
    return tr("k = {k} fits well: no other k has a much lower test error.", **values)
