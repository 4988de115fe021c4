"""ROC and precision-recall curves: sweep the threshold."""

from core.data import columns
from core.data.dataset import Dataset
from core.errors import InputError
from core.evaluation import roc, scores
from pages.roc import figures
from ui import settings
from ui.language import tr
from ui.lesson import Lesson

EXPERIMENTS = {"strict": {"threshold": 0.8}, "lenient": {"threshold": 0.3}}


def show(lesson: Lesson) -> None:
    made = {"twenty": tr("Twenty scored samples"), "simulated": tr("Simulated scores")}
    data = lesson.data(made, ["cancer", "penguins", "wine"])
    if not isinstance(data, str):
        scored, name = _from_table(lesson, data)
    else:
        scored, name = (_twenty if data == "twenty" else _simulated)(lesson), tr("Score")
    analysis = lesson.cached(roc.analyse_scores, scored.is_positive, scored.scores, positive=True)
    lesson.report(scored.notices)
    lesson.play(figures.threshold_scene, scored, analysis, name)


def _twenty(lesson: Lesson) -> scores.Scored:
    positives = settings.numbers("positives", 0, 1) or scores.TWENTY_POSITIVES
    negatives = settings.numbers("negatives", 0, 1) or scores.TWENTY_NEGATIVES
    return lesson.cached(scores.listed_scores, tuple(positives), tuple(negatives))


def _simulated(lesson: Lesson) -> scores.Scored:
    side = lesson.side
    gap = side.slider("separation", tr("Separation"), 0.0, 5.0, default=1.5, step=0.1)
    share = side.steps("share", tr("Positives, %"), [1, 2, 5, 10, 20, 30, 50, 70, 90], default=30)
    size = side.steps("size", tr("Samples"), [20, 50, 200, 1000, 10_000], default=200)
    seed = side.seed(tr("Draw new samples"))
    return lesson.cached(
        scores.simulate_scores, separation=gap, share=share / 100, size=size, seed=seed
    )


def _from_table(lesson: Lesson, data: Dataset) -> tuple[scores.Scored, str]:
    side, names = lesson.side, list(data.frame.columns)
    labels, numbers = columns.class_columns(data), columns.number_columns(data)
    likely = columns.likely_target(data, labels)
    resets = ["positive", "threshold"]
    label = side.pick("label", tr("True class"), names, among=labels, default=likely, resets=resets)
    classes = lesson.cached(columns.take_classes, data, label)
    likely = classes.levels[columns.likely_positive(classes)]
    level = side.pick("positive", tr("Positive class"), classes.levels, default=likely)
    positive = classes.levels.index(level)
    numbers = [name for name in numbers if name != label]
    if not numbers:
        raise InputError("This lesson needs a column of scores beside the column of classes.")
    likely = columns.most_related(data, (classes.codes == positive).astype(float), numbers)
    name = side.pick(
        "score", tr("Score"), names, among=numbers, default=likely, resets=["threshold"]
    )
    values = lesson.cached(columns.column_values, data, name)
    return lesson.cached(scores.table_scores, classes, positive, values), name
