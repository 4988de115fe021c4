"""The sweep over the rounds. After the last comes one more stop, which shows them all."""

from typing import Any

import numpy as np

from core.arrays import IntArray
from core.validation.rounds import Rounds, line_up
from core.validation.task import Task
from pages.cross_validation.words import score_axis, score_text
from ui import formats, palette
from ui.language import tr
from ui.player.axes import Axis, shortened, span, text_width
from ui.player.motion import Each, Part
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep

_MOST_DRAWN = 100
_CLASSES = (palette.GREY, palette.PINK, palette.ORANGE, palette.OLIVE)
_HALF = 0.38  # of a band's height
_TARGET, _GROUP = -0.2, -1.2  # where the bands above the rounds lie


def rounds_scene(task: Task, rounds: Rounds) -> Scene:
    count, drawn = len(rounds.scores), line_up(task, rounds, _MOST_DRAWN)
    bands: dict[float, str] = {at: tr("Round {number}", number=at) for at in range(1, count + 1)}
    bands |= {_TARGET: tr("To predict")} | (
        {} if task.groups is None else {_GROUP: tr("Row groups")}
    )
    down = max(count, 3) + 0.6, min(bands) - 0.6
    across = Axis(tr("The rows, sorted for this picture"), (0, len(drawn)), ticks={})
    room, plain = text_width(bands.values()) + 14, {"showgrid": False, "ticklabelstandoff": 4}
    side = Axis("", down, ticks=bands, extra=plain)
    rows = Panel(tr("Who trains and who is held out"), across, side, size=2.1)
    _draw_rounds(rows, task, rounds, drawn)
    _draw_rows(rows, task, rounds.rows[drawn])
    sweep = None
    if count > 1:
        numbers = np.arange(1, count + 1)
        veil = {"color": palette.PAPER, "opacity": 0.75}
        rows.boxes(0, 0.5, len(drawn), Each([*(numbers - 0.5), 0.5]), **veil)
        rows.boxes(0, Each([*(numbers + 0.5), count + 0.5]), len(drawn), count + 0.5, **veil)
        texts = [*map(str, numbers), tr("all rounds")]
        sweep = Sweep("round", tr("Round of validation"), range(1, count + 2), texts, count)
    leaks = bool(rounds.shared.any())
    verdicts = [_round_verdict(task, rounds, at) for at in range(count)]
    verdicts = [*verdicts, _final_verdict(task, rounds)] if sweep else verdicts
    if leaks:
        warning = tr("It may flatter: some groups have rows on both sides.")
        verdicts = [formats.sentences(verdict, warning) for verdict in verdicts]
    scores = _score_panel(task, rounds, Axis("", down, ticks={}), stops=len(verdicts))
    for panel, left in ((rows, room), (scores, 4)):  # level with each other, whatever the legends
        panel.layout["margin"] = {"l": left, "r": 8, "t": 50, "b": 42, "autoexpand": False}
    return Scene(
        [rows, scores],
        sweep,
        readouts=_readouts(task, rounds, stops=len(verdicts)),
        verdict=verdicts,
        tone="bad" if leaks else "plain",
        caption=formats.sentences(
            _about_scheme(task, rounds.scheme),
            _about_model(task),
            formats.sample_note(len(drawn), len(rounds.rows)),
        ),
    )


def _draw_rounds(panel: Panel, task: Task, rounds: Rounds, drawn: IntArray) -> None:
    numbers, tint = np.arange(1, len(rounds.scores) + 1), palette.tint(palette.TRAIN, 0.3)
    panel.boxes(0, numbers - 0.25, len(drawn), numbers + 0.25, color=tint, name=tr("Train"))
    x = np.flatnonzero(rounds.fold_of[drawn] >= 0)
    held = drawn[x]
    y, style = rounds.fold_of[held] + 1, {"color": palette.VALIDATION, "name": tr("Held out")}
    panel.boxes(x + 0.06, y - _HALF, x + 0.94, y + _HALF, **style)
    if task.levels:
        wrong = rounds.predicted[held] != task.design.y[rounds.rows[held]]
        at, name = (x[wrong] + 0.5, y[wrong]), tr("Predicted wrongly")
        panel.points(*at, color=palette.INK, symbol="x", size=9, outline=0.8, name=name)


