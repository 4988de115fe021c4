"""Two classifiers side by side, and in ROC space."""

import textwrap

import numpy as np

from core.evaluation.contest import Contest, compare_classifiers, equal_accuracy_line
from core.evaluation.metrics import METRICS
from core.evaluation.predictions import PairedTest
from pages.confusion import parts
from pages.confusion.sources import Pair
from ui import formats, palette
from ui.language import tr
from ui.outcome_panels import matrix_panel, roc_space
from ui.player.axes import STILL, Axis, shortened
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene

_COLORS, _SYMBOLS, _MARKS = (palette.PINK, palette.GREEN), ("circle", "diamond"), "●◆"

Names = tuple[str, str]


def compare_scene(pair: Pair, scope: str, beta: float, exact: float | None = None) -> Scene:
    contest = compare_classifiers(pair.first.cells, pair.second.cells, exact=exact)
    names = shortened(pair.first.name, 22), shortened(pair.second.name, 22)
    if names[0] == names[1]:
        names = tr("First classifier"), tr("Second classifier")
    sweep = parts.prevalence_sweep(contest.studies[0]) if contest.same_prevalence else None
    matrices = [
        matrix_panel(f"{mark} {name}", counts, size=0.85)
        for mark, name, counts in zip(_MARKS, names, contest.counts, strict=True)
    ]
    captions = parts.reweighting_captions(contest.studies[0]) if sweep else [""]
    if sweep and pair.test:
        captions[sweep.start] = _paired(pair.test, names)
    undefined = parts.undefined_note(*contest.counts)
    return Scene(
        [matrices, _roc(contest, names, lines=bool(sweep)), _numbers(contest, names, beta)],
        sweep,
        readouts=[_readout(key, contest, names) for key in ("accuracy", "f1", "balanced", "mcc")],
        verdict=[scope + verdict for verdict in _verdicts(contest, names)],
        caption=[f"{caption}\n{undefined}".strip() for caption in captions],
    )


def _readout(key: str, contest: Contest, names: Names) -> Readout:
    metric = METRICS[key]
    texts = [
        tr(
            "{first} vs {second}",
            first=parts.score_text(metric, one),
            second=parts.score_text(metric, two),
        )
        for one, two in zip(*map(metric.value, contest.counts), strict=True)
    ]
    ahead = [tr("ahead: {name}", name=name) for name in names]
    notes = {1: ahead[0], -1: ahead[1], 0: tr("a tie")}
    leads = metric.lead(*contest.counts)
    return Readout(tr(metric.name), texts, note=[notes.get(v, tr(metric.undefined)) for v in leads])


def _verdicts(contest: Contest, names: Names) -> list[str]:
    if not contest.same_prevalence:
        one, two = (formats.percent(counts.prevalence[0]) for counts in contest.counts)
        unfair = tr(
            "They were tested on different prevalences, {one} and {two}. Compare their ROC points "
            "or balanced accuracy: accuracy, precision and F1 depend on the prevalence.",
            one=one,
            two=two,
        )
        return [unfair]
    guesses = [study.diagnoses[0] == "guessing" for study in contest.studies]
    ahead = [
        tr("“{name}” is more accurate here, yet it only guesses: see its ROC point.", name=name)
        if guess
        else tr("“{name}” is more accurate here.", name=name)
        for name, guess in zip(names, guesses, strict=True)
    ]
    here = {1: ahead[0], -1: ahead[1], 0: tr("They tie on accuracy here.")}
    if contest.crossing is not None:
        elsewhere = tr(
            "“{name}” leads when under {percent}% of the cases are positive.",
            name=names[contest.studies[0].fpr > contest.studies[1].fpr],
            percent=formats.number(contest.crossing, 3 + 2 * (contest.crossing > 99)),
        )
    elif contest.studies[0].diagnoses[0] == "one class":
        elsewhere = tr("Only one class has cases, so neither has a ROC point.")
    else:
        elsewhere = tr("No prevalence changes that order.")
    return [f"{here[lead]} {elsewhere}" for lead in METRICS["accuracy"].lead(*contest.counts)]


def _paired(test: PairedTest, names: Names) -> str:
    return tr(
        "Rows that only “{first}” gets right: {wins:,}. Only “{second}”: {losses:,}. Could that "
        "be luck? McNemar's exact test gives p {p}.",
        first=names[0],
        second=names[1],
        wins=test.only_first,
        losses=test.only_second,
        p="< 0.001" if test.p_value < 0.001 else "= " + formats.fixed(test.p_value),
    )


def _roc(contest: Contest, names: Names, *, lines: bool) -> Panel:
    panel = roc_space(tr("ROC space (dashes: equal accuracy)") if lines else tr("ROC space"))
    for study, name, color, symbol in zip(contest.studies, names, _COLORS, _SYMBOLS, strict=True):
        if lines:
            panel.line(*map(Each, equal_accuracy_line(study)), color=color, dash="dash", width=1.5)
        if study.diagnoses[0] != "one class":
            parts.roc_point(panel, study, color=color, symbol=symbol, name=name)
    return panel


def _numbers(contest: Contest, names: Names, beta: float) -> Panel:
    x = Axis("", (0, 1), visible=False, extra=STILL)
    y = parts.metric_rows(f"β = {formats.exact(beta)}")
    panel = Panel(tr("All the scores (★ ahead)"), x, y, size=1.1)
    parts.stripe_rows(panel)
    leads = np.column_stack([metric.lead(*contest.counts, beta) for metric in METRICS.values()])
    columns = []
    for name, counts, sign in zip(names, contest.counts, (1, -1), strict=True):
        values = np.column_stack([metric.value(counts, beta) for metric in METRICS.values()])
        texts = np.char.add(parts.score_texts(values), np.where(leads == sign, " ★", ""))
        columns.append(
            (
                textwrap.fill(name.replace("_", " "), 13, max_lines=2, placeholder="…"),
                Each(texts.tolist()),
            )
        )
    parts.text_columns(panel, [0.27, 0.73], columns, _COLORS)
    return panel
