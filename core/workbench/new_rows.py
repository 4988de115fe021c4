"""New rows: read as the table was, and matched to the columns that a pipeline takes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa

from ..data.dataset import Dataset, Kind
from ..data.reading.options import ReadOptions
from ..data.reading.words import folded
from ..data.tables import Table, read_table
from ..errors import InputError, Notice, listed
from .lineage import Lookup
from .problem import Problem, as_inputs


@dataclass(frozen=True, eq=False)
class NewRows:
    given: pd.DataFrame  # every cell, as it was written
    inputs: pd.DataFrame
    notices: tuple[Notice, ...]


def read_new_rows(problem: Problem, data: bytes, name: str) -> NewRows:
    """Names and classes match in any case, and columns may come in any order."""
    lineage, wanted = problem.survey.lineage, list(problem.inputs.columns)
    kinds = {name: kind for file in lineage.files[::-1] for name, kind in file.kinds.items()}
    kinds |= lineage.kinds
    plain, places = _find_columns(problem, data, name)
    lookups = _lookups(problem, places)
    used = [name for name in places if name in wanted or name in _keys(lookups)]
    habits = lineage.files[0].chosen if isinstance(lineage.files[0], Table) else ReadOptions()
    columns = {
        places[name]: replace(habits.column(name), kind=_kind_to_read(kinds[name], problem, name))
        for name in used
    }
    table = _read_like(data, name, replace(plain.options, columns=columns), habits)
    frame = pd.DataFrame({name: table.frame[places[name]] for name in used})
    for lookup in lookups:
        frame = _looked_up(frame, kinds, lookup)
    found = [f.notice for f in table.findings if _concerns(f.notice, plain)]
    as_written = plain.options.with_columns(list(plain.kinds), kind=Kind.TEXT)
    return checked(problem, frame, read_table(data, name, as_written).frame, found)


def _concerns(notice: Notice, plain: Table) -> bool:
    """Doubts, rows set aside, and cells that are lost to the kind that their column must have."""
    seen = [finding.notice for finding in plain.findings]
    return notice.level == "warning" or "rows" in notice.values or notice not in seen


def _kind_to_read(kind: Kind, problem: Problem, name: str) -> Kind:
    numeric = name in problem.inputs and problem.inputs[name].dtype.kind == "f"
    return Kind.NUMBER if numeric else kind


def _find_columns(problem: Problem, data: bytes, name: str) -> tuple[Table, dict[str, str]]:
    """The file, and its name for each of the table's columns that it has."""
    lineage, lacking = problem.survey.lineage, []
    first = lineage.files[0]
    nameless = isinstance(first, Table) and first.chosen.header_row == 0
    for header_row in (None, 0 if nameless else 1):
        table = read_table(data, name, ReadOptions(header_row=header_row))
        own = list(table.kinds)
        if table.chosen.header_row == 0:  # by place: the same columns, with or without the target
            known = [
                n for n in first.kinds if n != problem.target.name or len(own) == len(first.kinds)
            ]
            places = (
                dict(zip(known, own, strict=True)) if nameless and len(known) == len(own) else {}
            )
        else:
            places = _matches(lineage.kinds, own)
            places = {a: b for a, b in places.items() if a == b or b not in lineage.kinds}
        covered = {*places, *(name for each in _lookups(problem, places) for name in each.names)}
        lacking.append([name for name in problem.inputs.columns if name not in covered])
        if not lacking[-1]:
            return table, places
    raise InputError(
        "The new rows lack columns that the model needs: {names}.",
        names=listed(min(lacking, key=len), 12),
    )


def _matches(texts: Iterable[str], others: Iterable[str]) -> dict[str, str]:
    """For each of `texts`: itself if it is among `others`, or else its one other spelling there."""
    mine, theirs = (pd.Series(list(each), dtype="str") for each in (texts, others))
    loose = theirs.set_axis(_folded(theirs))
    spelt = _folded(mine).map(loose[~loose.index.duplicated(keep=False)])
    return dict(mine.where(mine.isin(theirs), spelt).set_axis(mine).dropna().items())


