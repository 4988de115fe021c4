"""A caller's own DataFrame as a table with kinds."""

import pandas as pd
import pyarrow as pa

from ..data import limits
from ..data.dataset import Dataset, Kind, distinct_names
from ..data.reading import words
from ..data.reading.kinds import can_identify


def as_dataset(frame: pd.DataFrame) -> Dataset:
    """Kinds follow the dtypes. Words, and numbers named as IDs, are judged as in a file."""
    limits.require_shape(*frame.shape)
    names = distinct_names([str(name) for name in frame.columns])
    columns, kinds = {}, {}
    for name, (_, column) in zip(names, frame.reset_index(drop=True).items(), strict=True):
        columns[name], kinds[name] = _typed(column.infer_objects(), words.is_named_as_id(name))
    return Dataset(pd.DataFrame(columns, copy=False), kinds)


def _typed(column: pd.Series, named_as_id: bool) -> tuple[pd.Series, Kind]:
    if column.dtype.kind == "M":
        return column.dt.tz_localize(None), Kind.DATE
    if column.dtype.kind in "iuf":
        column = column.astype(
            "int64" if column.dtype.kind == "i" and not column.hasnans else float
        )
        return column, Kind.IDENTIFIER if named_as_id and can_identify(column) else Kind.NUMBER
    texts, kind = column.astype("str"), Kind.CATEGORY
    if column.dtype != "category":
        cells = pa.chunked_array([pa.array(texts.to_numpy(object, na_value=None), pa.string())])
        kind = words.kind_of_words(cells, named_as_id=named_as_id)
    return texts.astype("category") if kind is Kind.CATEGORY else texts, kind
