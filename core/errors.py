"""What the core says to people. Each message keeps its English template, to be translated."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

Level = Literal["info", "warning"]


class InputError(ValueError):
    """The input cannot give an answer. The message names the cause and, if any, the cure.

    >>> str(InputError("Need {least} rows.", least=5))
    'Need 5 rows.'
    """

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template.format(**values))
        self.template = template
        self.values = values

    def __reduce__(self) -> tuple[object, ...]:
        """So that it keeps its template on the way out of another process."""
        return partial(InputError, self.template, **self.values), ()


@dataclass(frozen=True, init=False)
class Notice:
    """Something that a function did on its own, or that the reader of its result should know."""

    template: str
    values: dict[str, object]
    level: Level

    def __init__(self, template: str, /, *, level: Level = "info", **values: object) -> None:
        object.__setattr__(self, "template", template)
        object.__setattr__(self, "values", values)
        object.__setattr__(self, "level", level)

    def __str__(self) -> str:
        return self.template.format(**self.values)


def phrase(template: str) -> str:
    """Mark English text for the catalogue where it is defined. `tr` translates it when shown."""
    return template


def listed(items: Sequence[str], most: int = 4) -> str:
    """A few names or cells for a message.

    >>> listed(list("abcde"))
    'a, b, c, d, …'
    """
    shown = [item if len(item) <= 60 else item[:59] + "…" for item in items[:most]]
    return ", ".join(shown + ["…"] * (len(items) > most))
