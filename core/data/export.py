"""Tables as files for spreadsheets."""

import pandas as pd

# A spreadsheet runs a cell that starts with one of these. A leading apostrophe keeps it text.
_FORMULA_START = r"^(\s*[=+\-@]|[\t\r])"
_NEGATIVE_NUMBER = r"-[0-9][0-9.,]*"


def to_csv(frame: pd.DataFrame) -> bytes:
    """UTF-8 with the mark that Excel needs to read Chinese, and with no live formula.

    >>> to_csv(pd.DataFrame({"=a": ["@b"], "n": [-1]})).decode("utf-8-sig").split()
    ["'=a,n", "'@b,-1"]
    """
    safe = frame.apply(lambda column: column if column.dtype.kind in "biufM" else _inert(column))
    header = list(_inert(frame.columns.to_series()))
    return safe.to_csv(index=False, header=header, lineterminator="\r\n").encode("utf-8-sig")


def _inert(cells: pd.Series) -> pd.Series:
    texts = cells.astype("str")
    marked = texts.str.replace(_FORMULA_START, r"'\1", regex=True)
    return texts.where(texts.str.fullmatch(_NEGATIVE_NUMBER), marked)
