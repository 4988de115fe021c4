"""The pipeline as a diagram, with one row's values on their way through it."""

from html import escape
from pathlib import Path

import streamlit as st

from core.workbench.anatomy import Feature, Trace, trace_row
from core.workbench.problem import Problem
from pages.models import words
from pages.models.bench import Chosen
from ui import formats
from ui.controls import Controls
from ui.language import tr
from ui.player.axes import shortened

_STYLE = f"<style>{Path(__file__).with_name('diagram.css').read_text('utf-8')}</style>"
_MOST_LANES, _MOST_NUMBERS = 30, 5


def show(chosen: Chosen) -> None:
    if not (model := chosen.fitted()):
        return
    problem = chosen.problem
    box = Controls(st.container(width=260))
    wanted = box.number("row", tr("Follow row"), 1, int(problem.rows[-1]) + 1, default=1)
    row = int(problem.rows.searchsorted(wanted - 1))
    if problem.rows[row] != wanted - 1:
        st.caption(tr("That row is set aside, so this is row {row}.", row=problem.rows[row] + 1))
    trace = chosen.lesson.cached(trace_row, problem, model, row)
    st.html(_STYLE + _diagram(chosen, trace, row))
    st.caption(
        tr(
            "A scaled number counts standard deviations from the mean. In the comparison, every "
            "box is fitted afresh on each fold's training rows."
        )
    )


def _tag(kind: str, *lines: str, style: str = "") -> str:
    """A box of text. Its first line stands out."""
    inner = "".join(f"<span>{escape(shortened(line, 70))}</span>" for line in lines if line)
    return f'<div class="{kind}" style="{style}">{inner}</div>'


def _diagram(chosen: Chosen, trace: Trace, row: int) -> str:
    problem, lanes = chosen.problem, list(trace.numbers)[:_MOST_LANES]
    hidden = len(trace.numbers) - len(lanes)
    titles = [tr("The row"), tr("Preparation"), tr("What the model sees"), tr("Model")]
    parts = [_tag("head", title) for title in [*titles, tr("Prediction")]]
    for name in lanes:
        sources, steps = problem.survey.lineage.needed_for([name])
        given = ", ".join(words.cell(trace.given[source]) for source in sources)
        stepped = tr("Your steps give {value}", value=words.cell(trace.stepped[name]))
        seen = [_number(*pair) for pair in trace.numbers[name]]
        seen[_MOST_NUMBERS:] = ["…"] * (len(seen) > _MOST_NUMBERS)
        parts += [
            _tag("given", ", ".join(sources), given),
            _tag("step", stepped * bool(steps), _way(problem, name)),
            _tag("seen", *seen or ["0"]),
        ]
    if hidden:
        parts.append(_tag("given more", tr("More columns: {count:,}", count=hidden)))
    tall, model = f"grid-row: 2 / span {len(lanes)}", problem.models[chosen.name]
    setting = f"{tr(model.axis)}: {model.grid[chosen.result.best]:g}" if model.setting else ""
    width = tr("Numbers in: {count:,}", count=trace.width)
    parts.append(_tag("model", chosen.title, setting, width, style=tall))
    parts.append(_tag("answer", *_answer(problem, trace, row), style=tall))
    return f'<div class="pipeline">{"".join(parts)}</div>'


def _way(problem: Problem, name: str) -> str:
    ways = {
        "number": tr("Fill a gap with the median, then scale"),
        "category": tr("One-hot encode"),
        "date": tr("Take the date apart, then scale"),
        "text": tr("Weigh its words by TF-IDF"),
    }
    return next(ways[kind] for kind, names in problem.columns.items() if name in names)


def _number(feature: Feature, value: float) -> str:
    if feature.kind in ("level", "rare", "blank", "gap"):
        return f"[{words.detail(feature).removeprefix('= ')}] 1"
    return f"{words.detail(feature)} {formats.fixed(value, 2)}".strip()


def _answer(problem: Problem, trace: Trace, row: int) -> list[str]:
    target = problem.target
    actual = tr(
        "Actual: {value}", value=words.cell(target.labels(problem.truth[[row]]).tolist()[0])
    )
    if not target.levels:
        return [formats.number(trace.answer[0], 4), actual]
    order = (-trace.answer).argsort(kind="stable")[:3]
    shares = [f"{target.levels[at]}: {formats.percent(trace.answer[at])}" for at in order]
    return [target.levels[order[0]], *shares, actual]
