"""From a file's bytes to a table."""

import io
from dataclasses import dataclass

import pandas as pd

from ..errors import InputError
from .dataset import Dataset, Kind


@dataclass(frozen=True, eq=False)
class Table(Dataset):
    pass


def read_table(data: bytes, name: str) -> Table:
    """Read a CSV file."""
    try:
        frame = pd.read_csv(io.BytesIO(data))
    except ValueError as error:
        raise InputError("The file {name} is empty.", name=name) from error
    words = [column for column in frame.columns if frame[column].dtype.kind not in "iuf"]
    frame = frame.astype(dict.fromkeys(words, "str")).astype(dict.fromkeys(words, "category"))
    return Table(frame, {c: Kind.CATEGORY if c in words else Kind.NUMBER for c in frame.columns})
