"""Dates in their usual spellings. One column is read in one order of day and month."""

import re
from dataclasses import dataclass

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ...errors import phrase
from .cells import Cells, count, distinct, matching

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_TIME = r"(?:,?[ t](?:[上下]午 ?)?\d\d?:\d\d[\d:.]* ?(?:[ap]m)? ?(?:z|utc|gmt)?(?:[-+][\d:]+)?)?$"
_LOOKS_LIKE_A_DATE = (
    r"(?i)^(?:\d{4}[-/.年]\d\d?(?:[-/.月]\d\d?日?|月)|\d{4}[-/]\d\d|\d\d?[-/]\d\d?[-/]\d\d"
    rf"|\d\d?[-/.]\d\d?[-/.]\d{{4}}|\d\d\.\d\d\.\d\d|[\w ,./-]*{_MONTH}[\w ,./-]*\d\d){_TIME}"
)
_ZONE = (
    r"(?i)^(?P<moment>.*?\d:\d\d(?::\d\d)?(?:\.\d+)?(?: ?[ap]m)?) ?"
    r"(?P<zone>(?:z|utc|gmt)?(?:[-+][\d:]+)?)$"
)
_SHORT_YEAR = r"(?i)^(?:\d\d?-\w+|[a-z]{3})-\d\d(?: |$)"
_LAST_SHORT_YEAR = 2039
# Applied in turn, to leave fewer spellings to try.
_REWRITES = [
    (r"(?i)^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? ", ""),
    (r"(?i)(\d)(?:st|nd|rd|th)\b", r"\1"),
    (rf"(?i)({_MONTH})[a-z]*\.?", r"\1"),
    (rf"(?i)^(\d\d?)({_MONTH})(\d+)", r"\1-\2-\3"),
    (r"月$|日", ""),
    (r"上午 ?([\d:]+)", r"\1 AM"),
    (r"下午 ?([\d:]+)", r"\1 PM"),
    (r"(?i)(\d)([ap]m)$", r"\1 \2"),
    (r"^(\w+)[-/.年, ]+(\w+)[-/.月, ]+(\d+),?($|[ T])", r"\1-\2-\3\4"),
    (r"^(\w+)[/年 ](\d+)$", r"\1-\2"),
]
_NAMED = ["%b-%y", "%d-%b-%Y", "%b-%d-%Y", "%d-%b-%y", "%b-%Y", "%Y-%m-%d", "%Y-%m"]
_ORDERED = {True: ["%d-%m-%Y", "%d-%m-%y"], False: ["%m-%d-%Y", "%m-%d-%y"]}
_CLOCKS = ["", " %H:%M", " %H:%M:%S", " %H:%M:%S.%f", " %I:%M %p", " %I:%M:%S %p"]
_STAMP = pa.timestamp("us")


@dataclass(frozen=True)
class Dates:
    values: (
        Cells  # timestamps, in UTC if the cells name several zones; null where a cell is no date
    )
    day_first: bool | None = None  # None if no cell depends on the order
    ambiguous: str | None = None  # a cell that is another date in the other order, if all fit it
    notes: tuple[tuple[str, str], ...] = ()  # a template with `name` and `cell`, and that cell


def looks_like_a_date(cell: str) -> bool:
    return len(cell) < 60 and re.search(_LOOKS_LIKE_A_DATE, cell) is not None


def look_like_dates(some: Cells) -> bool:
    """Seasons such as 2008-09 do not."""
    alike = matching(some, _LOOKS_LIKE_A_DATE)
    seasons = all(
        len(cell) == 7 and cell[5:] == str(int(cell[:4]) + 1)[2:]
        for cell in matching(some, r"^\d{4}[-/]\d\d$") or [""]
    )
    return 2 * len(alike) > len(some) and not seasons