def _folded(texts: pd.Series) -> pd.Series:
    return folded(pa.array(texts.tolist(), pa.string())).to_pandas()


def _lookups(problem: Problem, places: Mapping[str, str]) -> list[Lookup]:
    """The joins that can supply columns which the new rows lack."""
    have, lookups = set(places), []
    for lookup in problem.survey.lineage.lookups:
        if lookup.join.key in have and not set(lookup.names) <= have:
            lookups.append(lookup)
            have |= set(lookup.names)
    return lookups if set(problem.inputs.columns) - set(places) else []


def _keys(lookups: list[Lookup]) -> set[str]:
    return {lookup.join.key for lookup in lookups}


def _read_like(data: bytes, name: str, options: ReadOptions, habits: ReadOptions) -> Table:
    """Where the new cells can be read in two ways, the table's way holds."""
    table = read_table(data, name, options)
    doubts = [f.options for f in table.findings if f.options and f.notice.level == "warning"]
    if habits.day_first is not None and any(d.day_first is not None for d in doubts):
        options = replace(options, day_first=habits.day_first)
    marked = [
        n for d in doubts for n in d.columns if d.column(n).decimal != options.column(n).decimal
    ]
    options = options.with_columns(marked, decimal=habits.decimal)
    return table if options == table.options else read_table(data, name, options)


def _looked_up(frame: pd.DataFrame, kinds: Mapping[str, Kind], lookup: Lookup) -> pd.DataFrame:
    join = replace(lookup.join, keep_unmatched=True)
    joined = join.apply(Dataset(frame[[join.key]], {join.key: kinds[join.key]})).data.frame
    if len(joined) > len(frame):
        raise InputError(
            "Some new rows match several rows of {file}. Give its columns with the new rows.",
            file=join.other.name,
        )
    added = joined.iloc[:, 1:].set_axis(list(lookup.names), axis=1)
    return pd.concat([frame, added.drop(columns=frame.columns, errors="ignore")], axis=1)


def checked(
    problem: Problem, frame: pd.DataFrame, given: pd.DataFrame, notices: Iterable[Notice] = ()
) -> NewRows:
    """The pipeline's inputs from `frame`, with what is new to the model pointed out."""
    inputs, notices = as_inputs(frame[problem.inputs.columns]), list(notices)
    notices += problem.target.units
    beyond, gaps = [], []
    for name, column in inputs.items():
        known = problem.seen[name]
        if column.isna().any():
            gaps.append(name)
        if known.dtype.kind in "fM":
            beyond += [name] * bool(((column < known.min()) | (column > known.max())).any())
        elif problem.survey.lineage.kinds[name] is not Kind.TEXT:
            cells = column.dropna().unique()
            spelt = _matches(cells, known)
            inputs[name] = column.map(spelt).astype("str").fillna(column)
            if unseen := [cell for cell in cells if cell not in spelt]:
                notices.append(
                    Notice(
                        "{name} has classes that the model never saw: {levels}. They count as "
                        "rare ones, or as none.",
                        level="warning",
                        name=name,
                        levels=listed(unseen),
                    )
                )
    if beyond:
        notices.append(
            Notice(
                "Some values of {names} lie beyond all that the model saw, so trust it less there.",
                level="warning",
                names=listed(beyond),
            )
        )
    if gaps:
        notices.append(Notice("Empty cells in {names} count as missing.", names=listed(gaps)))
    return NewRows(given, inputs, tuple(notices))


def typical_row(problem: Problem) -> dict[str, object]:
    """A value of each input to start typing from: the median, or the commonest."""
    some = problem.inputs.iloc[np.flatnonzero(problem.parts >= 0)]

    def typical(column: pd.Series) -> object:
        if column.dtype.kind in "fM":
            return column.quantile(0.5, interpolation="lower")
        return column.mode().get(0)

    return {name: None if pd.isna(v := typical(c)) else v for name, c in some.items()}
