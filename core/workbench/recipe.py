"""An experiment as JSON: enough to restore it beside its data. Reading one runs no code."""

import hashlib
import io
import zipfile
import zlib
from collections.abc import Sequence
from typing import Annotated, Any, Literal

import orjson
import pandas as pd
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError, field_validator

from ..data import limits
from ..data.dataset import Kind
from ..data.preparing import formulas, learned, reshaping, rows
from ..data.preparing.reshaping import Join
from ..data.preparing.steps import MOST_STEPS, Step
from ..data.reading.options import ENCODINGS, SEPARATORS, ReadOptions
from ..data.tables import Table
from ..errors import InputError
from .plan import Plan

FORMAT, VERSION = "ml-playground-recipe", 1

# These ids, and the fields of the classes, are the stored format.
_STEPS: dict[str, Any] = {
    "filter": rows.KeepRows,
    "drop_missing": rows.DropMissing,
    "drop_duplicates": rows.DropDuplicates,
    "drop_outliers": rows.DropOutliers,
    "drop_columns": formulas.DropColumns,
    "log": formulas.Log,
    "derive": formulas.Derive,
    "fill": learned.Fill,
    "clip": learned.Clip,
    "scale": learned.Scale,
    "bin": learned.Bin,
    "one_hot": learned.OneHot,
    "group": reshaping.Group,
}


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, ser_json_inf_nan="constants")


class File(_Part):
    name: str
    sha256: str
    reading: ReadOptions

    @field_validator("reading")
    @classmethod
    def _on_offer(cls, given: ReadOptions) -> ReadOptions:
        marks = {given.decimal, *(column.decimal for column in given.columns.values())}
        if (
            given.encoding not in (None, *ENCODINGS)
            or given.separator not in (None, *SEPARATORS)
            or not marks <= {None, ".", ","}
            or (given.header_row or 0) < 0
        ):
            raise ValueError("not a choice that the reader offers")
        return given

    @classmethod
    def of(cls, data: bytes, name: str, reading: ReadOptions) -> "File":
        return cls(name=name, sha256=hashlib.sha256(data).hexdigest(), reading=reading)

    def is_of(self, data: bytes) -> bool:
        return self.of(data, self.name, self.reading) == self


class _Column(_Part):
    name: str
    kind: Kind
    cells: list[int | float | None] | list[str | None]


class _Join(_Part):
    """The second table travels with the step, as a visitor has only the main one to upload."""

    file: str
    key: str
    other_key: str
    keep_unmatched: bool
    columns: Annotated[list[_Column], Field(min_length=1)]


class Recipe(_Part):
    format: Literal["ml-playground-recipe"] = "ml-playground-recipe"
    version: Literal[1] = 1
    data: File | str  # or the id of a built-in table
    steps: Annotated[list[dict[str, Any]], Field(max_length=MOST_STEPS)] = []
    plan: Plan
    models: tuple[str, ...]
    chosen: str | None = None
    score: str | None = None
    tested: tuple[str, ...] = ()  # the models that the test set was opened for

    def to_json(self) -> bytes:
        return self.model_dump_json(indent=1).encode()


def stored_steps(steps: Sequence[Step]) -> list[dict[str, Any]]:
    ids = {kind: name for name, kind in _STEPS.items()}
    return [
        {"step": "join", **_stored_join(step).model_dump()}
        if isinstance(step, Join)
        else {"step": ids[type(step)], **vars(step)}
        for step in steps
    ]


def _stored_join(join: Join) -> _Join:
    def cells(column: pd.Series) -> list[Any]:
        plain = column if column.dtype.kind in "iuf" else column.astype("str")
        return plain.astype(object).where(column.notna(), None).tolist()

    columns = [
        _Column(name=name, kind=kind, cells=cells(join.other.frame[name]))
        for name, kind in join.other.kinds.items()
    ]
    fields = {name: value for name, value in vars(join).items() if name != "other"}
    return _Join(file=join.other.name, columns=columns, **fields)


def read_recipe(data: bytes) -> tuple[Recipe, list[Step]]:
    """From recipe.json, or from the download that holds it. Nothing else in that is read."""
    limits.require_bytes(len(data))
    try:
        if zipfile.is_zipfile(file := io.BytesIO(data)):
            with zipfile.ZipFile(file) as bundle, bundle.open("recipe.json") as inside:
                data = inside.read(limits.MOST_BYTES)
        head = TypeAdapter(dict[str, Any]).validate_json(data.decode("utf-8-sig"))
    except (ValueError, KeyError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(
            "This is not a recipe, or it is damaged: it is not whole JSON. Choose the recipe.json "
            "from a download."
        ) from error
    if head.get("format") != FORMAT:
        raise InputError("This JSON file is not a recipe. Choose the recipe.json from a download.")
    if isinstance(version := head.get("version"), int) and version > VERSION:
        raise InputError(
            "This recipe has format version {version}, and this app reads up to {most}. Update "
            "the app to open it.",
            version=version,
            most=VERSION,
        )
    place = ""
    try:
        recipe, steps = Recipe.model_validate({"version": None} | head), []
        for at, stored in enumerate(recipe.steps):
            place = f"steps.{at}."
            steps.append(_step(dict(stored)))
    except ValidationError as error:
        place += ".".join(map(str, error.errors()[0]["loc"]))
    except (ValueError, KeyError, TypeError, OverflowError):
        place = place.removesuffix(".")
    else:
        return recipe, steps
    raise InputError("The recipe is damaged: {place} is missing or not valid.", place=place[:100])


def _step(stored: dict[str, Any]) -> Step:
    name = stored.pop("step")
    if name != "join":
        step = TypeAdapter(_STEPS[name]).validate_json(orjson.dumps(stored), strict=True)
        if stored.keys() - vars(step).keys():
            raise KeyError(name)
        return step
    join = _Join.model_validate(stored)
    limits.require_shape(len(join.columns[0].cells), len(join.columns))
    frame = pd.DataFrame({column.name: _series(column).array for column in join.columns})
    kinds = {column.name: column.kind for column in join.columns}
    other = Table(frame, kinds, name=join.file, options=ReadOptions(), chosen=ReadOptions())
    return Join(other, join.key, join.other_key, join.keep_unmatched)


def _series(column: _Column) -> pd.Series:
    cells = pd.Series(column.cells)
    if column.kind is Kind.DATE:
        return pd.to_datetime(cells, format="ISO8601").dt.tz_localize(None)
    if column.kind is Kind.NUMBER or (column.kind is Kind.IDENTIFIER and cells.dtype != "str"):
        return cells if cells.dtype.kind == "i" else cells.astype(float)
    return cells.astype("str").astype("category" if column.kind is Kind.CATEGORY else "str")
