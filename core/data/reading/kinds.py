"""What a column of text means."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..dataset import Kind
from . import dates, numbers, words
from .cells import Cells, count, matching, sample, without
from .options import ColumnOptions

# A column is one of values with some strays when at least this share of its cells are values.
_MOSTLY = 0.75


@dataclass(frozen=True)
class Habits:
    """How the file as a whole writes values. A column's own cells overrule it, unless `fixed`."""

    decimal: str
    day_first: bool
    decimal_fixed: bool = False
    order_fixed: bool = False


@dataclass(frozen=True)
class Column:
    values: pd.Series
    kind: Kind
    mostly: Kind | None = None  # the kind that it would be without its `strays`
    strays: list[str] = field(default_factory=list)  # missing now if the kind was chosen
    units: tuple[str, ...] = ()  # dropped from numbers; if several, they keep the column text
    merged: list[str] = field(default_factory=list)  # spellings that became one class
    missing_words: list[str] = field(default_factory=list)  # classes such as "NA"
    day_first: bool | None = None
    ambiguous: str | None = None  # a cell that can be read in two ways
    all_ambiguous: bool = False  # as can every other
    codes: bool = False  # digits that are kept as written
    date_notes: tuple[tuple[str, str], ...] = ()  # a template, and the cell that it is about


def read_column(cells: Cells, name: str, options: ColumnOptions, habits: Habits) -> Column:
    """`cells` are trimmed, and null where blank. `name` is "" if the file gives none."""
    cells = without(cells, pc.equal(cells, "?"))
    if options.missing:
        unwanted = pc.utf8_lower(pa.array(options.missing))
        cells = without(cells, pc.is_in(pc.utf8_lower(cells), unwanted))
    if options.kind not in (None, Kind.NUMBER, Kind.DATE):
        return _as_words(cells, options.kind, options)
    valued = _as_values(cells, options, habits)
    if valued and options.kind:
        return valued
    named_as_id = words.is_named_as_id(name)
    if valued is None:
        return _as_words(cells, words.kind_of_words(cells, named_as_id=named_as_id), options)
    if valued.kind is Kind.NUMBER and numbers.are_codes(cells):
        kind = words.kind_of_words(cells, named_as_id=named_as_id)
        kept = _as_words(cells, Kind.IDENTIFIER if kind is Kind.TEXT else kind, options)
        return replace(kept, codes=not named_as_id)
    if valued.strays or len(valued.units) > 1:
        as_words = _as_words(cells, words.kind_of_words(cells, named_as_id=named_as_id), options)
        return replace(as_words, mostly=valued.kind, strays=valued.strays, units=valued.units)
    if named_as_id and valued.values.dtype.kind != "M" and can_identify(valued.values):
        return replace(valued, kind=Kind.IDENTIFIER)
    return valued


def value_sample(cells: Cells) -> Cells:
    return numbers.without_gaps(sample(cells)).drop_null()


def _as_values(cells: Cells, options: ColumnOptions, habits: Habits) -> Column | None:
    """The column as numbers or dates, if it was chosen to be or if most of its cells are."""
    some, kind = value_sample(cells), options.kind
    if len(some) == 0:  # the sample met only gaps
        some = sample(numbers.without_gaps(cells))
    if kind is None and count(cells) and len(some) == 0:
        return None  # "None" in every row is a class
    own_mark = options.decimal or (None if habits.decimal_fixed else numbers.telling_mark(some))
    mark = own_mark or habits.decimal
    if kind is None:
        if dates.look_like_dates(some):
            kind = Kind.DATE
        elif 2 * numbers.count_numbers(some, mark) >= len(some):
            kind = Kind.NUMBER
        else:
            return None

    if kind is Kind.DATE and 2 * len(matching(some, r"^\d+([.,]\d+)?$")) > len(some):
        values = dates.dates_from_numbers(numbers.parse_numbers(cells, mark).values)
        column = Column(values.to_pandas(), kind)
    elif kind is Kind.DATE:
        dotted = bool(matching(some, r"^\d\d?\."))
        day_first = habits.day_first or (dotted and not habits.order_fixed)
        read = dates.parse_dates(
            numbers.without_gaps(cells), day_first=day_first, insist=habits.order_fixed
        )
        values, ambiguous = read.values, None if dotted else read.ambiguous
        column = Column(
            values.to_pandas(),
            kind,
            day_first=read.day_first,
            ambiguous=ambiguous,
            date_notes=read.notes,
        )
    else:
        parsed = numbers.parse_numbers(cells, mark)
        undecided = not own_mark and not habits.decimal_fixed
        if undecided and count(numbers.without_gaps(cells.filter(parsed.values.is_null()))):
            # The sample fitted both marks, but the rest of the column may fit only the other.
            other = numbers.parse_numbers(cells, "," if mark == "." else ".")
            if count(other.values) > count(parsed.values):
                parsed, own_mark = other, "," if mark == "." else "."
        values, doubts = parsed.values, [] if own_mark else numbers.ambiguous_cells(some)
        series = _as_series(values, options.missing, mark)
        column = Column(
            series,
            kind,
            units=parsed.units,
            ambiguous=next(iter(doubts), None),
            all_ambiguous=len(doubts) == len(some),
        )

    strays = numbers.without_gaps(cells.filter(values.is_null()))
    one_slip = count(strays) == 1 and count(values) > 1
    share = count(values) / max(count(values) + count(strays), 1)
    # A few whole numbers beside "3+" are classes. Decimals beside "<0.5" are measurements.
    measured = share >= 0.5 and (kind is Kind.DATE or bool(matching(some, r"^-?\d+[.,]\d+$")))
    if options.kind or one_slip or measured or share >= _MOSTLY or not count(strays):
        return replace(column, strays=pc.unique(strays.drop_null()).to_pylist())
    return None


def _as_series(values: Cells, missing: tuple[str, ...], mark: str) -> pd.Series:
    """Whole numbers without gaps as integers; otherwise floats, with NaN for the `missing`."""
    array = values.to_numpy()
    if missing:  # as numbers, so that -200 also stands for -200.0
        codes = numbers.parse_numbers(pa.chunked_array([list(missing)]), mark).values.to_numpy()
        array = np.where(np.isin(array, codes), np.nan, array)
    whole = array.dtype.kind == "f" and (array[:100] == np.trunc(array[:100])).all()
    if whole and (np.abs(array) <= 2.0**53).all() and (array == np.trunc(array)).all():
        array = array.astype(np.int64)
    return pd.Series(array, copy=False)


def can_identify(values: pd.Series) -> bool:
    filled = np.sort(values.dropna().to_numpy())
    whole = filled.dtype.kind == "i" or bool((filled == np.trunc(filled)).all())
    return whole and 2 * (1 + int(np.count_nonzero(filled[1:] != filled[:-1]))) > len(filled) > 0


def _as_words(cells: Cells, kind: Kind, options: ColumnOptions) -> Column:
    if kind is not Kind.CATEGORY:
        return Column(cells.to_pandas().astype("str"), kind)
    classes, merged = words.as_classes(cells, keep_spellings=options.keep_spellings)
    missing = classes.categories[classes.categories.str.lower().isin(numbers.MISSING_WORDS)]
    return Column(pd.Series(classes), kind, merged=merged, missing_words=missing.tolist())