def _draw_rows(panel: Panel, task: Task, rows: IntArray) -> None:
    """A bar as high as each row's y or class, and a block for each group."""
    y, floor = task.design.y[rows], _TARGET + _HALF
    tops = np.interp(y, span(y, margin=0), (floor - 0.25, _TARGET - _HALF))
    named = 0 < len(task.levels) <= len(_CLASSES)
    kinds = y.astype(int) if named else np.zeros(len(y), dtype=int)
    for kind in np.unique(kinds):
        x, name = np.flatnonzero(kinds == kind), shortened(task.levels[kind]) if named else None
        panel.boxes(x + 0.06, floor, x + 0.94, tops[x], color=_CLASSES[kind], name=name)
    if task.groups is not None:
        edges = np.flatnonzero(np.diff(task.groups[rows], prepend=-1, append=-1))
        left, right = edges[:-1] + 0.2, edges[1:] - 0.2
        panel.boxes(left, _GROUP - 0.2, right, _GROUP + 0.2, color=palette.SKY)


def _score_panel(task: Task, rounds: Rounds, down: Axis, *, stops: int) -> Panel:
    scores, numbers = rounds.scores, np.arange(1, len(rounds.scores) + 1)
    axis = score_axis(task, scores, rounds.baseline, margin=0.3)
    panel = Panel(tr("Each round's score"), axis, down)
    panel.cursor(x=rounds.baseline, color=palette.GREY, dash="dot", name=tr("No model"))
    done = np.minimum(np.arange(1, stops + 1), len(scores))
    mean = Each(rounds.running[done - 1])
    panel.cursor(x=mean, color=palette.tint(palette.VALIDATION, 0.6), name=tr("Average score"))
    x, y = Part(scores, end=done), Part(numbers, end=done)
    texts = Part([score_text(task, score) for score in scores], end=done)
    labelled: dict[str, Any] = {
        "mode": "markers+text",
        "text": texts,
        "textposition": "middle right",
    }
    panel.points(x, y, color=palette.VALIDATION, size=13, outline=1, **labelled)
    return panel


def _readouts(task: Task, rounds: Rounds, *, stops: int) -> list[Readout]:
    def each(texts: list[str], values: np.ndarray) -> list[str]:
        """The last stop gives the range."""
        ends = dict.fromkeys([texts[values.argmin()], texts[values.argmax()]])
        return [*texts, " – ".join(ends)][:stops]

    def counts(values: np.ndarray) -> list[str]:
        return each([formats.count(value) for value in values], values)

    if task.levels:
        name = shortened(task.levels[task.positive])
        make_up = Readout(tr("Of those: {name}", name=name), counts(rounds.make_up))
    else:
        make_up = Readout(tr("Their mean y"), each(formats.numbers(rounds.make_up), rounds.make_up))
    scores = each([score_text(task, score) for score in rounds.scores], rounds.scores)
    running = [score_text(task, mean) for mean in (*rounds.running, rounds.running[-1])]
    shared = [Readout(tr("Groups on both sides"), counts(rounds.shared))]
    return [
        Readout(tr("Rows held out"), counts(rounds.sizes)),
        make_up,
        *([] if task.groups is None else shared),
        Readout(tr("Score of a round"), scores, palette.VALIDATION),
        Readout(tr("Average score"), running[:stops]),
    ]


def _round_verdict(task: Task, rounds: Rounds, at: int) -> str:
    values = {
        "number": at + 1,
        "held": int(rounds.sizes[at]),
        "train": len(rounds.rows) - int(rounds.sizes[at]),
        "score": score_text(task, rounds.scores[at]),
    }
    if rounds.scheme == "holdout":
        return tr(
            "One split scores {score}, judged on {held:,} rows. The other {train:,} are "
            "never tested.",
            **values,
        )
    return tr(
        "Round {number} fits a new model on {train:,} rows, and scores {score} on the {held:,} "
        "that it never saw.",
        **values,
    )


def _final_verdict(task: Task, rounds: Rounds) -> str:
    return tr(
        "Every row is held out once. Single rounds score from {low} to {high}, and "
        "cross-validation reports their average: {mean}.",
        low=score_text(task, rounds.scores.min()),
        high=score_text(task, rounds.scores.max()),
        mean=score_text(task, rounds.running[-1]),
    )


def _about_scheme(task: Task, scheme: str) -> str:
    if scheme == "grouped" and task.groups is None:
        return tr(
            "No rows belong together here, so this is plain 5-fold. Try the patients with four "
            "visits each, or choose a table's column of groups."
        )
    if scheme == "grouped":
        return tr("Each group is held out whole, so the model is scored on groups it never met.")
    if scheme == "stratified":
        return tr("Each fold gets the same mix of classes, or of low and high values of y.")
    return ""


def _about_model(task: Task) -> str:
    if task.levels:
        return tr("The model is linear. “No model” always answers with the commonest class.")
    return tr("The model is linear. “No model” always answers with the mean. Lower is better.")
