"""Where the matrix comes from: typed counts, a typed grid, or two columns of a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase

import pandas as pd
import streamlit as st

from core.data.columns import take_classes
from core.data.dataset import Dataset
from core.data.samples import SAMPLES, load_sample
from core.errors import Notice
from core.evaluation import confusion_samples as samples
from core.evaluation import prediction_columns as guess
from core.evaluation.class_matrix import MOST_COUNT, ClassMatrix, square_counts, typed_matrix
from core.evaluation.confusion_samples import PRESETS, Classifier, Preset
from core.evaluation.counts import CELL_IDS, Cells
from core.evaluation.predictions import PairedTest, Predictions, match_predictions, paired_test
from ui import settings
from ui.controls import Controls
from ui.language import tr
from ui.lesson import Lesson
from ui.messages import as_markdown

MOST_TYPED_CLASSES = 10
MAJORITY = "majority"
_WIDE_TABLE = 300  # columns

# These belong to one matrix, and mean nothing for the next.
_OF_MATRIX = ["prevalence", "cell", "outcome"]


@dataclass(frozen=True)
class Table:
    data: Dataset
    actual: str
    predicted: str
    rivals: Sequence[str]  # other columns that could predict `actual`
    likely_rival: str | None
    found: Predictions


@dataclass(frozen=True)
class Source:
    name: str  # of the classifier
    matrix: ClassMatrix
    preset: Preset | None = None
    table: Table | None = None

    @property
    def rows(self) -> Predictions | None:
        return self.table.found if self.table else None


@dataclass(frozen=True)
class Pair:
    first: Classifier
    second: Classifier
    test: PairedTest | None = None


def choose_source(lesson: Lesson) -> Source:
    made = {name: tr(preset.title) for name, preset in PRESETS.items()}
    made["grid"] = tr("Type a grid of classes")
    made["cancer"] = tr("Breast cancer, predicted")
    made["digits"] = tr("Handwritten digits, predicted")
    data = lesson.data(made, predictions=True)
    if not isinstance(data, str):
        return _from_upload(lesson, data)
    if data in PRESETS:
        return _from_preset(lesson, PRESETS[data])
    return _from_grid(lesson) if data == "grid" else _from_sample(lesson, data)


def choose_positive(lesson: Lesson, source: Source) -> int:
    """The place of the class that stands against the rest."""
    if source.preset:
        return 0
    levels = source.matrix.levels
    likely = levels[source.table.found.likely_positive if source.table else 0]
    resets = [*_OF_MATRIX, *(f"{cell}2" for cell in CELL_IDS)]
    level = lesson.side.pick(
        "positive", tr("Positive class"), levels, default=likely, resets=resets
    )
    if len(levels) > 2:
        lesson.side.place.caption(tr("All the other classes count as negative."))
    return levels.index(level)


def choose_pair(lesson: Lesson, source: Source, positive: int) -> Pair:
    """The source's classifier, and a second one to compare it with."""
    first = Classifier(source.name, source.matrix.against_rest(positive))
    second = Classifier(tr("Always the majority"), source.matrix.majority_against_rest(positive))
    if not (table := source.table):
        if source.preset:
            second = Classifier(tr(source.preset.rival.name), source.preset.rival.cells)
        lesson.side.place.caption(tr("The second classifier's counts:"))
        labels = [tr("Second {cell}", cell=cell.upper()) for cell in CELL_IDS]
        cells = _four_counts(lesson.side, labels, second.cells, suffix="2")
        matrix = typed_matrix(_two_levels(), cells)
        name = second.name if cells == second.cells else tr("Second classifier")
        return Pair(first, Classifier(name, matrix.against_rest(0)))
    places = {name: str(place) for place, name in enumerate(table.data.frame.columns)}
    options = {MAJORITY: second.name} | {places[name]: name for name in table.rivals}
    likely = places[table.likely_rival] if table.likely_rival else MAJORITY
    chosen = lesson.side.choice("rival", tr("Compare with"), options, default=likely)
    if chosen == MAJORITY:
        lesson.report(table.found.notices)
        return Pair(first, second)
    found = lesson.cached(_match, table.data, table.actual, table.predicted, options[chosen])
    lesson.report(found.notices)
    one, two = (matrix.against_rest(positive) for matrix in found.matrices)
    test = lesson.cached(paired_test, found, positive)
    return Pair(Classifier(first.name, one), Classifier(options[chosen], two), test)


def _two_levels() -> tuple[str, str]:
    return tr("Positive"), tr("Negative")


def _four_counts(side: Controls, labels: Sequence[str], start: Cells, suffix: str = "") -> Cells:
    """Four boxes, laid out as the matrix is."""
    boxes = [Controls(box) for _ in range(2) for box in side.place.columns(2, gap="xsmall")]
    tp, fn, fp, tn = (
        box.number(cell + suffix, label, 0, MOST_COUNT, default=count, resets=_OF_MATRIX)
        for box, cell, label, count in zip(boxes, CELL_IDS, labels, start, strict=True)
    )
    return tp, fn, fp, tn


