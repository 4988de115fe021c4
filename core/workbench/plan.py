"""A visitor's say in a comparison."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval

Task = Literal["classification", "regression"]

SAMPLE_SIZES = (2_000, 10_000, 50_000)


@dataclass(frozen=True)
class Plan:
    """None leaves the choice to the workbench."""

    target: str
    task: Task | None = None
    folds: Literal[5, 10] = 5
    group: str | None = None  # rows that share its value stay on one side of every split
    time: str | None = None  # models train on earlier rows and are scored on later ones
    degree: Literal[1, 2, 3] = 1  # of the linear models' terms in the number columns
    sample: Literal[2_000, 10_000, 50_000] = 10_000  # the most rows to compare on
    seed: Annotated[int, Interval(ge=0, le=9999)] = 0
    # These reverse what the workbench would do on its own.
    keep: tuple[str, ...] = ()
    drop: tuple[str, ...] = ()
    copies_together: bool | None = None
    ids_together: bool = True  # an ID that repeats is the `group`, if there is no other
    skewing_steps: bool = False  # steps may choose rows by the target and a feature together
    keep_rare: bool = False  # classes too small to reach every fold
    blank_is_class: bool = False  # rows without a target are a class of their own
