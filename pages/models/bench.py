"""One visitor's comparisons. They live in the session, so they outlast a change of page."""

import threading
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st
from sklearn.pipeline import Pipeline

from core.data.dataset import Dataset
from core.workbench import final
from core.workbench.compare import Comparison, Failure, Result, cross_validate
from core.workbench.plan import Plan
from core.workbench.problem import Problem
from ui.budget import UPLOADS
from ui.jobs import Job, show_progress
from ui.language import tr
from ui.lesson import Lesson

T = TypeVar("T")

_MOST_STUDIES, _MOST_JOBS = 4, 8
_MOMENT = 0.25  # seconds for which a page waits for a new job, before it shows a progress bar


@dataclass(eq=False)
class Study:
    problem: Problem
    lane: threading.Lock
    outcomes: dict[str, Result | Failure] = field(default_factory=dict)
    job: Job[None] | None = None
    asked: Sequence[str] = ()  # of `job`
    follow_ups: dict[Hashable, Job[Any]] = field(default_factory=dict)
    _shown: Comparison | None = None

    def compare(self, names: Sequence[str]) -> Comparison:
        """The outcomes so far. Work starts on the others, unless the visitor has stopped it."""
        missing = [name for name in names if name not in self.outcomes]
        if (
            self.job
            and self.job.running
            and missing != [n for n in self.asked if n not in self.outcomes]
        ):
            self.pause()
        if missing and not (self.job and (self.job.running or self.job.stopped or self.job.error)):
            self.asked, self.job = missing, Job(lambda job: self._cross_validate(job, missing))
        known = {name: self.outcomes[name] for name in names if name in self.outcomes}
        if self._shown is None or self._shown.outcomes.keys() != known.keys():
            self._shown = Comparison(self.problem, known)  # caches know it by its identity
        return self._shown

    def _cross_validate(self, job: Job[None], names: Sequence[str]) -> None:
        for name, outcome in cross_validate(self.problem, names, job.run):
            self.outcomes.setdefault(name, outcome)
            job.news += 1

    def pause(self) -> None:
        """Stop comparing, until `compare` is next called."""
        if self.job:
            self.job.stop()
        self.job = None

    def set_aside(self) -> None:
        """Stop all work on it. What is finished stays."""
        self.pause()
        for key in [key for key, job in self.follow_ups.items() if job.running]:
            self.follow_ups.pop(key).stop()

    def follow_up(
        self,
        key: Hashable,
        text: str,
        work: Callable[[Job[T]], T],
        *,
        tasks: int,
        long: bool = True,
    ) -> T | None:
        """The result of more work on this study, or None with its progress on the page."""
        job = self.follow_ups.pop(key, None)
        if job is None:
            job = Job(work, self.lane if long else None)
            job.wait(_MOMENT)
        self.follow_ups[key] = job
        if len(self.follow_ups) > _MOST_JOBS:
            self.follow_ups.pop(next(iter(self.follow_ups))).stop()
        if job.running:
            show_progress(job, text, tasks=tasks)
            return None
        if (job.stopped or job.error) and st.button(tr("Start again"), key=f"again-{id(job)}"):
            del self.follow_ups[key]
            st.rerun()
        if job.error:
            raise job.error
        return job.result


@dataclass(frozen=True, eq=False)
class Chosen:
    """The model that the visitor is looking into."""

    lesson: Lesson
    table: Dataset
    study: Study
    comparison: Comparison
    name: str
    score: str

    @property
    def problem(self) -> Problem:
        return self.study.problem

    @property
    def result(self) -> Result:
        return self.comparison.results[self.name]

    @property
    def title(self) -> str:
        return tr(self.problem.models[self.name].name)

    def fitted(self) -> Pipeline | None:
        """Its pipeline, fitted on every row, once that is done."""
        problem, name, best = self.problem, self.name, self.result.best
        text = tr("Fitting {model} on all {rows:,} rows…", model=self.title, rows=len(problem.rows))
        return self.study.follow_up(
            ("fit", name), text, lambda job: final.fit_on_all(problem, name, best, job.run), tasks=1
        )


@dataclass
class Bench:
    studies: dict[tuple[Dataset, Plan], Study] = field(default_factory=dict)
    lane: threading.Lock = field(default_factory=threading.Lock)

    def study(self, table: Dataset, plan: Plan, pose: Callable[[], Problem]) -> Study:
        """This plan's study. Work on the others pauses, and the oldest are forgotten."""
        study = self.studies.pop((table, plan), None) or Study(pose(), self.lane)
        for other in self.studies.values():
            other.set_aside()
        self.studies = dict([*self.studies.items(), ((table, plan), study)][-_MOST_STUDIES:])
        return study

    def __del__(self) -> None:
        """The visitor's session has ended, so nobody waits for its fits."""
        for study in self.studies.values():
            study.set_aside()


def bench() -> Bench:
    UPLOADS.enrol()
    return st.session_state.setdefault("bench", Bench())
