"""ROC and precision-recall curves: sweep the threshold."""

from collections.abc import Mapping

from core.data import columns
from core.data.dataset import Dataset
from core.errors import InputError
from core.evaluation import calibration, scores, stops, threshold_rules
from core.evaluation.score_columns import likely_label, other_numbers
from core.evaluation.threshold_rules import Rule
from core.listings import roc as listings
from pages.roc import choice, comparison, imbalance, pairs, reliability, sources, threshold
from pages.roc.panels import Source
from ui import settings
from ui.code_box import show_code
from ui.language import tr
from ui.lesson import Lesson
from ui.messages import as_markdown
from ui.player.mount import Pointer

EXPERIMENTS = {
    "catch-all": {"threshold": 0.3},
    "ties": {
        "scores": [0.5 if 0.5 < score < 0.6 else score for score in scores.TWENTY.scores],
        "threshold": 0.5,
    },
    "rare": {"view": "imbalance", "copies": 100},
}

_SLOW_ROWS = 200_000


def require_columns(data: Dataset) -> None:
    label = likely_label(data, columns.class_columns(data))
    other_numbers(data, label)


def show(lesson: Lesson) -> None:
    made = {"twenty": tr("Twenty scored samples"), "simulated": tr("Simulated scores")}
    data = lesson.data(made, ["cancer", "penguins", "wine"], predictions=True)
    view = lesson.tabs(
        {
            "threshold": tr("Threshold"),
            "pairs": tr("AUC as pairs"),
            "imbalance": tr("Rare positives"),
            "choose": tr("Choose a threshold"),
            "compare": tr("Compare scores"),
            "calibration": tr("Calibration"),
        }
    )
    slow = not isinstance(data, str) and len(data.frame) >= _SLOW_ROWS
    with lesson.waiting(tr("Ranking every row…"), slow=slow):
        found = sources.read(lesson, data, rivals=view == "compare")
        lesson.report(notice for source in found for notice in source.analysis.notices)
        if view == "compare":
            lesson.play(comparison.comparison_scene, found)
            analyses, names = [one.analysis for one in found], [one.name for one in found]
            show_code(lesson, script=lambda: listings.comparison_script(analyses, names))
        else:
            _VIEWS[view](lesson, found[0])


def _threshold(lesson: Lesson, source: Source) -> None:
    def drag(event: Pointer) -> Mapping[str, object]:
        changes = sources.drag(event)  # the line stays put while a sample moves past it
        return {**changes, "threshold": position} if changes else {}

    position = lesson.play(threshold.threshold_scene, source, on_pointer=drag)
    _hand_over(lesson, source, position or 0)


def _pairs(lesson: Lesson, source: Source) -> None:
    counted = int(lesson.play(pairs.pairs_scene, source, on_pointer=sources.drag) or 1)
    show_code(lesson, script=lambda: listings.pairs_script(source.analysis, counted))


def _imbalance(lesson: Lesson, source: Source) -> None:
    at = settings.number("threshold", *source.typed)
    if at is None:
        opening = lesson.cached(threshold_rules.opening_entry, source.analysis)
        at = stops.threshold_at(source.analysis, opening)
    copies = lesson.play(imbalance.imbalance_scene, source, at) or 1
    show_code(
        lesson,
        script=lambda: listings.threshold_script(source.analysis, float(at), copies=copies),
    )


def _choose(lesson: Lesson, source: Source) -> None:
    side, resets = lesson.side, ["threshold"]
    name = side.choice("rule", tr("Choose by"), choice.rule_names(), resets=resets)
    rule = Rule(name)
    if name == "cost":
        miss, alarm = (
            side.number(setting, label, 0.001, 1e6, default=default, step=1.0, resets=resets)
            for setting, label, default in [
                ("miss", tr("Cost of a miss"), 5.0),
                ("alarm", tr("Cost of a false alarm"), 1.0),
            ]
        )
        rule = Rule(name, miss_cost=miss, alarm_cost=alarm)
    if name == "recall":
        least = side.slider("recall", tr("Required recall, %"), 1, 100, default=90, resets=resets)
        rule = Rule(name, recall=least / 100)
    _hand_over(lesson, source, lesson.play(choice.choice_scene, source, rule) or 0)


def _calibration(lesson: Lesson, source: Source) -> None:
    try:
        calibration.require_probabilities(source.analysis)
    except InputError as error:  # no mistake of the visitor's: other scores are just as valid
        lesson.stage.info(as_markdown(error))
        return
    usual = calibration.usual_groups(source.analysis)
    groups = lesson.more.slider("groups", tr("Groups of scores"), 2, 20, default=usual)
    boldness = lesson.play(reliability.calibration_scene, source, groups) or 1
    show_code(lesson, script=lambda: listings.calibration_script(source.analysis, boldness))


def _hand_over(lesson: Lesson, source: Source, at: float) -> None:
    label = tr("Download the threshold table")
    lesson.download(label, "thresholds.csv", lambda: threshold.table(source.analysis))
    show_code(lesson, script=lambda: listings.threshold_script(source.analysis, at))


_VIEWS = {
    "threshold": _threshold,
    "pairs": _pairs,
    "imbalance": _imbalance,
    "choose": _choose,
    "calibration": _calibration,
}
