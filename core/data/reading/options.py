"""The visitor's say in how a file is read, and the reader's account of its own choices."""

import encodings.aliases
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ...errors import Notice
from ..dataset import Kind

SPACES, WIDE_SPACES, NO_SEPARATOR = " ", "  ", ""  # any run of blanks; two or more; one column
SEPARATORS = (",", ";", "\t", "|", "，", SPACES, WIDE_SPACES, NO_SEPARATOR)
ENCODINGS = sorted(
    name.replace("_", "-")
    for name in {*encodings.aliases.aliases.values(), "utf_8_sig"}
    if not name.endswith("_codec") and name not in ("rot_13", "mbcs")
)


@dataclass(frozen=True)
class ColumnOptions:
    kind: Kind | None = None
    missing: tuple[str, ...] = ()  # more cells that mean "missing", in any case or spelling
    decimal: str | None = None
    keep_spellings: bool = False  # "Yes" and "yes" stay two classes


@dataclass(frozen=True)
class ReadOptions:
    """None leaves the choice to the reader."""

    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    header_row: int | None = None  # counted from 1; 0 for a table without a header
    decimal: str | None = None  # "." or ","
    day_first: bool | None = None
    keep_footer: bool = False
    columns: Mapping[str, ColumnOptions] = field(default_factory=dict)

    def column(self, name: str) -> ColumnOptions:
        return self.columns.get(name, ColumnOptions())

    def with_columns(self, names: list[str], **changes: Any) -> "ReadOptions":
        changed = {name: replace(self.column(name), **changes) for name in names}
        return replace(self, columns={**self.columns, **changed})

    def with_missing(self, names: list[str], cells: list[str]) -> "ReadOptions":
        options = self
        for name in names:
            options = options.with_columns([name], missing=(*self.column(name).missing, *cells))
        return options


@dataclass(frozen=True)
class Finding:
    """Something that the reader did or doubts, and the options that would change it."""

    notice: Notice
    action: str = ""  # an English phrase that names the change
    options: ReadOptions | None = None
