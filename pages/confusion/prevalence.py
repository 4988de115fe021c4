"""The sweep over the prevalence."""

import numpy as np

from core.errors import phrase
from core.evaluation.counts import CELL_IDS, Cells, Counts
from core.evaluation.metrics import METRICS
from core.evaluation.prevalence import PrevalenceStudy, mosaic, study_prevalence
from pages.confusion import parts
from ui import formats, palette
from ui.language import tr
from ui.outcome_panels import UNIT, frame_cell, matrix_panel, roc_space
from ui.player.axes import STILL, Axis
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Tone

# Red and blue are the two classes here, so the scores take other colours.
_LINES = {
    "accuracy": (palette.GREEN, "solid"),
    "precision": (palette.PINK, "dash"),
    "recall": (palette.GREY, "dot"),
    "f1": (palette.ORANGE, "dashdot"),
}
_TONES: dict[str, Tone] = {"gain": "good", "one class": "plain"}


def prevalence_scene(
    cells: Cells,
    scope: str,
    *,
    has_rows: bool,
    chosen: tuple[int, int] | None,
    exact: float | None = None,
) -> Scene:
    study = study_prevalence(cells, exact=exact)
    sweep = parts.prevalence_sweep(study)
    title = parts.matrix_title(has_rows, chosen)
    matrix = matrix_panel(title, study.counts, clicks="cell" if has_rows else None)
    if chosen:
        frame_cell(matrix, *chosen)
    area = _area(study.counts)
    return Scene(
        [matrix, area, [_curves(study), _roc(study)]] if sweep else [matrix, area],
        sweep,
        readouts=[_readout(key, study.counts) for key in _LINES],
        verdict=[scope + verdict for verdict in _verdicts(study)],
        tone=[_TONES.get(diagnosis, "bad") for diagnosis in study.diagnoses],
        caption=parts.reweighting_captions(study) if sweep else "",
    )


def _readout(key: str, counts: Counts) -> Readout:
    metric = METRICS[key]
    values, baselines = metric.value(counts), metric.value(counts.majority)
    notes = [
        tr(metric.undefined)
        if np.isnan(value)
        else tr("{name}: {score}", name=parts.majority_name(yes), score=formats.percent(baseline))
        + " (0/0)" * bool(np.isnan(baseline))
        for value, baseline, yes in zip(values, baselines, counts.mostly_positive, strict=True)
    ]
    return Readout(tr(metric.name), [formats.percent(v) for v in values], _LINES[key][0], notes)


def _verdicts(study: PrevalenceStudy) -> list[str]:
    counts = study.counts
    templates = {
        "one class": phrase(
            "Only one class has cases, so there is no prevalence to sweep. Accuracy is "
            "{accuracy}, and says nothing about the other class."
        ),
        "guessing": phrase(
            "This is guessing: it calls {tpr} of the positives positive, and {fpr} of the "
            "negatives too. Its accuracy of {accuracy} shows no skill."
        ),
        "backwards": phrase(
            "Worse than guessing: it calls {tpr} of the positives positive, but {fpr} of the "
            "negatives. Are the classes swapped?"
        ),
        "false alarms": phrase(
            "Most alarms are false: only {precision} of them are real. Accuracy is {accuracy}, "
            "but always answering “{answer}” would score {baseline}."
        ),
        "no gain": phrase(
            "An accuracy of {accuracy} is no gain: always answering “{answer}”, without looking, "
            "scores {baseline}."
        ),
        "gain": phrase(
            "An accuracy of {accuracy} beats the baseline: always answering “{answer}” scores "
            "{baseline}."
        ),
    }
    accuracy, baseline = (METRICS["accuracy"].value(c) for c in (counts, counts.majority))
    precision, yes = METRICS["precision"].value(counts), counts.mostly_positive
    return [
        tr(
            templates[diagnosis],
            accuracy=formats.percent(accuracy[stop]),
            baseline=formats.percent(baseline[stop]),
            precision=formats.percent(precision[stop]),
            tpr=formats.percent(study.tpr),
            fpr=formats.percent(study.fpr),
            answer=tr("Positive").lower() if yes[stop] else tr("Negative").lower(),
        )
        for stop, diagnosis in enumerate(study.diagnoses)
    ]


def _area(counts: Counts) -> Panel:
    ticks = parts.SHARE_TICKS
    x = Axis(tr("Share of each class"), (0, 1), ticks=ticks, extra=STILL)
    y = Axis(tr("Share of all cases"), (1, 0), ticks=ticks, extra=STILL)
    panel = Panel(tr("By area (vivid: called positive)"), x, y)
    panel.layout["margin"] = {"l": 58, "r": 18, "t": 6, "b": 42}
    edges = mosaic(counts)
    colors = [palette.POSITIVE] * 2 + [palette.NEGATIVE] * 2
    for corners, color, opacity in zip(edges, colors, [0.72, 0.2] * 2, strict=True):
        panel.boxes(*map(Each, corners), color=palette.tint(color, opacity))
    x0, y0, x1, y1 = edges.transpose(1, 2, 0)
    fits = (x1 - x0 > 0.045) & (y1 - y0 > 0.04)
    names = np.where(fits, [cell.upper() for cell in CELL_IDS], "").tolist()
    panel.labels(Each((x0 + x1) / 2), Each((y0 + y1) / 2), Each(names), size=13, cliponaxis=False)
    return panel


def _curves(study: PrevalenceStudy) -> Panel:
    y = Axis(tr("Score"), UNIT, ticks={0: "0", 0.5: "50%", 1: "100%"})
    panel = Panel(tr("Scores by prevalence"), Axis(tr("Positives, %"), (-1, 101)), y, size=1.35)
    panel.layout["legend"] = parts.SMALL_LEGEND
    for key, (color, dash) in _LINES.items():
        metric = METRICS[key]
        values = metric.value(study.counts)
        panel.line(study.percents, values, color=color, dash=dash, width=2, name=tr(metric.name))
    panel.cursor(x=Each(study.percents))
    return panel


def _roc(study: PrevalenceStudy) -> Panel:
    panel = roc_space(tr("The ROC point stays put"), small=True)
    parts.roc_point(panel, study, color=palette.INK)
    return panel
