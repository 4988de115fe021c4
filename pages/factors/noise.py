"""The sweep of noise added to one column, for a factor beside a principal component."""

import numpy as np

from core.decomposition.factor_noise import AMOUNTS, Drowning, Summary
from core.decomposition.pca_table import Study
from ui import formats, palette, places
from ui.language import tr
from ui.player.axes import Axis, shortened, span
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep

MOST_COLUMNS, OPENING_STOP = 12, 14
STEADY = 0.9  # scores that agree this well with the old ones tell the same story

Method = tuple[str, Summary, str, str]  # a name, its results, a colour and a dash


def noise_scene(study: Study, drowning: Drowning) -> Scene:
    methods = [
        (tr("Factor analysis"), drowning.factor, palette.FIT, "solid"),
        ("PCA", drowning.component, palette.GREEN, "dash"),
    ]
    name = shortened(study.names[drowning.column], 30)
    note = tr("correlation with its scores before the noise")
    return Scene(
        [_cloud(study, drowning, methods), _loadings(study, drowning, methods)],
        Sweep("added", tr("Noise added"), AMOUNTS, [f"{a:g}" for a in AMOUNTS], OPENING_STOP),
        readouts=[
            Readout(method, [formats.fixed(value) for value in summary.agreement], color, note)
            for method, summary, color, _ in methods
        ],
        verdict=[_verdict(drowning, stop, name) for stop in range(len(AMOUNTS))],
        caption=formats.sentences(
            tr(
                "All values, and the noise, are in standard deviations of the columns as they were "
                "before the noise."
            ),
            formats.sample_note(len(drowning.clean), len(study.values)),
        ),
    )


def _verdict(drowning: Drowning, stop: int, name: str) -> str:
    factor, component = drowning.factor.agreement[stop], drowning.component.agreement[stop]
    if stop == 0:
        return tr("No noise has been added yet. Slide to drown {name} in it.", name=name)
    if not factor >= STEADY:
        return tr(
            "The factor changes: it leaned on {name}, and the other columns cannot stand in.",
            name=name,
        )
    if component >= STEADY:
        return tr("Both methods still give nearly the scores that they gave without the noise.")
    return tr(
        "PCA follows variance, so PC1 swings towards the noise in {name}. Factor analysis follows "
        "only what the columns share, and holds still.",
        name=name,
    )


def _cloud(study: Study, drowning: Drowning, methods: list[Method]) -> Panel:
    pair = [drowning.column, drowning.partner]
    noisy, clean = (shortened(study.names[at], 30) for at in pair)
    x = Axis(tr("{name}, with noise", name=noisy), span(drowning.noisy, -drowning.noisy))
    y = Axis(clean, span(drowning.clean, -drowning.clean))
    panel = Panel(tr("The line that each method finds"), x, y, size=1.2)
    panel.points(Each(drowning.noisy), drowning.clean, color=palette.BLUE, size=6, opacity=0.6)
    for name, summary, color, dash in methods:
        across, up = (Each(np.outer(summary.loadings[:, at], [-2.5, 2.5])) for at in pair)
        panel.line(across, up, color=color, dash=dash, width=3.5, name=name)
    return panel


def _loadings(study: Study, drowning: Drowning, methods: list[Method]) -> Panel:
    others = [at for at in range(len(study.names)) if at != drowning.column]
    columns = sorted([drowning.column, *others[: MOST_COLUMNS - 1]])
    x = Axis(tr("Loading"), span([0], *(summary.loadings for _, summary, _, _ in methods)))
    y = places.names_axis([study.names[column] for column in columns])
    panel = Panel(tr("What each method's one number is made of"), x, y)
    for shift, (name, summary, color, _) in zip((-0.38, 0), methods, strict=True):
        top = np.arange(len(columns)) + shift
        panel.boxes(0, top, Each(summary.loadings[:, columns]), top + 0.36, color=color, name=name)
    return panel
