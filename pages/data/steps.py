"""The list of preparation steps, and the before and after of each."""

import numpy as np
import streamlit as st

from core.data.dataset import Dataset, Kind
from core.data.preparing.effects import Effect, effect_of
from core.data.preparing.steps import MOST_STEPS, Stage, Step
from core.data.profile import Profile
from core.errors import InputError
from pages.data import forms
from ui import palette
from ui.grids import show_table
from ui.language import tr
from ui.messages import as_markdown, show_error, show_notices
from ui.my_data import MyData
from ui.player import mount
from ui.player.axes import Axis, shortened, span
from ui.player.panel import Panel
from ui.player.scene import Scene


def show(mine: MyData, table: Dataset) -> None:
    left, right = st.columns([2, 3], gap="medium")
    chosen = st.session_state.get(f"shown-step-{mine.version}", len(mine.stages) - 1)
    with left:
        for at, stage in enumerate(mine.stages):
            _show_line(mine, at, stage, chosen=at == chosen)
        with st.container(border=True):
            make = forms.step_form(table, mine.version)
            if st.button(tr("Add this step"), type="primary", width="stretch"):
                try:
                    add(mine, make())
                except InputError as error:
                    show_error(error)
    with right:
        if mine.stages:
            _show_effect(mine, mine.stages[chosen])
        else:
            st.info(tr("Add a step to see the table before and after it. Any step can be undone."))


def add(mine: MyData, step: Step) -> None:
    """Put `step` last, or raise the reason why it cannot be."""
    if len(mine.stages) >= MOST_STEPS:
        raise InputError("A table takes at most {most} steps. Undo one first.", most=MOST_STEPS)
    with st.spinner(tr("Looking at every row…")):
        stages = mine.staged([*mine.steps, step])
    if stages[-1].error:
        raise stages[-1].error
    mine.set_stages(stages)
    st.rerun()


def _show_line(mine: MyData, at: int, stage: Stage, *, chosen: bool) -> None:
    key = f"shown-step-{mine.version}"
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
        text = f"{at + 1}\\. {as_markdown(stage.step.describe())}"
        failed = ":red[:material/error:] " * bool(stage.error)
        st.markdown(failed + (f"**{text}**" if chosen else text), width="stretch")
        if not chosen and st.button(tr("Show"), key=f"show-{at}", type="tertiary"):
            st.session_state[key] = at
            st.rerun()
        if st.button(tr("Undo"), key=f"undo-{at}"):
            mine.set_stages(mine.staged(mine.steps[:at] + mine.steps[at + 1 :]))
            st.rerun()


def _show_effect(mine: MyData, stage: Stage) -> None:
    if stage.error:
        st.markdown(tr("This step no longer works, and is skipped."))
        show_error(stage.error)
        return
    effect = mine.cache(effect_of, stage)
    sides = [
        (tr("Before"), stage.before, effect.before),
        (tr("After"), stage.outcome.data, effect.after),
    ]
    for place, (title, data, excerpt) in zip(st.columns(2), sides, strict=True):
        rows, width = data.frame.shape
        with place:
            st.markdown(
                tr(
                    "**{title}** · rows: {rows:,} · columns: {width:,}",
                    title=title,
                    rows=rows,
                    width=width,
                )
            )
            show_table(excerpt, height=178 if len(excerpt) > 4 else "auto")
    if effect.changed_rows is not None:
        st.caption(tr("Rows with a changed cell: {count:,}.", count=effect.changed_rows))
    elif (dropped := len(stage.before.frame) - len(stage.outcome.data.frame)) >= 0 and (
        stage.before.kinds == stage.outcome.data.kinds
    ):
        st.caption(tr("Rows dropped: {count:,}.", count=dropped))
    show_notices(stage.outcome.notices)
    if effect.profiles:
        mount.play(mine.cache, _histograms, effect)


def _histograms(effect: Effect) -> Scene:
    assert effect.profiles is not None
    before, after = effect.profiles
    sides = [(tr("Before"), before, palette.GREY), (tr("After"), after, palette.BLUE)]
    return Scene([_histogram(*side) for side in sides], height=200)


def _histogram(title: str, column: Profile, color: str) -> Panel:
    if column.low is None or column.high is None:
        edges = np.arange(len(column.bars) + 1) - 0.5
        ticks = {float(at): shortened(text, 8) for at, text in enumerate(column.commonest)}
        x = Axis(column.name, span(edges), ticks=ticks)
    else:
        ends = (column.low, column.high) if column.high > column.low else span([column.low])
        edges = np.linspace(*ends, len(column.bars) + 1)
        x = Axis(column.name, span(edges), dates=column.kind is Kind.DATE)
    panel = Panel(title, x, Axis(tr("Rows"), (0, 1.05 * column.bars.max(initial=1))))
    panel.boxes(edges[:-1], 0, edges[1:], column.bars, color=color)
    return panel
