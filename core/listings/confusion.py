"""The scripts of the confusion matrix."""

import numpy as np

from ..evaluation.class_matrix import ClassMatrix
from ..evaluation.counts import Cells
from ..evaluation.metrics import METRICS
from ..evaluation.predictions import Predictions
from ..evaluation.prevalence import own_percent
from .script import DataFile, Script, assign, compose

_FORMULAS = {
    "accuracy": "(tp + tn) / (tp + fn + fp + tn)",
    "precision": "tp / (tp + fp)",
    "recall": "tp / (tp + fn)",
    "specificity": "tn / (tn + fp)",
    "fpr": "fp / (fp + tn)",
    "npv": "tn / (tn + fn)",
    "f1": "2 * tp / (2 * tp + fn + fp)",
    "f-beta": "(1 + beta**2) * tp / ((1 + beta**2) * tp + beta**2 * fn + fp)",
    "balanced": "(tp / (tp + fn) + tn / (tn + fp)) / 2",
    "mcc": "(tp * tn - fp * fn) / np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))",
    "kappa": "2 * (tp * tn - fp * fn) / ((tp + fp) * (fp + tn) + (tp + fn) * (fn + tn))",
}


def prevalence_script(
    matrix: ClassMatrix, rows: Predictions | None, positive: int, percent: float | None
) -> Script:
    counting, file = _counting(matrix, rows, positive)
    weighing = _weighing(matrix.against_rest(positive), percent)
    return Script(
        compose(counting, weighing, _scoring("accuracy", "precision", "recall", "f1")), file
    )


def score_script(
    matrix: ClassMatrix, rows: Predictions | None, positive: int, key: str, beta: float | None
) -> Script:
    counting, file = _counting(matrix, rows, positive)
    return Script(compose(counting, f"beta = {beta!r}" * (key == "f-beta"), _scoring(key)), file)


def contest_script(first: Cells, second: Cells, percent: float | None) -> Script:
    counting = f"""# Each count has an entry for the first classifier, and one for the second.
tp, fn, fp, tn = np.array([{list(first)}, {list(second)}], dtype=float).T"""
    scoring = _scoring("accuracy", "f1", "balanced", "mcc", pair=True)
    return Script(compose(counting, _weighing(first, percent), scoring))


def classes_script(matrix: ClassMatrix, rows: Predictions | None, key: str) -> Script:
    if rows:
        loading, file = _reading(rows)
        loading += "\ncases = None  # each row is one case"
    else:
        file = None
        loading = f"""import numpy as np
{assign("counts", matrix.counts, array=True)}  # [actual, predicted]
actual, predicted = np.indices(counts.shape).reshape(2, -1)
cases = counts.ravel()"""
    scoring = f"""from sklearn import metrics
rows = dict(y_true=actual, y_pred=predicted, sample_weight=cases)
print(metrics.confusion_matrix(**rows))
print(f"Accuracy: {{metrics.accuracy_score(**rows):.1%}}")
for mean in ["macro", "weighted", "micro"]:
    score = metrics.{key}_score(**rows, average=mean, zero_division=float("nan"))
    print(f"{{mean.title()}} mean: {METRICS[key].name}: {{score:.1%}}")"""
    if not np.isnan(matrix.mcc):  # scikit-learn would print 0
        scoring += '\nprint(f"Matthews (MCC): {metrics.matthews_corrcoef(**rows):.3f}")'
    return Script(compose(loading, scoring), file)


def _reading(rows: Predictions) -> tuple[str, DataFile]:
    file = DataFile(
        "confusion.csv", ["actual", "predicted"], lambda: [rows.actual, rows.predicted[0]]
    )
    code = f"""{assign("classes", list(rows.levels))}
{file.reading}
actual, predicted = table.to_numpy().T  # places in `classes`"""
    return code, file


def _counting(
    matrix: ClassMatrix, rows: Predictions | None, positive: int
) -> tuple[str, DataFile | None]:
    if rows is None:
        return f"tp, fn, fp, tn = np.array({list(matrix.against_rest(positive))}, float)", None
    reading, file = _reading(rows)
    code = f"""from sklearn.metrics import confusion_matrix
{reading}
positive = classes.index({rows.levels[positive]!r})
counts = confusion_matrix(actual == positive, predicted == positive, labels=[True, False])
tp, fn, fp, tn = counts.ravel().astype(float)"""
    return code, file


def _weighing(cells: Cells, percent: float | None) -> str:
    if percent in (None, own_percent(cells)):
        return ""
    return f"""# The same share of each class is called positive, but the classes change in size.
prevalence = {percent!r} / 100
total = tp + fn + fp + tn
up, down = prevalence * total / (tp + fn), (1 - prevalence) * total / (fp + tn)
tp, fn, fp, tn = tp * up, fn * up, fp * down, tn * down"""


def _scoring(*keys: str, pair: bool = False) -> str:
    lines = ["import numpy as np", 'np.seterr(invalid="ignore")  # 0 / 0 prints as nan: undefined']
    for key in keys:
        metric, name = METRICS[key], key.replace("-", "_")
        form = ".3f" if metric.signed else ".1%"
        shown = " vs ".join(f"{{{name}{at}:{form}}}" for at in (["[0]", "[1]"] if pair else [""]))
        lines += [f"{name} = {_FORMULAS[key]}", f'print(f"{metric.name}: {shown}")']
    return "\n".join(lines)
