"""The control that picks many number columns of a table."""

from collections.abc import Sequence

from core.data.dataset import Dataset
from core.decomposition.pca_table import Plan
from ui.language import tr
from ui.lesson import Lesson


def choose_columns(
    lesson: Lesson,
    data: Dataset,
    plan: Plan,
    *,
    default: Sequence[str],
    most: int,
    resets: Sequence[str],
) -> list[str]:
    """The long list folds away. How many are in use, and why others are not, stays in view."""
    used = lesson.more.picks(
        "columns",
        tr("Columns to use"),
        list(data.frame.columns),
        among=plan.numbers,
        default=default[:most],
        most=most,
        resets=resets,
    )
    lesson.report(plan.notices(used))
    lesson.side.place.caption(
        tr(
            "Using {used:,} of {count:,} number columns. Choose them under More settings.",
            used=len(used),
            count=len(plan.numbers),
        )
    )
    return used
