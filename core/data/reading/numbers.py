"""Numbers as people write them: 1,234.5 and 1.234,5, 12%, $3, (4), −5, 6 kg."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .cells import Cells, count, distinct, matching, sample, without

MARKS = (".", ",")

# In lower case. Among words these stay as they are: "None" is a level of pain, "NA" a region.
MISSING_WORDS = ("na", "n/a", "n.a.", "nan", "nat", "none", "null", "nil", "<na>", "\\n", "缺失")
MISSING_AMONG_VALUES = (
    *MISSING_WORDS,
    *("?", "-", "--", "–", "—", ".", "..", "...", "…", "/", ":"),
    *("#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"),
)
_GAPS = pa.array(
    [case(gap) for gap in MISSING_AMONG_VALUES for case in (str, str.upper, str.title)]
    + ["NaN", "NaT"]
)

_CURRENCY = r"(?:[A-Z]{1,2})?\p{Sc}|USD|EUR|GBP|CNY|RMB|CHF|JPY"
_SPELLING = (
    rf"^(?P<open>\(?)(?P<sign>[-+]?) ?(?P<currency>{_CURRENCY}|) ?(?P<late>[-(]?)"
    r"(?P<digits>{digits})(?P<power>[eE][-+]?\d{1,3}|)(?P<space> ?)"
    r"(?P<unit>%|\p{Sc}|°?\pL{1,6}(?:/\pL{1,3})?|°|)(?P<close>[-)]?)$"
)
_INFINITY = "^[-+]?(?i:inf(?:inity)?)$"
_ONES = str.maketrans("23456789", "1" * 8)
_GAP = " '’\u00a0\u202f"  # between thousands, with either decimal mark
_DIGITS = {
    ".": rf"(?:[1-9]\d?\d?(?:[,{_GAP}]\d\d\d)+|[1-9]\d?(?:,\d\d)+,\d\d\d|\d+)(?:\.\d*)?|\.\d+",
    ",": rf"(?:[1-9]\d?\d?(?:[.{_GAP}]\d\d\d)+|\d+)(?:,\d+)?|,\d+",
}


@dataclass(frozen=True)
class Parsed:
    values: Cells  # int64 or float64; null where a cell is no number
    units: tuple[str, ...] = ()  # the different signs and units that the numbers carried


def without_gaps(cells: Cells) -> Cells:
    """`cells`, null where they hold a word or sign that stands for a missing value."""
    return without(cells, pc.is_in(cells, _GAPS))


def parse_numbers(cells: Cells, mark: str) -> Parsed:
    """Read `cells` with `mark` as the decimal mark. A percentage becomes a share.

    >>> parse_numbers(pa.chunked_array([["1.234,5", "(2)", "50 %", "x"]]), ",").values.to_pylist()
    [1234.5, -2.0, 0.5, None]
    """
    plain = cells
    if mark == ",":
        plain = pa.chunked_array(map(_with_marks_swapped, cells.chunks), cells.type)
    try:
        values = plain.cast(pa.float64())
    except pa.ArrowInvalid:
        fewer = without_gaps(cells)
        return _parse_decorated(cells, mark) if fewer is cells else parse_numbers(fewer, mark)
    # Only whole numbers beyond a float's digits need reading again. One fraction rules that out.
    fractions = np.modf(values[:100].to_numpy())[0]
    if (np.abs(fractions) > 0).any() or not pc.any(pc.greater(pc.abs(values), 2.0**53)).as_py():
        return Parsed(values)
    try:
        return Parsed(plain.cast(pa.int64()))
    except pa.ArrowInvalid:
        return Parsed(values)


def _with_marks_swapped(chunk: pa.Array) -> pa.Array:
    """Commas for points and points for commas, in one pass over the raw bytes."""
    valid, offsets, text = chunk.buffers()
    swapped = pa.py_buffer(bytes(text or b"").translate(bytes.maketrans(b".,", b",.")))
    return pa.Array.from_buffers(
        chunk.type, len(chunk), [valid, offsets, swapped], -1, chunk.offset
    )


def _parse_decorated(cells: Cells, mark: str) -> Parsed:
    texts, places = distinct(cells)
    # NFKC gives full-width digits and no-break spaces their plain forms. It would make 10² 102.
    texts = pc.utf8_normalize(pc.replace_substring_regex(texts, r"\p{No}", "^"), "NFKC")
    texts = pc.replace_substring_regex(texts, "[−–]", "-")
    texts = pc.replace_substring_regex(texts, r"^(\p{Sc}) *-$", r"\1 0")  # an accountant's zero
    matched = pc.extract_regex(texts, _SPELLING.replace("{digits}", _DIGITS[mark]))
    part = dict(zip(matched.type.names, matched.flatten(), strict=True))

    def joined(*pieces: object) -> pa.Array:
        return pc.binary_join_element_wise(*pieces, "")

    signs = joined(part["open"], part["sign"], part["late"], "|", part["close"])
    negative = pc.is_in(signs, pa.array(["-|", "|-", "(|)"]))
    sound = pc.or_(negative, pc.is_in(signs, pa.array(["|", "+|"])))
    digits = pc.replace_substring_regex(part["digits"], rf"[^\d{mark}]", "")
    power, unit = _power_and_unit(part["unit"])
    scaled = pc.not_equal(power, "")
    sound = pc.and_not(sound, pc.and_(scaled, pc.not_equal(part["power"], "")))
    spelt = joined(
        pc.if_else(negative, "-", ""),
        pc.replace_substring(digits, ",", "."),
        pc.if_else(scaled, power, part["power"]),
    )
    # Letters after a number are its unit only if every number has some, and not as in "seat 1A".
    lettered = pc.match_substring_regex(unit, r"^[^\PL元]")
    bare = pc.any(pc.and_not(sound, lettered)).as_py()
    glued = pc.match_substring_regex(joined(part["space"], unit), "^[A-Z]$")
    sound = pc.and_not(sound, lettered if bare else glued)
    spelt = without(spelt, pc.invert(sound))
    infinite = pc.match_substring_regex(texts, _INFINITY)
    values = pc.if_else(infinite, texts, spelt).cast(pa.float64())
    units = pc.unique(joined(part["currency"], unit).filter(sound))
    return Parsed(pa.chunked_array([values.take(places)]), tuple(filter(None, units.to_pylist())))


def _power_and_unit(suffixes: pa.Array) -> tuple[pa.Array, pa.Array]:
    """The power of ten that each suffix stands for, and the unit that is left of it.

    K, M and B are such powers only beside numbers without them: 273 K is a temperature.
    """
    found = set(pc.unique(suffixes).drop_null().to_pylist())
    short = {"K": "e3", "k": "e3", "M": "e6", "B": "e9"}
    powers = {"%": "e-2", "万": "e4", "万元": "e4", "亿": "e8", "亿元": "e8"}
    powers |= short if len(found) > 1 and found <= {"", *short} else {}
    power = pa.array(powers.values()).take(pc.index_in(suffixes, pa.array(powers))).fill_null("")
    spent = pc.and_(pc.not_equal(power, ""), pc.not_equal(suffixes, "%"))
    return power, pc.if_else(spent, "", suffixes)


def count_numbers(some: Cells, mark: str) -> int:
    """About how many of these cells `parse_numbers` would read. Far quicker to start."""
    return _count_shaped(_shapes(some), mark)


def _shapes(some: Cells) -> Counter[str]:
    """The short cells with 1 for each digit but 0, so that far fewer of them differ."""
    short = [cell for cell in some.to_pylist() if len(cell) < 60]
    return Counter("\0".join(short).translate(_ONES).split("\0"))


def _count_shaped(shapes: Counter[str], mark: str) -> int:
    roughly = rf"^[^\d.,]{{0,6}}(?:{_DIGITS[mark]})(?:[eE][-+]?\d+)?[^\d.,]{{0,11}}$"
    fits = re.compile(f"{roughly}|{_INFINITY}").search
    return sum(uses for shape, uses in shapes.items() if fits(shape))


def telling_mark(some: Cells) -> str | None:
    """The decimal mark, if more of these cells are numbers with one than with the other."""
    shapes = _shapes(some)
    read = {mark: _count_shaped(shapes, mark) for mark in MARKS}
    best = max(MARKS, key=read.__getitem__)
    return best if min(read.values()) < read[best] and 2 * read[best] > len(some) else None


def ambiguous_cells(some: Cells) -> list[str]:
    """Those such as 1,234, which is a different number with each decimal mark."""
    return matching(some, r"^[^\d.,]*[1-9]\d{0,2}[.,]\d{3}[^\d.,]*$")


def are_codes(cells: Cells) -> bool:
    """Whether these numbers would lose digits as numbers: 007, or more than a float holds."""
    if matching(sample(cells), r"\d[.,]\d"):
        return False
    odd = pc.or_(pc.starts_with(cells, "0"), pc.greater(pc.binary_length(cells), 15))
    telling = r"^(0\d+|\d{15,}[1-9]0*)$"
    odd = cells.filter(odd)
    odd = odd.filter(pc.match_substring_regex(odd, telling))
    if len(odd) == 0:
        return False
    # One "07" among numbers of other lengths is a slip of the pen.
    length = len(odd[0].as_py())
    alike = pc.sum(pc.equal(pc.binary_length(cells), length)).as_py()
    return length > 2 or max(10 * len(odd), alike / 0.9) >= count(cells)
