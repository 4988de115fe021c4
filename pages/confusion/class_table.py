"""Every class's scores, and their means, as a table."""

import numpy as np
import pandas as pd

from core.evaluation.class_matrix import ClassMatrix
from core.evaluation.metrics import METRICS
from pages.confusion import parts
from pages.confusion.classes import SCORES, mean_names
from ui import formats
from ui.language import tr


def class_table(matrix: ClassMatrix, *, as_text: bool) -> pd.DataFrame:
    """As text for the page, or as numbers, empty where undefined, for a file."""
    each, means = matrix.by_class, mean_names()
    table: dict[str, object] = {
        tr("Actual class"): [*matrix.levels, *means.values()],
        tr("Cases counted"): [*map(int, each.positives), *[matrix.total] * len(means)],
    }
    for metric in (METRICS[key] for key in SCORES):
        name, averaged = tr(metric.name), matrix.means(metric)
        values = [*metric.value(each), *(getattr(averaged, mean) for mean in means)]
        table[name] = [formats.percent(value) for value in values] if as_text else values
        if not metric.is_rate:
            continue
        ends = np.vstack([metric.interval(each), np.full((len(means), 2), np.nan)])
        if as_text:
            table[tr("{score}, 95% interval", score=name)] = [
                parts.interval_text(pair) for pair in ends
            ]
        else:
            for end, column in zip((tr("95% low"), tr("95% high")), ends.T, strict=True):
                table[f"{name}, {end}"] = column
    return pd.DataFrame(table)
