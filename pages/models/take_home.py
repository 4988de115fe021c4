"""The download of the chosen model, its script and the recipe."""

import streamlit as st

from core.data.samples import SAMPLES, load_sample
from core.workbench import bundle, recipe
from core.workbench.recipe import File, Recipe
from pages.models.bench import Chosen
from pages.models.trial import tested_models
from ui import my_data
from ui.language import tr


def show(chosen: Chosen) -> None:
    problem, tested = chosen.problem, tested_models(chosen)
    names = list(chosen.comparison.results)
    script = bundle.script_for(problem, names, chosen.name, tested=chosen.name in tested)
    st.markdown(chosen.lesson.prose.sections["take-home"])
    mine, table = my_data.mine(), chosen.table
    source = mine.source if table is mine.table else None
    sample = "" if source else next(name for name in SAMPLES if load_sample(name) is table)
    steps = [stage.step for stage in mine.stages if not stage.error] if source else []

    def written() -> Recipe:
        """On the click, as a large file takes a moment to digest."""
        return Recipe(
            data=File.of(source.data, source.name, source.options) if source else sample,
            steps=recipe.stored_steps(steps),
            plan=problem.plan,
            models=tuple(chosen.comparison.outcomes),
            chosen=chosen.name,
            score=chosen.score,
            tested=tuple(tested),
        )

    with st.container():
        model = chosen.fitted()
    with st.container(horizontal=True):
        if model:
            st.download_button(
                tr("Download {model} with its code", model=chosen.title),
                lambda: bundle.make_bundle(problem, model, script, written()),
                "model.zip",
                "application/zip",
                type="primary",
                icon=":material/download:",
                on_click="ignore",
            )
        st.download_button(
            tr("Download the recipe alone"),
            lambda: written().to_json(),
            "recipe.json",
            "application/json",
            on_click="ignore",
        )
    st.subheader("train.py", anchor=False)
    st.code(script, height=420)
