"""The three solvers side by side, with PCA and the untouched channels."""

from core.arrays import FloatArray
from core.decomposition.ica_scores import CLEAR_DB
from core.decomposition.ica_study import Comparison, Outputs
from core.sound import traces
from pages.ica import drawing, words
from pages.ica.names import Names, numbered_outputs, solvers
from ui import formats, palette
from ui.language import tr
from ui.player.axes import Axis, span
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Tone


def solvers_scene(comparison: Comparison, names: Names) -> Scene:
    labels = {"channels": names.heading, "pca": "PCA", **solvers()}
    study = comparison.studies["fastica"]
    mixture = study.mixture
    samples = traces.telling_samples(mixture, study.separation.whitening.matrix)
    loudest = traces.loudest_source(mixture, samples)
    clouds = []
    for method in ("pca", *solvers()):
        outputs = comparison.outputs[method]
        points = traces.scatter(mixture, outputs.weights[-1, :2], samples)
        axes = numbered_outputs(outputs)[:2]
        cloud = drawing.cloud(labels[method], axes, points, loudest, size=3, bare=True)
        cloud.size = 0.42
        clouds.append(cloud)
    verdict, tone = _verdict(comparison)
    counts = [f"{labels[m]} {s.separation.iterations}" for m, s in comparison.studies.items()]
    iterations = tr("Iterations taken: {counts}.", counts=" · ".join(counts))
    return Scene(
        [_bars(comparison, labels, names), clouds[::2], clouds[1::2]],
        readouts=[_readout(comparison, method, label) for method, label in labels.items()],
        verdict=verdict,
        tone=tone,
        caption=f"{iterations} {drawing.sample_note(mixture, len(samples))}",
        height=drawing.height(mixture),
    )


def _readout(comparison: Comparison, method: str, label: str) -> Readout:
    outputs = comparison.outputs[method]
    if (study := comparison.studies.get(method)) and not study.separation.converged:
        label = tr("{solver}: not converged", solver=label)
    if outputs.score is None:
        dependence = formats.fixed(outputs.shape.dependence[-1])
        return Readout(label, dependence, note=tr("Correlation of squares"))
    if outputs.score.amari is None:
        return Readout(label, tr("undefined"), note=tr("fewer outputs than sources"))
    return Readout(
        label, formats.fixed(outputs.score.amari[-1]), note=tr("Amari index: 0 is perfect")
    )


def _verdict(comparison: Comparison) -> tuple[str, Tone]:
    studies, pca = comparison.studies, comparison.outputs["pca"]
    failed = [method for method, study in studies.items() if study.failure]
    if len(failed) == len(studies):
        return tr("All three solvers fail. {why}", why=words.failure(studies["fastica"])), "bad"
    if failed:
        why = words.failure(studies[failed[0]])
        return tr("{solver} fails here. {why}", solver=solvers()[failed[0]], why=why), "bad"
    worst = [study.outputs.score.worst[-1] for study in studies.values() if study.outputs.score]
    if pca.score:
        text = tr(
            "All three solvers lift every source to {level} or more. PCA only removes "
            "correlation, and leaves its worst at {pca}.",
            level=words.decibels(min(worst)),
            pca=words.decibels(pca.score.worst[-1]),
        )
        return text, "good"
    text = tr(
        "All three solvers converge. Non-Gaussianity is {ica} after FastICA, and {pca} after PCA, "
        "which only removes correlation.",
        ica=formats.fixed(studies["fastica"].outputs.shape.non_gaussianity[-1], 2),
        pca=formats.fixed(pca.shape.non_gaussianity[-1], 2),
    )
    return text, "plain"


def _bars(comparison: Comparison, labels: dict[str, str], names: Names) -> Panel:
    def heights(outputs: Outputs) -> FloatArray:
        return outputs.score.clarity[-1] if outputs.score else outputs.shape.kurtosis[-1]

    candidates = [comparison.outputs[method] for method in labels]
    scored = bool(names.sources)
    ticks = {float(at): label.replace(" ", "\n") for at, label in enumerate(labels.values())}
    x = Axis("", (-0.5, len(labels) - 0.5), ticks=ticks, extra={"showgrid": False, "tickangle": 0})
    y = Axis(
        tr("Source over the rest, dB") if scored else tr("Excess kurtosis (0: a bell curve)"),
        span([0, CLEAR_DB * scored], *map(heights, candidates)),
    )
    title = tr("How clear each source is") if scored else tr("How peaked each output is")
    panel = Panel(title, x, y)
    width, named = 0.8 / max(len(heights(outputs)) for outputs in candidates), set()
    for at, outputs in enumerate(candidates):
        bars = zip(heights(outputs), drawing.colours(outputs), names.of(outputs), strict=True)
        for place, (value, color, name) in enumerate(bars):
            left, legend = at - 0.4 + place * width, scored and name not in named
            named.add(name)
            color = color if scored else palette.BLUE
            panel.boxes(
                left, 0, left + 0.9 * width, value, color=color, name=name if legend else None
            )
    panel.cursor(y=0, width=1)
    if scored:
        panel.cursor(y=CLEAR_DB, color=palette.GREY, dash="dash", name=tr("Counts as separated"))
    return panel
