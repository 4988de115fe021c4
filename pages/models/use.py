"""Predictions for a typed case, or for a file of new rows."""

import datetime

import pandas as pd
import streamlit as st
from sklearn.pipeline import Pipeline
from streamlit.delta_generator import DeltaGenerator

from core.data.dataset import Kind
from core.workbench import new_rows
from core.workbench.mistakes import find_mistakes
from core.workbench.predicting import beside_rows, predict
from pages.models.bench import Chosen
from ui import formats
from ui.controls import Controls
from ui.grids import show_table
from ui.language import tr
from ui.messages import literal, show_notices
from ui.uploads import take_file

_MOST_BOXES, _MOST_CHOICES, _ACROSS = 100, 500, 4
_FIRST_DAY, _LAST_DAY = datetime.date(1, 1, 1), datetime.date(9999, 12, 31)


def show(chosen: Chosen) -> None:
    ways = {"case": tr("Type in one case"), "file": tr("Upload new rows")}
    way = Controls(st.container(width=380)).choice("new", tr("New rows"), ways, buttons=True)
    with st.container():
        model = chosen.fitted()
    if model:
        (_one_case if way == "case" else _many_rows)(chosen, model)


def _one_case(chosen: Chosen, model: Pipeline) -> None:
    problem, answer = chosen.problem, st.container()
    start = chosen.lesson.cached(new_rows.typical_row, problem)
    if len(start) > _MOST_BOXES:
        st.info(tr("There are too many columns to type in. Upload the case as a file."))
        return
    places = [box for _ in range(0, len(start), _ACROSS) for box in st.columns(_ACROSS)]
    typed = {
        name: pd.Series([_box(chosen, place, name, value)], dtype=problem.inputs[name].dtype)
        for place, (name, value) in zip(places, start.items(), strict=False)
    }
    case = new_rows.checked(problem, pd.DataFrame(typed), pd.DataFrame())
    (found,) = predict(model, case.inputs, problem.target.class_list)
    name, levels = literal(problem.target.label), problem.target.levels
    if levels:
        order = (-found).argsort(kind="stable")[:4]
        shares = " · ".join(f"{literal(levels[at])} {formats.percent(found[at])}" for at in order)
        value, note = literal(levels[order[0]]), tr("Probabilities: {shares}", shares=shares)
    else:
        _, most = chosen.lesson.cached(find_mistakes, problem, chosen.result).typical_errors
        value = formats.number(found[0], 4)
        note = tr(
            "Nine in ten of its validation errors were under {most}.", most=formats.number(most)
        )
    with answer:
        said = tr(
            "{model} predicts {name}: **{value}**", model=chosen.title, name=name, value=value
        )
        st.success(f"{said}\n\n{note}")
    show_notices(case.notices)


def _box(chosen: Chosen, place: DeltaGenerator, name: str, start: object) -> object:
    """What a visitor types is theirs, so it stays out of the URL."""
    problem, label = chosen.problem, literal(name)
    key, kind = f"case-{hash((name, start)):x}", problem.inputs[name].dtype.kind
    if kind == "f":
        number = start if isinstance(start, float) else None
        return place.number_input(label, value=number, step=1.0, format="%g", key=key)
    if isinstance(start, pd.Timestamp):
        day = place.date_input(label, start.date(), _FIRST_DAY, _LAST_DAY, key=key)
        return day and datetime.datetime.combine(day, start.time())
    if problem.survey.lineage.kinds[name] is Kind.TEXT:
        return place.text_input(label, str(start or ""), key=key).strip() or None
    levels = sorted(problem.seen[name][:_MOST_CHOICES])
    at = levels.index(start) if start in levels else None
    return place.selectbox(label, levels, at, accept_new_options=True, key=key)


def _many_rows(chosen: Chosen, model: Pipeline) -> None:
    lesson, problem = chosen.lesson, chosen.problem
    if file := take_file(tr("A file with the same columns, in any order"), "new-rows"):
        st.session_state["new-rows"] = file
        st.rerun()
    if not (file := st.session_state.get("new-rows")):
        return
    lesson.keep_private()
    with lesson.waiting(tr("Reading the file…"), slow=len(file[0]) > 10**7):
        rows = lesson.cached(new_rows.read_new_rows, problem, *file)
    task = (model, rows.inputs, problem.target.class_list)
    found = chosen.study.follow_up(
        ("predict", chosen.name, rows),
        tr("Predicting…"),
        lambda job: next(job.run(predict, [task])),
        tasks=1,
    )
    if found is None:
        return
    predicted = tr("Predicted {name}", name="{name}")
    chance = tr("Probability of {level}", level="{level}")

    def table(part: slice) -> pd.DataFrame:
        given = rows.given.iloc[part]
        return beside_rows(problem.target, given, found[part], predicted=predicted, chance=chance)

    st.markdown(tr("{name}, rows: {rows:,}", name=literal(file[1]), rows=len(found)))
    show_notices(rows.notices)
    lesson.download(tr("Download with predictions"), "predictions.csv", lambda: table(slice(None)))
    first, width = table(slice(200)), rows.given.shape[1]
    show_table(pd.concat([first.iloc[:, width:], first.iloc[:, :width]], axis=1), hide_index=True)
