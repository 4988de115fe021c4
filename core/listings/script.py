"""A script, and the parts that the lessons' scripts share.

A visitor's text enters a script only through `repr`, so that it stays text.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pprint import pformat

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..data.dataset import distinct_names
from ..errors import Notice

_IMPORT = re.compile(r"^(?:import|from) .*\n?", re.MULTILINE)

PREPARED_ONCE = Notice(
    "The script's file is prepared once, while the lesson refits your preparation steps for "
    "each fit. So some errors can differ."
)


@dataclass(frozen=True, eq=False)
class DataFile:
    """Numbers alone. A script takes its columns by place, so their names are for people."""

    name: str
    headings: Sequence[str]
    columns: Callable[[], Iterable[ArrayLike]]  # called only for the download

    def table(self) -> pd.DataFrame:
        return pd.DataFrame(dict(zip(distinct_names(self.headings), self.columns(), strict=True)))

    @property
    def reading(self) -> str:
        """The code that reads it into `table`."""
        return f'import pandas as pd\ntable = pd.read_csv("{self.name}")'


@dataclass(frozen=True, eq=False)
class Script:
    text: str
    file: DataFile | None = None
    notices: tuple[Notice, ...] = ()


def compose(*blocks: str) -> str:
    """The blocks that are not empty, as paragraphs, with their imports gathered at the top.

    >>> print(compose("from a import b\\nb()", "", "import c\\nc.d()"))
    import c
    from a import b
    <BLANKLINE>
    b()
    <BLANKLINE>
    c.d()
    """
    imports = {line.strip() for block in blocks for line in _IMPORT.findall(block)}
    top = "\n".join(sorted(imports, key=lambda line: (line.startswith("from"), line)))
    bodies = [_IMPORT.sub("", block).strip() for block in blocks]
    return "\n\n".join(filter(None, [top, *bodies]))


def assign(name: str, values: object, *, array: bool = False) -> str:
    """The statement that sets `name` to a list of plain values, or to an `array` of them.

    >>> assign("x", np.arange(3), array=True), assign("names", ["it's"])
    ('x = np.array([0, 1, 2])', 'names = ["it\\'s"]')
    """
    start = f"{name} = np.array(" if array else f"{name} = "
    plain = np.asarray(values).tolist() if array else values
    lines = pformat(plain, width=96 - len(start), compact=True)
    return start + lines.replace("\n", "\n" + " " * len(start)) + ")" * array
