"""Gradient descent: three kinds of step, their size, and the shape of the bowl."""

from dataclasses import replace

from core.data import columns
from core.data.dataset import Dataset
from core.regression import descent_race
from core.regression.cost_bowl import FARTHEST, START, Bowl, Offset
from core.regression.descent_rates import PERCENTS
from core.regression.gradient_descent import descend, gradient
from core.regression.observations import Observations, at_most
from pages.gradient_descent import drawing, race_view, rate_view, scaling_view
from ui import settings
from ui.code_box import show_code
from ui.controls import Controls
from ui.language import tr
from ui.lesson import Lesson
from ui.line_source import Named, choose_data, choose_rows
from ui.player.mount import Pointer, PointerHandler

EXPERIMENTS = {
    "sprint": {"read": 30},
    "marathon": {"read": 1200},
    "shrink": {"read": 1200, "shrink": True},
    "one-step": {"view": "rate", "rate": 50},
    "too-far": {"view": "rate", "rate": 105},
    "unscaled": {"view": "scaling"},
}
_PERCENT, _BATCHES = 10, [2, 5, 10, 20, 50, 100]


def require_columns(data: Dataset) -> None:
    columns.number_columns(data, least=2)


def show(lesson: Lesson) -> None:
    data = choose_data(lesson)
    views = {
        "race": (tr("Three descents race"), _race),
        "rate": (tr("The rate and its limit"), _rate),
        "scaling": (tr("Why scale x"), _scaling),
    }
    _, show_view = lesson.open_view(views)
    own = Controls(lesson.side.place.container())  # the open view's, above those of the data
    show_view(lesson, own, choose_rows(lesson, data, resets=["start"]))


def _race(lesson: Lesson, own: Controls, rows: Named) -> None:
    few = lesson.cached(at_most, rows.data, descent_race.MOST_ROWS)
    lesson.report(few.notices)
    percent, bowl, start = _percent(own, PERCENTS[-1]), _bowl(lesson, own, few), _start(own)
    batch = lesson.more.steps("batch", tr("Rows in a mini-batch"), _BATCHES, default=5)
    shrink = lesson.more.toggle(
        "shrink",
        tr("Shrink the noisy steps"),
        help=tr("In pass p, mini-batch and stochastic descent use the learning rate ÷ p."),
    )
    order = lesson.more.number("order", tr("Seed for the order of the rows"), 0, 9999, default=0)
    race = lesson.cached(
        descent_race.run_race, bowl, start, percent=percent, batch=batch, seed=order, shrink=shrink
    )
    lesson.report(race.notices)
    drawn = replace(rows, data=few)
    lesson.play(race_view.race_scene, drawn, bowl, start, race, percent, on_pointer=_restart(few))
    show_code(lesson, descend, gradient)


def _rate(lesson: Lesson, own: Controls, rows: Named) -> None:
    bowl = _bowl(lesson, own, rows.data)
    lesson.play(rate_view.rate_scene, bowl, _start(own), on_pointer=_restart(rows.data))
    show_code(lesson, Bowl.batch_path)


def _scaling(lesson: Lesson, own: Controls, rows: Named) -> None:
    percent, start = _percent(own, 99), _start(own)
    bowls = [lesson.cached(Bowl, rows.data, scaled) for scaled in (False, True)]
    lesson.play(scaling_view.scaling_scene, *bowls, start, percent, on_pointer=_restart(rows.data))
    show_code(lesson, Bowl.batch_path)


def _percent(own: Controls, most: int) -> int:
    return own.slider(
        "rate",
        tr("Learning rate, % of its limit"),
        PERCENTS[0],
        most,
        default=_PERCENT,
        help=tr("The learning rate sets the length of a step. From its limit up, descent fails."),
    )


def _bowl(lesson: Lesson, own: Controls, data: Observations) -> Bowl:
    scaled = own.toggle(
        "scale",
        tr("Standardise x first"),
        default=True,
        help=tr(
            "Subtract its mean and divide by its standard deviation. Results are converted back."
        ),
    )
    return lesson.cached(Bowl, data, scaled)


def _start(own: Controls) -> Offset:
    match settings.numbers("start", -FARTHEST, FARTHEST):
        case [u, v]:
            own.button(tr("Back to the first start"), {"start": None}, icon=":material/undo:")
            return u, v
    return START


def _restart(data: Observations) -> PointerHandler:
    def clicked(pointer: Pointer) -> dict[str, object]:
        return {"start": Bowl(data, pointer.name == drawing.SCALED).start_at(pointer.x, pointer.y)}

    return clicked
