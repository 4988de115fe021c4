"""Column names, from a header of one row or several."""

import re
from collections.abc import Sequence
from itertools import pairwise

Rows = Sequence[Sequence[str]]


def rows_under_header(header: Sequence[str], below: Rows, valued: set[int]) -> int:
    """How many of the rows `below`, each with words over the `valued` columns, are no data.

    They may be a second level of names, units, a rule, or what pandas and survey tools add.
    """
    for count, row in enumerate(below, 1):
        if _names_the_index(row) or any(cell.startswith('{"') for cell in row):
            return count
    return int(bool(below) and _is_second_level(header, below[0], valued))


def _names_the_index(row: Sequence[str]) -> bool:
    return bool(row[0]) and not any(row[1:])


def _is_second_level(header: Sequence[str], row: Sequence[str], valued: set[int]) -> bool:
    cells = [cell for cell in row if cell]
    if not "".join(cells).strip("-–—:=+") or all(cell[0] in "([（-" for cell in cells):
        return True
    if len(row) < 2:
        return False
    if row[0] in ("", header[0]):
        return True
    others = [cell for at, cell in enumerate(row) if at not in valued and cell.strip("-")]
    return not others and not any(re.fullmatch(r"[^\W\d_]{7,}", cell) for cell in cells)


def join_levels(above: Sequence[str], header: Sequence[str], under: Rows) -> tuple[list[str], bool]:
    """The names, and whether the rows above and under the header went into them.

    Other levels count only where the header alone has repeated or missing names.

    >>> join_levels([], ["", "price", ""], [["", "mean", "max"], ["town", "", ""]])
    (['town', 'price mean', 'price max'], True)
    """
    index = [row[0] for row in under if _names_the_index(row)]
    given = [row for row in (above, header, *under) if any(row[1:]) or row is header]
    width = max(map(len, given))
    levels = [[*row, *[""] * (width - len(row))] for row in given]
    names = [*header, *[""] * (width - len(header))]
    used = [at for at in range(width) if any(row[at] for row in levels)]
    joined = len(levels) > 1 and len({names[at] for at in used} - {""}) < len(used)
    if joined:
        for upper, lower in pairwise(levels):
            for at in range(1, width):  # a group's name stands only over its first column
                upper[at] = upper[at] or (upper[at - 1] if lower[at] and lower[at - 1] else "")
        names = [
            " ".join(dict.fromkeys(filter(None, parts))) for parts in zip(*levels, strict=True)
        ]
    else:
        names = list(header)
    return [*index[-1:], *names[bool(index) :]], joined or bool(index)
