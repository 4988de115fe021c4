"""The page's own uploader: a table opens, and a recipe restores an experiment with its data."""

from dataclasses import asdict

import streamlit as st

from core.data.dataset import Dataset
from core.data.preparing.steps import Step, prepare
from core.data.samples import SAMPLES, load_sample
from core.data.tables import read_table
from core.errors import InputError, Notice
from core.workbench import problem as problems
from core.workbench.models import BASELINE
from core.workbench.recipe import File, Recipe, read_recipe
from pages.models.choices import as_settings
from pages.models.trial import opening, openings
from ui import my_data, settings
from ui.budget import UPLOADS
from ui.language import tr
from ui.lesson import MINE, Lesson
from ui.messages import literal, show_error, show_notices
from ui.my_data import Source
from ui.uploads import take_file

_PENDING, _SAID = "recipe", "restoring-said"


def awaits_data(lesson: Lesson) -> bool:
    """Take any new file. True while a recipe waits for its data."""
    with st.sidebar:
        file = take_file(tr("Upload a table, or a recipe"), "bench-file")
    if file:
        _attempt(*file)
    with lesson.stage.container():
        said = st.session_state.get(_SAID)
        if isinstance(said, InputError):
            show_error(said)
        elif said:
            show_notices([said])
        if said:
            st.button(
                tr("Close"), key="close-said", on_click=st.session_state.pop, args=(_SAID, None)
            )
    if _PENDING not in st.session_state:
        return False
    with lesson.stage:
        _ask_for_data(st.session_state[_PENDING][0].data)
    return True


def _ask_for_data(wanted: File) -> None:
    st.info(tr("The recipe was made with {name}. Upload that file.", name=literal(wanted.name)))
    if file := take_file(tr("Upload a table"), "recipe-data"):
        _attempt(*file)
    with st.container(horizontal=True):
        source = my_data.mine().source
        if source and st.button(tr("Use it on the open table")):
            _attempt(source.data, source.name)
        st.button(tr("Forget the recipe"), on_click=st.session_state.pop, args=(_PENDING, None))


def _attempt(data: bytes, name: str) -> None:
    """Whatever goes wrong, the table and the results that are open stay."""
    st.session_state.pop(_SAID, None)
    try:
        with st.spinner(tr("Reading the file…")):
            _open(data, name)
    except InputError as error:
        st.session_state[_SAID] = error.with_traceback(None)
    st.rerun()


def _open(data: bytes, name: str) -> None:
    mine = my_data.mine()
    if name.lower().endswith((".json", ".zip")):
        recipe, steps = read_recipe(data)
        if not isinstance(recipe.data, File):
            _restore_sample(recipe)
        elif mine.source and recipe.data.is_of(mine.source.data):
            _restore(recipe, steps, mine.source.data, mine.source.name)
        else:
            st.session_state[_PENDING] = recipe, steps
    elif pending := st.session_state.get(_PENDING):
        _restore(pending[0], pending[1], data, name)
    else:
        mine.open(Source(data, name))
        if mine.refused:
            raise mine.refused[1]
        settings.forget_pages()
        settings.change({"data": MINE}, reset=True)


def _restore_sample(recipe: Recipe) -> None:
    if recipe.data not in SAMPLES or recipe.steps:
        raise InputError("The recipe is damaged: {place} is missing or not valid.", place="data")
    table = load_sample(recipe.data)
    _apply(recipe, table, str(recipe.data), problems.survey_table(table, [], recipe.plan))


def _restore(recipe: Recipe, steps: list[Step], data: bytes, name: str) -> None:
    assert isinstance(recipe.data, File)
    read = read_table(data, name, recipe.data.reading)
    stages = prepare(read, steps)
    for error in (stage.error for stage in stages if stage.error):
        raise error
    survey = problems.survey_table(read, stages, recipe.plan)
    UPLOADS.admit(data, read, stages)  # before any setting changes
    _apply(recipe, stages[-1].outcome.data if stages else read, MINE, survey)
    my_data.mine().adopt(Source(data, name, recipe.data.reading), read, stages)
    settings.forget_pages()
    if not recipe.data.is_of(data):
        st.session_state[_SAID] = Notice(
            "This file differs from the recipe's {name}, so the scores may differ too.",
            level="warning",
            name=recipe.data.name,
        )


def _apply(recipe: Recipe, table: Dataset, data: str, survey: problems.Survey) -> None:
    plan = recipe.plan
    problem = problems.pose(survey, plan)
    offered = [name for name in problem.models if name != BASELINE]
    if not {*recipe.models, *recipe.tested} <= {*offered, BASELINE}:
        raise InputError("The recipe is damaged: {place} is missing or not valid.", place="models")
    places = [place for place, name in enumerate(offered) if name in recipe.models]
    looking = {"data": data, "models": places, "model": recipe.chosen, "score": recipe.score}
    settings.change(looking | as_settings(table, asdict(plan)), reset=True)
    openings(problem).extend(opening(table, problem, name) for name in recipe.tested)
    st.session_state.pop(_PENDING, None)