def parse_dates(cells: Cells, *, day_first: bool, insist: bool = False) -> Dates:
    """Read `cells` in the order that fits most of them: `day_first` settles a tie.

    >>> parse_dates(pa.chunked_array([["31/01/2024", "1/2/2024"]]), day_first=False).day_first
    True
    """
    try:
        return Dates(cells.cast(_STAMP))
    except pa.ArrowInvalid:
        pass  # not all are ISO 8601
    written, places = distinct(cells)
    zoned = pc.extract_regex(written, _ZONE).flatten()
    zones = set(pc.unique(zoned[1]).drop_null().to_pylist()) - {""}
    texts = written if len(zones) > 1 else pc.coalesce(zoned[0], written)  # one zone: as written
    for pattern, replacement in _REWRITES:
        texts = pc.replace_substring_regex(texts, pattern, replacement)
    texts = texts.to_pandas()
    year_first = texts.where(texts.str.match(r"\d{4}-"))
    known = pd.to_datetime(year_first, format="ISO8601", errors="coerce", utc=True)
    known = _fill(known.dt.tz_localize(None).dt.as_unit("us"), texts, _NAMED)
    chosen = _fill(known, texts, _ORDERED[day_first])
    other = chosen if insist else _fill(known, texts, _ORDERED[not day_first])
    if other.count() > chosen.count():
        chosen, other, day_first = other, chosen, not day_first
    differing = (chosen != other) & chosen.notna() & (other.count() == chosen.count())
    short, notes = texts.str.match(_SHORT_YEAR) & chosen.notna(), []
    if short.any():
        chosen = chosen.mask(
            short & (chosen.dt.year > _LAST_SHORT_YEAR), chosen - pd.DateOffset(years=100)
        )
        template = phrase(
            "In {name}, the last two digits of {cell} are read as a year, 1940 to 2039."
        )
        notes.append((template, written[int(short.argmax())].as_py()))
    if len(zones) > 1:
        template = phrase(
            "{name} has several time zones, such as {cell}. All are converted to UTC."
        )
        notes.append((template, min(zones)))
    values = pa.chunked_array([pa.array(chosen, _STAMP).take(places)])
    return Dates(
        values,
        day_first if count(values) and chosen.count() > known.count() else None,
        written[int(differing.argmax())].as_py() if differing.any() else None,
        tuple(notes),
    )


def dates_from_numbers(values: Cells) -> Cells:
    """Years, 20240131, a spreadsheet's day numbers, or Unix seconds or milliseconds: by size.

    >>> str(dates_from_numbers(pa.chunked_array([[45322]]))[0])
    '2024-01-31 00:00:00'
    """
    numbers = values.to_pandas().astype(float)
    middle = numbers.median()
    if 1000 <= middle < 3000 or 1e7 <= middle < 3e7:
        dates = _read(numbers.map("{:.0f}".format), "%Y" if middle < 3000 else "%Y%m%d")
    else:
        seconds = (numbers - 25_569) * 86_400 if middle < 1e6 else numbers / 1000 ** (middle > 1e11)
        milliseconds = (1000 * seconds.where(seconds.abs() < 9e9)).round()
        dates = pd.to_datetime(milliseconds, unit="ms").dt.as_unit("us")
    return pa.chunked_array([pa.array(dates, _STAMP)])


def _fill(dates: pd.Series, texts: pd.Series, days: list[str]) -> pd.Series:
    """`dates`, with its gaps read from `texts` in any of these spellings of the day."""
    dates = dates.copy()
    for spelling in (day + clock for day in days for clock in _CLOCKS):
        left = texts[dates.isna()]
        if left.empty:
            break
        # A spelling that fits no cell is slow to rule out, so a few of them speak for all.
        if _read(left.iloc[:: 1 + len(left) // 200], spelling).notna().any():
            dates[left.index] = _read(left, spelling)
    return dates


def _read(texts: pd.Series, spelling: str) -> pd.Series:
    return pd.to_datetime(texts, format=spelling, errors="coerce").dt.as_unit("us")
