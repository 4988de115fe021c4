"""The sweep over one column's unit: the map on raw numbers beside the standardised one."""

from core.classification.plane import Plane
from core.neighbours.scaling import FACTORS, LOPSIDED, UnitStudy, study_units
from pages.neighbours import drawing
from ui import formats, palette, plane_panels
from ui.language import tr
from ui.plane_panels import PlaneFrame
from ui.player.axes import Axis, shortened, span
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep


def scaling_scene(plane: Plane, frame: PlaneFrame, *, k: int, weighted: bool) -> Scene:
    grid, names = frame.grid(drawing.GRID_SIDE), [shortened(n, 24) for n in (frame.x, frame.y)]
    study = study_units(plane, grid.centres, k=k, weighted=weighted)
    titles = tr("Scaling off: the raw numbers"), tr("Scaling on: standardised")
    maps = [frame.panel(title) for title in titles]
    for panel, shares in zip(maps, (study.shares, study.scaled_shares[None]), strict=True):
        plane_panels.draw_map(panel, grid, shares)
        plane_panels.draw_plane(panel, plane, tests=False)
    label, factors = tr("Multiply {name} by", name=names[1]), [formats.exact(f) for f in FACTORS]
    errors = [formats.percent(error) for error in study.errors]
    say = [formats.percent(share) for share in study.say[:, 1]]
    key = tr(
        "Multiplying a column is a change of unit, as from metres to centimetres. The pictures "
        "keep the original unit."
    )
    return Scene(
        [*maps, _error_panel(study)],
        Sweep("factor", label, FACTORS, factors, study.telling),
        readouts=[
            Readout(tr("Test error, scaling off"), errors, palette.TEST),
            Readout(tr("Test error, scaling on"), formats.percent(study.scaled_error), palette.FIT),
            Readout(tr("Share of squared distance from {name}", name=names[1]), say),
        ],
        verdict=[_verdict(study, at, names) for at in range(len(FACTORS))],
        tone=["bad" if worse else "plain" for worse in study.worse],
        caption=formats.sentences(key, plane_panels.plane_caption(plane, tests=False)),
    )


def _error_panel(study: UnitStudy) -> Panel:
    ticks = {factor: formats.exact(factor) for factor in FACTORS[2::4]}
    x = Axis(tr("Multiplied by"), span(FACTORS, log=True), log=True, ticks=ticks)
    y = drawing.share_axis(tr("Test error"), max(study.errors.max(), study.scaled_error))
    panel = Panel(tr("Error by unit"), x, y, size=0.85)
    panel.line(FACTORS, study.errors, color=palette.TEST, dash="dash", name=tr("Scaling off"))
    panel.cursor(y=study.scaled_error, color=palette.FIT, width=2.5, name=tr("Scaling on"))
    panel.cursor(x=Each(FACTORS))
    return panel


def _verdict(study: UnitStudy, at: int, names: list[str]) -> str:
    say = study.say[at]
    cause = tr("Both columns have a say in who is near.")
    if say.max() >= LOPSIDED:
        cause = tr("Unscaled, {name} all but decides who is near.", name=names[say.argmax()])
    values = {
        "raw": formats.percent(study.errors[at]),
        "scaled": formats.percent(study.scaled_error),
    }
    if study.worse[at]:
        effect = tr("Standardising cuts the test error from {raw} to {scaled}.", **values)
    elif study.better[at]:
        effect = tr(
            "Here that helps: the test error is {raw}, and {scaled} standardised.", **values
        )
    else:
        effect = tr("The test error is {raw}, and {scaled} standardised: no clear gap.", **values)
    change = tr("{name} is multiplied by {factor:g}.", name=names[1], factor=FACTORS[at])
    return formats.sentences("" if FACTORS[at] == 1 else change, cause, effect)
