"""Readouts and verdicts on a separation."""

from core.decomposition.ica_scores import CLEAR_DB
from core.decomposition.ica_shape import Shape
from core.decomposition.ica_study import Study
from pages.ica.drawing import colours
from pages.ica.names import Names
from ui import formats
from ui.language import tr
from ui.player.scene import Readout, Tone


def decibels(value: float) -> str:
    return f"{formats.fixed(value, 1)} dB"


def fine_share(share: float) -> str:
    """A percentage that does not round a small remainder down to nothing."""
    return "<0.01%" if 0 < share < 0.00005 else formats.percent(share, 2)


def correlation_readout(shape: Shape, prefix: str = "") -> Readout:
    texts = [formats.fixed(value, 2) for value in shape.correlation]
    return Readout(prefix + tr("Correlation left"), texts, note=tr("0 once whitened"))


def non_gaussianity_readout(shape: Shape, prefix: str = "") -> Readout:
    texts = [formats.fixed(value, 2) for value in shape.non_gaussianity]
    return Readout(prefix + tr("Non-Gaussianity"), texts, note=tr("0 for a bell curve"))


def readouts(study: Study, names: Names) -> list[Readout]:
    """With a text for each stop."""
    outputs, marks = study.outputs, study.outputs.score
    if marks is None:
        swelling = [formats.fixed(value, 2) for value in outputs.shape.dependence]
        return [
            correlation_readout(outputs.shape),
            Readout(tr("Correlation of squares"), swelling, note=tr("0 if independent")),
            non_gaussianity_readout(outputs.shape),
        ]
    if marks.amari is None:
        undefined = [tr("undefined")] * len(study.iterations)
        amari = Readout(tr("Amari index"), undefined, note=tr("fewer outputs than sources"))
    else:
        values = [formats.fixed(value) for value in marks.amari]
        amari = Readout(tr("Amari index"), values, note=tr("0 is perfect, 1 the worst"))
    each = zip(names.of(outputs), marks.clarity.T, colours(outputs), strict=True)
    return [
        *(
            Readout(name, [decibels(v) for v in clarity], color, tr("above all else in its output"))
            for name, clarity, color in each
        ),
        amari,
    ]


def verdict(study: Study, stop: int) -> tuple[str, Tone]:
    marks, last = study.outputs.score, stop in (-1, len(study.iterations) - 1)
    if study.failure and last:
        return failure(study), "bad"
    if marks is None:
        return _without_truth(study, stop, last=last)
    share = formats.percent(marks.foreign[stop], 0)
    if stop == 0:
        text = tr(
            "The first guess, before any unmixing: {share} of the worst output's power does not "
            "belong to its source.",
            share=share,
        )
    elif marks.worst[stop] < CLEAR_DB or study.failure:
        text = tr("Unmixing: {share} of the worst output still does not belong there.", share=share)
    else:
        separated = tr(
            "Separated, without being told the mix: {share} of the worst output does not "
            "belong there. At the start it was {start}.",
            share=fine_share(marks.foreign[stop]),
            start=formats.percent(marks.foreign[0], 0),
        )
        return separated, "good"
    return text, "plain"


def _without_truth(study: Study, stop: int, *, last: bool) -> tuple[str, Tone]:
    values = study.outputs.shape.non_gaussianity
    numbers = {"start": formats.fixed(values[0], 2), "now": formats.fixed(values[stop], 2)}
    if last:
        text = tr(
            "Converged: non-Gaussianity went from {start} to {now}. No true sources are known, "
            "so judge for yourself whether the outputs make sense.",
            **numbers,
        )
    else:
        text = tr("Searching: non-Gaussianity began at {start}, and is now {now}.", **numbers)
    return text, "plain"


def failure(study: Study) -> str:
    """Why the study has failed, in a sentence."""
    marks = study.outputs.score
    reasons = {
        "too-few": tr("there are fewer different microphones than sources, so some must share"),
        "delays": tr("sounds reach the microphones at different times, which no matrix can undo"),
        "hiss": tr("the microphones' hiss is amplified along with the sources"),
        "flat": tr("the sigmoid rule expects peaked sources, and some of these are flat"),
        "gaussian": tr("two or more outputs look Gaussian, so every rotation of them fits as well"),
        "unsettled": tr("the solver did not converge"),
        "dependent": tr("the outputs still swell and fade together, so they are not independent"),
        "mixed": tr("the solver has settled on blends, so the sources may not be independent"),
    }
    reason = reasons[str(study.failure)]
    if marks is None or marks.worst[-1] >= CLEAR_DB:
        return tr("Do not trust this result: {reason}.", reason=reason)
    return tr(
        "Not separated: {reason}. {share} of the worst output does not belong there.",
        reason=reason,
        share=formats.percent(marks.foreign[-1], 0),
    )
