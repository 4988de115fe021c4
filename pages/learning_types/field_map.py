"""The map of the field: each kind of learning, its tasks, and the lessons on them."""

from dataclasses import dataclass

import streamlit as st

from core.errors import phrase
from ui import settings
from ui.language import tr
from ui.lesson import Lesson


@dataclass(frozen=True)
class Task:
    name: str
    paths: str = ""  # of other lessons, with spaces between
    views: str = ""  # of this one


@dataclass(frozen=True)
class Branch:
    name: str
    data: str
    tasks: tuple[Task, ...] = ()


_SUPERVISED = Branch(
    phrase("Supervised"),
    phrase("Every example comes with its answer, the label."),
    (
        Task(
            phrase("Regression: predict a number"),
            "least-squares gradient-descent local-regression",
        ),
        Task(phrase("Classification: predict a class"), "logistic neighbours trees forests"),
        Task(phrase("Do well on new examples"), "overfitting regularization cross-validation"),
        Task(phrase("Judge the predictions"), "confusion roc models"),
    ),
)
_SEMI_SUPERVISED = Branch(
    phrase("Semi-supervised"),
    phrase("A few examples have a label, and many have none."),
    (Task(phrase("Spread the labels"), views="labels"),),
)
_REINFORCEMENT = Branch(
    phrase("Reinforcement learning"),
    phrase("No answers, only rewards for actions, as in a game. This course leaves it out."),
)
_BEFORE = Branch(
    phrase("Before any of them"),
    phrase("A method sees only numbers."),
    (Task(phrase("Prepare the examples"), "data features"),),
)
_UNSUPERVISED = Branch(
    phrase("Unsupervised"),
    phrase("No example has a label. The aim is their structure."),
    (
        Task(phrase("Clustering: find groups"), views="steps elbow"),
        Task(phrase("Find what occurs together"), views="rules"),
        Task(phrase("Describe with fewer numbers"), "pca svd"),
        Task(phrase("Find hidden causes"), "factors ica"),
        Task(phrase("Find unusual examples"), "forests"),
    ),
)
_COLUMNS = ((_SUPERVISED,), (_SEMI_SUPERVISED, _REINFORCEMENT, _BEFORE), (_UNSUPERVISED,))


def show_map(lesson: Lesson, views: dict[str, str]) -> None:
    """`views` has the labels of this lesson's tabs."""
    lesson.stage.info(
        tr("One question sorts the field: how many of the examples come with an answer?")
    )
    for column, branches in zip(lesson.stage.columns(len(_COLUMNS)), _COLUMNS, strict=True):
        for branch in branches:
            with column.container(border=True, gap="xsmall"):
                st.subheader(tr(branch.name), anchor=False)
                st.caption(tr(branch.data))
                for task in branch.tasks:
                    _show_task(lesson, task, views)


def _show_task(lesson: Lesson, task: Task, views: dict[str, str]) -> None:
    st.markdown(f"**{tr(task.name)}**")
    with st.container(horizontal=True, gap="xsmall"):
        for page in map(lesson.page, task.paths.split()):
            st.page_link(page, label=f":primary[{page.title}]")
        for view in task.views.split():
            query = {"view": view, "data": settings.text("data") or "simulated"}
            here = lesson.page("learning-types")
            st.page_link(here, label=f":primary[{views[view]}]", query_params=query)
