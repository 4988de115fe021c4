"""The sweep over the solver's iterations."""

import numpy as np

from core.decomposition.ica_study import Study
from core.sound import traces
from pages.ica import drawing, words
from pages.ica.names import Names, numbered_outputs
from ui import formats, palette
from ui.language import tr
from ui.player.panel import Panel
from ui.player.scene import Scene, Sweep


def unmix_scene(study: Study, names: Names) -> Scene:
    mixture, outputs = study.mixture, study.outputs
    heard = traces.trace(mixture, np.eye(len(names.channels)), outline=names.outline)
    greys = [palette.GREY] * len(names.channels)
    samples = traces.telling_samples(mixture, study.separation.whitening.matrix)
    cloud = drawing.cloud(
        tr("One output against another"),
        numbered_outputs(outputs)[:2],
        traces.scatter(mixture, outputs.weights[:, :2], samples),
        traces.loudest_source(mixture, samples),
        names.sources,
    )
    panels = [
        drawing.lanes(
            names.heading, mixture, heard, names.channels, greys, legend=tr("What ICA is given")
        ),
        _outputs(study, names),
        cloud,
    ]
    stops = range(len(study.iterations))
    verdicts, tones = zip(*(words.verdict(study, stop) for stop in stops), strict=True)
    notes = [
        drawing.window_note(mixture, heard),
        drawing.sample_note(mixture, len(samples)),
        tr("Iteration 0.5 is halfway from 0 to 1."),
    ]
    texts = [formats.exact(iteration) for iteration in study.iterations]
    return Scene(
        panels,
        Sweep("iteration", tr("Solver iteration"), study.iterations, texts, stops[-1]),
        readouts=words.readouts(study, names),
        verdict=verdicts,
        tone=tones,
        caption=formats.sentences(*notes),
        height=drawing.height(mixture),
    )


def _outputs(study: Study, names: Names) -> Panel:
    mixture, outputs = study.mixture, study.outputs
    behind = None
    if outputs.score:
        true = traces.trace(mixture.unmixed(), np.eye(len(names.sources)), outline=names.outline)
        behind = tr("Truth"), true.y[outputs.score.sources]
    return drawing.lanes(
        tr("Outputs"),
        mixture,
        traces.trace(mixture, outputs.weights, outline=names.outline),
        numbered_outputs(outputs),
        drawing.colours(outputs),
        legend=tr("What ICA finds"),
        behind=behind,
    )
