"""An SVM with the Gaussian kernel: by its width, and as the limit of ever more features."""

import numpy as np

from core.classification import maps
from core.classification.plane import Plane
from core.features import kernels
from core.features.kernels import DEGREES, WIDTHS, Finding, WidthSweep
from core.features.lifting import Decisions
from pages.features.lift_view import accuracy_readouts
from ui import formats, palette
from ui.language import tr
from ui.plane_panels import PlaneFrame, draw_map, draw_plane, plane_caption
from ui.player.axes import Axis, span
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep, Tone

_OPENING_WIDTH, _OPENING_DEGREE = 0.4, 3
_TONES: dict[Finding, Tone] = {"good": "good", "narrow": "bad", "wide": "bad"}
_DISTANCES = np.append(0, np.geomspace(0.002, 4, 80))


def _map(plane: Plane, frame: PlaneFrame, decided: Decisions) -> Panel:
    panel = frame.panel(tr("The SVM's boundary"), size=1.25)
    draw_map(panel, frame.grid(), decided.shares)
    draw_plane(panel, plane)
    return panel


def width_scene(plane: Plane, frame: PlaneFrame) -> Scene:
    study = kernels.sweep_widths(plane, frame.grid())
    decided, texts = study.decided, [formats.exact(width) for width in WIDTHS]
    distance = Axis(tr("Distance, in standard deviations"), (0, _DISTANCES[-1]))
    bump = Panel(
        tr("How alike two points count"), distance, Axis(tr("Kernel value"), (-0.05, 1.05))
    )
    bump.line(
        _DISTANCES, Each([kernels.gaussian(_DISTANCES**2, w) for w in WIDTHS]), color=palette.FIT
    )
    x = Axis(tr("Width σ"), span(WIDTHS, log=True, margin=0.02), log=True)
    y = Axis(tr("Points right"), span(decided.train, decided.test), extra={"tickformat": ".0%"})
    curves = Panel(tr("Accuracy by width"), x, y, tall=1.2)
    curves.line(WIDTHS, decided.train, color=palette.TRAIN, name=tr("Train"))
    curves.line(WIDTHS, decided.test, color=palette.TEST, dash="dash", name=tr("Test"))
    curves.cursor(x=Each(WIDTHS))
    supports = Readout(
        tr("Support vectors"),
        [f"{count:,}" for count in study.supports],
        note=tr("training points that shape the boundary"),
    )
    return Scene(
        [_map(plane, frame, decided), [bump, curves]],
        Sweep("width", tr("Width σ"), WIDTHS, texts, WIDTHS.tolist().index(_OPENING_WIDTH)),
        readouts=[supports, *accuracy_readouts(decided)],
        verdict=[_verdict(study, stop) for stop in range(len(WIDTHS))],
        tone=[_TONES.get(finding, "plain") for finding in study.findings],
        caption=plane_caption(plane),
    )


def _verdict(study: WidthSweep, stop: int) -> str:
    scores = study.decided.test
    values = {"test": formats.percent(scores[stop]), "best": formats.percent(scores.max())}
    match study.findings[stop]:
        case "narrow":
            return tr(
                "Too narrow: each training point speaks only for its own spot. {test} of the test "
                "points are right, and a wider kernel reaches {best}.",
                **values,
            )
        case "wide":
            return tr(
                "Too wide: far points count as alike, and the boundary is too stiff. {test} of "
                "the test points are right, and a narrower kernel reaches {best}.",
                **values,
            )
        case "good":
            return tr(
                "This width suits the points: {test} of the test points are right, and no other "
                "width does clearly better.",
                **values,
            )
    return tr("On these test points, no width clearly beats always guessing one class.")


def limit_scene(plane: Plane, frame: PlaneFrame, width: float) -> Scene:
    study = kernels.sweep_degrees(plane, frame.grid(), width)
    panel = _map(plane, frame, study.decided)
    limit = maps.boundary(frame.grid(), study.limit.shares[0]).T
    panel.line(*limit, color=palette.FIT, dash="dot", name=tr("Gaussian kernel"))
    x = Axis(tr("Highest power"), span(DEGREES))
    gaps = Panel(tr("Dot products approach the kernel"), x, Axis(tr("Largest gap"), (-0.04, 1.04)))
    gaps.line(DEGREES, study.gaps, color=palette.FIT)
    gaps.cursor(x=Each(DEGREES))
    counts = [str(kernels.feature_count(degree)) for degree in DEGREES]
    powers = [str(degree) for degree in DEGREES]
    return Scene(
        [panel, gaps],
        Sweep("power", tr("Highest power"), DEGREES, powers, _OPENING_DEGREE - 1),
        readouts=[
            Readout(
                tr("Dimensions after the lift"), counts, note=tr("the kernel has endlessly many")
            ),
            Readout(tr("Largest gap"), formats.numbers(study.gaps), palette.FIT),
            *accuracy_readouts(study.decided),
        ],
        verdict=[
            tr(
                "Lifted to {count} dimensions, a flat cut agrees with the Gaussian kernel on "
                "{same} of the map. The kernel is the limit of this lifting.",
                count=count,
                same=formats.percent(same),
            )
            for count, same in zip(counts, study.agreement, strict=True)
        ],
        caption=formats.sentences(
            tr("The features are products of powers of x₁ and x₂, faded with the distance."),
            plane_caption(plane),
        ),
    )
