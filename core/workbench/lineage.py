"""A prepared table traced back through its steps, so that a pipeline can take them itself."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from ..arrays import IntArray
from ..data.dataset import Dataset, Kind, distinct_names
from ..data.preparing import rules
from ..data.preparing.reshaping import Group, Join
from ..data.preparing.steps import Formula, Stage

Steps = tuple[tuple[Formula, ...], ...]


@dataclass(frozen=True)
class Source:
    """A column of one of the files that went into a table."""

    file: int  # 0 for the main one, then each joined one
    name: str


@dataclass(frozen=True, eq=False)
class Lookup:
    join: Join
    names: dict[str, str]  # each input column that it adds, and its name in the other table


@dataclass(frozen=True, eq=False)
class Lineage:
    """`steps` turn `inputs` into `table`, row by row. Grouping starts both afresh."""

    table: Dataset
    inputs: pd.DataFrame  # the table's rows, before any column was computed
    kinds: dict[str, Kind]  # of the inputs
    files: tuple[Dataset, ...]
    sources: dict[str, frozenset[Source]]  # what each column of the table was made from
    origins: dict[int, IntArray] = field(default_factory=dict)  # by file: its row behind each row
    steps: Steps = ()
    lookups: tuple[Lookup, ...] = ()

    def needed_for(self, names: Iterable[str]) -> tuple[list[str], Steps]:
        """The input columns, and the formulas, that make these columns of the table."""
        wanted, steps = set(names), []
        for step in reversed(self.steps):
            if used := tuple(formula for formula in step if formula.name in wanted):
                wanted -= {formula.name for formula in used}
                wanted |= {name for formula in used for name in formula.needs}
                steps.append(used)
        return [name for name in self.inputs.columns if name in wanted], tuple(steps[::-1])


def trace_back(read: Dataset, stages: Sequence[Stage] = ()) -> Lineage:
    sources = {name: frozenset([Source(0, name)]) for name in read.kinds}
    found = Lineage(read, read.frame, dict(read.kinds), (read,), sources)
    for stage in stages:
        if not stage.error:
            found = _after(found, stage)
    return found


def _after(found: Lineage, stage: Stage) -> Lineage:
    step, outcome, table = stage.step, stage.outcome, stage.outcome.data
    if isinstance(step, Group):
        made = zip(table.kinds, [*step.keys, *step.columns], strict=False)
        sources = dict.fromkeys(table.kinds, frozenset[Source]())
        sources |= {new: found.sources[old] for new, old in made}
        return Lineage(table, table.frame, dict(table.kinds), found.files, sources)
    if (rows := outcome.rows) is not None:
        origins = {0: np.arange(len(found.inputs))} | found.origins
        found = replace(
            found,
            inputs=found.inputs.iloc[rows].reset_index(drop=True),
            origins={file: origin[rows] for file, origin in origins.items()},
        )
    if isinstance(step, Join):
        return _joined(found, step, table, [n for n in table.kinds if n not in stage.before.kinds])
    sources = {
        formula.name: frozenset().union(*map(found.sources.__getitem__, formula.needs))
        for formula in outcome.formulas
    }
    steps = (*found.steps, outcome.formulas)
    return replace(found, table=table, sources=found.sources | sources, steps=steps)


def _joined(found: Lineage, join: Join, table: Dataset, added: list[str]) -> Lineage:
    file, own = len(found.files), [name for name in join.other.kinds if name != join.other_key]
    # A joined column may have the name of one that was dropped, which an earlier step still needs.
    inputs = distinct_names(added, taken={*found.kinds, *found.sources})
    renamed = [Formula(a, b, rules.copy) for a, b in zip(added, inputs, strict=True) if a != b]
    lookup = Lookup(join, dict(zip(inputs, own, strict=True)))
    key_as_given = not found.needed_for([join.key])[1]
    return Lineage(
        table,
        pd.concat([found.inputs, table.frame[added].set_axis(inputs, axis=1)], axis=1),
        found.kinds | {name: table.kinds[new] for name, new in zip(inputs, added, strict=True)},
        (*found.files, join.other),
        found.sources | {a: frozenset([Source(file, b)]) for a, b in zip(added, own, strict=True)},
        found.origins | {file: pd.factorize(table.frame[join.key])[0]},
        (*found.steps, tuple(renamed)),
        found.lookups + (lookup,) * key_as_given,
    )