def _from_preset(lesson: Lesson, preset: Preset) -> Source:
    story = lesson.side.place.empty()
    labels = [tr("TP: hit"), tr("FN: miss"), tr("FP: false alarm"), tr("TN: rejection")]
    cells = _four_counts(lesson.side, labels, preset.classifier.cells)
    as_given = cells == preset.classifier.cells
    told = tr(preset.story) if as_given else tr("These counts are your own.")
    story.caption(tr("{story} Type over any count.", story=told))
    name = tr(preset.classifier.name) if as_given else tr("First classifier")
    return Source(name, lesson.cached(typed_matrix, _two_levels(), cells), preset=preset)


def _from_grid(lesson: Lesson) -> Source:
    side, resets = lesson.side, [*_OF_MATRIX, "positive"]
    label = tr("Number of classes")
    size = side.slider("classes", label, 2, MOST_TYPED_CLASSES, default=3, resets=resets)
    levels = list(ascii_uppercase[:size])
    counts = square_counts(settings.numbers("grid", 0, MOST_COUNT), size, samples.THREE_CLASSES)

    def typed(edited: pd.DataFrame) -> dict[str, object]:
        cells = [0 if pd.isna(count) else round(count) for count in edited.to_numpy().flat]
        return {**dict.fromkeys(_OF_MATRIX), "grid": cells}

    side.place.caption(tr("Type in the grid. Rows are actual classes, columns predicted ones."))
    column = st.column_config.NumberColumn(min_value=0, max_value=MOST_COUNT, step=1, width=48)
    grid = pd.Series(counts, pd.MultiIndex.from_product([levels, levels])).unstack()
    config = dict.fromkeys(levels, column) | {"_index": st.column_config.Column("", width=34)}
    side.editor("grid", grid, typed, column_config=config, disabled=["_index"])
    return Source(tr("First classifier"), lesson.cached(typed_matrix, levels, counts))


def _from_sample(lesson: Lesson, name: str) -> Source:
    models = {"bayes": tr("Naive Bayes"), "logistic": tr("Logistic regression")}
    lesson.credit(tr(SAMPLES[name].credit))
    lesson.side.place.caption(
        tr(
            "The predictions are out of fold: each row's comes from a stock scikit-learn model "
            "fitted on the other {rest} of {folds} folds.",
            rest=samples.FOLDS - 1,
            folds=samples.FOLDS,
        )
    )
    chosen = lesson.side.choice("model", tr("Predicted by"), models, resets=["rival"])
    data = lesson.cached(
        samples.with_predictions,
        load_sample(name),
        bayes=models["bayes"],
        logistic=models["logistic"],
    )
    (rival,) = (model for key, model in models.items() if key != chosen)
    return _from_columns(lesson, data, str(data.target), models[chosen], [rival], rival)


def _from_upload(lesson: Lesson, data: Dataset) -> Source:
    side, names = lesson.side, list(data.frame.columns)
    waiting = tr("Looking for columns of classes…")
    with lesson.waiting(waiting, slow=len(names) > _WIDE_TABLE):
        labels = lesson.cached(guess.label_columns, data)
        likely = lesson.cached(guess.likely_actual, data, labels)
    resets = [*_OF_MATRIX, "positive", "rival"]
    actual = side.pick(
        "actual",
        tr("Actual class"),
        names,
        among=list(labels.classes),
        default=likely,
        resets=[*resets, "predicted"],
    )
    partners = lesson.cached(guess.likely_predictions, labels, actual)
    predicted = side.pick(
        "predicted",
        tr("Predicted class"),
        names,
        among=partners,
        default=partners[0],
        resets=resets,
    )
    if settings.text("predicted") is None and not guess.named_as_prediction(predicted):
        doubt = Notice(
            "{predicted} is taken as the prediction because it has values in common with "
            "{actual}. Check that it is one.",
            predicted=predicted,
            actual=actual,
        )
        side.place.warning(as_markdown(doubt))
    rivals = [name for name in partners if name != predicted]
    rival = next(filter(guess.named_as_prediction, rivals), None)
    return _from_columns(lesson, data, actual, predicted, rivals, rival)


def _from_columns(
    lesson: Lesson,
    data: Dataset,
    actual: str,
    predicted: str,
    rivals: Sequence[str],
    likely_rival: str | None,
) -> Source:
    found = lesson.cached(_match, data, actual, predicted)
    table = Table(data, actual, predicted, rivals, likely_rival, found)
    return Source(predicted, found.matrices[0], table=table)


def _match(data: Dataset, *names: str) -> Predictions:
    return match_predictions(*(take_classes(data, name) for name in names))
