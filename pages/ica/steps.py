"""The sweep through centring, whitening and rotating."""

from core.decomposition.ica_steps import STAGES, Steps
from core.sound import traces
from core.sound.mixture import Mixture
from pages.ica import drawing, words
from pages.ica.names import Names
from ui import formats, palette
from ui.language import tr
from ui.player.axes import Axis
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep, Tone


def steps_scene(pair: Mixture, steps: Steps, names: Names) -> Scene:
    axes = [tr("Channel {n}", n=n) for n in (1, 2)] if pair.truth else names.channels[:2]
    loudest = traces.loudest_source(pair, steps.samples)
    title = tr("Two channels, in standard deviations")
    cloud = drawing.cloud(title, axes, steps.points, loudest, names.sources[:2], size=6)
    cloud.cursor(x=0, color=palette.GREY, width=1)
    cloud.cursor(y=0, color=palette.GREY, width=1)
    across, up = Each(steps.centre[:, :1]), Each(steps.centre[:, 1:])
    cloud.points(across, up, color=palette.INK, symbol="x", size=11, name=tr("Centre of the cloud"))
    distances = [formats.number(distance) for distance in steps.distance]
    readouts = [
        Readout(tr("1. Distance from the origin"), distances, note=tr("0 once centred")),
        words.correlation_readout(steps.shape, "2. "),
        words.non_gaussianity_readout(steps.shape, "3. "),
        Readout(tr("Cloud turned by"), [_degrees(angle) for angle in steps.turned]),
    ]
    notes = [
        tr("The first two sources, mixed afresh and off centre so that every step has work to do.")
        if pair.truth
        else tr("The first two channels."),
        tr("The cloud is drawn nearer the origin than it is.") if steps.drawn_nearer else "",
        drawing.sample_note(pair, len(steps.samples)),
    ]
    verdicts, tones = zip(*(_verdict(steps, stop) for stop in range(len(STAGES))), strict=True)
    return Scene(
        [cloud, _rotations(steps)],
        Sweep("step", tr("Steps done"), STAGES, [formats.exact(stage) for stage in STAGES]),
        readouts=readouts,
        verdict=verdicts,
        tone=tones,
        caption=formats.sentences(*notes),
    )


def _degrees(angle: float) -> str:
    return f"{formats.fixed(angle, 1)}°"


def _verdict(steps: Steps, stop: int) -> tuple[str, Tone]:
    stage, shape = STAGES[stop], steps.shape
    if stage < 1:
        text = tr(
            "Step 1, centre: subtract each channel's mean. The cloud has {distance} standard "
            "deviations to go.",
            distance=formats.number(steps.distance[stop]),
        )
    elif stage < 2:
        text = tr(
            "Step 2, whiten: stretch the cloud until it is equally wide in every direction. The "
            "correlation is {correlation}.",
            correlation=formats.fixed(shape.correlation[stop], 2),
        )
    elif stage < 3:
        text = tr(
            "Step 3, rotate: the correlation is 0 at every angle, so it cannot choose. "
            "Non-Gaussianity can, and its peak is {angle} away.",
            angle=_degrees(abs(steps.turned[-1] - steps.turned[stop])),
        )
    elif shape.gaussian[stop].all():
        return tr("No angle stands out: this cloud looks Gaussian from every side."), "bad"
    else:
        done = tr(
            "Done: turned by {angle}, the two axes are as far from bell curves as they can be.",
            angle=_degrees(steps.turned[stop]),
        )
        return done, "good"
    return text, "plain"


def _rotations(steps: Steps) -> Panel:
    x = Axis(tr("Rotation, in degrees"), (-46, 46), extra={"dtick": 15})
    y = Axis(tr("Non-Gaussianity"), (0, max(1.0, 1.1 * steps.non_gaussianity.max())))
    panel = Panel(tr("Every rotation of the whitened cloud"), x, y, size=0.85)
    panel.line(steps.angles, steps.non_gaussianity, color=palette.FIT)
    now = zip(STAGES, steps.turned, steps.shape.non_gaussianity, strict=True)
    across, up = zip(
        *(([a], [b]) if stage >= 2 else ([0], [-1]) for stage, a, b in now), strict=True
    )
    panel.points(Each(across), Each(up), color=palette.INK, size=13)  # out of sight until step 3
    return panel
