"""The cocktail party: sweep the solver's iterations."""

from collections.abc import Callable, Mapping
from typing import ParamSpec, TypeVar

from core.arrays import require_rows
from core.data import columns
from core.data.dataset import Dataset
from core.decomposition import ica_steps
from core.decomposition.ica_removal import remove_outputs
from core.decomposition.ica_solvers import fastica, likelihood
from core.decomposition.ica_study import Study, compare_solvers, study_unmixing
from core.decomposition.ica_tables import as_table
from core.decomposition.whitening import ROWS_PER_CHANNEL, whiten
from core.errors import InputError
from core.listings.ica import Solver, unmixing_script
from core.sound.mixture import Mixture
from core.sound.room import moved
from pages.ica import floor, inputs, listening, names, removal, solvers, steps, unmix
from pages.ica.inputs import Party, Speakers
from pages.ica.listening import Group
from ui.code_box import show_code
from ui.language import tr
from ui.lesson import Lesson
from ui.player.mount import Pointer

P = ParamSpec("P")
T = TypeVar("T")

EXPERIMENTS: dict[str, dict[str, object]] = {
    "pca": {"view": "solvers", "hear": "pca-1"},
    "too-few": {"microphones": 2, "view": "room", "hear": "output-1"},
    "delays": {"delays": True, "hear": "output-1"},
    "gaussian": {"data": "noise", "seed": 5, "hear": "output-1"},
    "sigmoid": {"data": "waves", "solver": "sigmoid", "hear": "output-1"},
    "eeg": {"data": "eeg", "view": "remove"},
}

_SLOW_VALUES = 1_000_000


def require_columns(data: Dataset) -> None:
    columns.number_columns(data, least=2)
    require_rows(len(data.frame), least=2 * ROWS_PER_CHANNEL)


def show(lesson: Lesson) -> None:
    chosen = inputs.choose(lesson)
    if chosen is None:
        return
    views = {
        "unmix": (tr("Unmix"), _unmix),
        "room": (tr("The room"), _room),
        "steps": (tr("Three steps"), _steps),
        "solvers": (tr("Solvers and PCA"), _solvers),
        "remove": (tr("Remove and mix back"), _remove),
    }
    if not isinstance(chosen, Speakers):
        del views["room"]
    view = lesson.tabs({view: label for view, (label, _) in views.items()})
    if isinstance(chosen, Speakers):
        chosen = inputs.gather(lesson, chosen, adjustable=view != "steps")
    views[view][1](lesson, chosen)


def _unmix(lesson: Lesson, party: Party) -> None:
    solver = _solver(lesson)
    study = _study(lesson, party, solver)
    iteration = lesson.play(unmix.unmix_scene, study, party.names)
    _hand_over(lesson, study, iteration)
    _show_code(lesson, party, study, solver, iteration)


def _room(lesson: Lesson, party: Party) -> None:
    layout = party.layout
    assert layout is not None

    def drag(pointer: Pointer) -> Mapping[str, object]:
        places = {"speakers": layout.speakers, "mics": layout.microphones}.get(pointer.name)
        if places is None or pointer.index is None or not pointer.dragged:
            return {}
        return {pointer.name: moved(places, pointer.index, pointer.x, pointer.y), "iteration": None}

    solver = _solver(lesson)
    try:
        study = _study(lesson, party, solver)
    except InputError:  # the room must stay on show, so that it can be put right
        study = None
    lesson.side.button(
        tr("Put everything back"), {"speakers": None, "mics": None}, icon=":material/restart_alt:"
    )
    lesson.play(floor.room_scene, layout, study, party.names, on_pointer=drag)
    if study:
        _hand_over(lesson, study, None)
        _show_code(lesson, party, study, solver, None)


def _steps(lesson: Lesson, party: Party) -> None:
    pair = lesson.cached(ica_steps.first_pair, party.mixture)
    lesson.play(steps.steps_scene, pair, lesson.cached(ica_steps.take_steps, pair), party.names)
    show_code(lesson, whiten, ica_steps.take_steps)


def _solvers(lesson: Lesson, party: Party) -> None:
    mixture = party.mixture
    comparison = _patiently(lesson, mixture, compare_solvers, mixture, seed=_start(lesson))
    for study in comparison.studies.values():
        lesson.report(study.notices)
    lesson.play(solvers.solvers_scene, comparison, party.names)
    if mixture.audible:
        groups = listening.originals(lesson, mixture)
        for method, label in {"pca": "PCA", **names.solvers()}.items():
            groups.append(Group(method, label, mixture, comparison.outputs[method].weights[-1]))
        listening.listen(lesson, groups)
        listening.download(lesson, groups)
    show_code(lesson, fastica, likelihood)


def _remove(lesson: Lesson, party: Party) -> None:
    study, mixture = _study(lesson, party, _solver(lesson)), party.mixture
    labels = party.names.of(study.outputs)
    default = [labels[at] for at in party.unwanted]
    chosen = lesson.side.picks("remove", tr("Outputs to remove"), labels, default=default)
    result = lesson.cached(remove_outputs, study, [labels.index(label) for label in chosen])
    percent = lesson.play(removal.removal_scene, study, result, party.names)
    if mixture.audible:
        before, label = listening.originals(lesson, mixture), tr("Mixed back")
        listening.listen(
            lesson, [*before, Group("cleaned", label, mixture, result.weights_at(percent))]
        )
        listening.download(lesson, [Group("cleaned", label, mixture, result.weights_at(None))])
    else:
        lesson.download(
            tr("Download the cleaned channels"),
            "ica-cleaned.csv",
            lambda: as_table(
                mixture, mixture.remixed(result.weights_at(None)), party.names.channels
            ),
        )
    show_code(lesson, remove_outputs)


def _solver(lesson: Lesson) -> Solver:
    method = lesson.side.choice("solver", tr("ICA solver"), names.solvers(), resets=["iteration"])
    return Solver(method, _start(lesson))


def _study(lesson: Lesson, party: Party, solver: Solver) -> Study:
    mixture, (method, seed) = party.mixture, solver
    study = _patiently(lesson, mixture, study_unmixing, mixture, method=method, seed=seed)
    lesson.report(study.notices)
    return study


def _show_code(
    lesson: Lesson, party: Party, study: Study, solver: Solver, iteration: float | None
) -> None:
    channels, sources = party.names.channels, party.names.sources
    show_code(
        lesson,
        fastica if solver.method == "fastica" else likelihood,
        script=lambda: unmixing_script(study, solver, iteration, channels, sources),
    )


def _start(lesson: Lesson) -> int | None:
    """The seed of the solver's first guess, or None for the channels themselves."""
    number = lesson.more.number(
        "guess",
        tr("First guess"),
        0,
        99,
        default=0,
        resets=["iteration"],
        help=tr("0 starts from the channels as they are. Any other number is a random rotation."),
    )
    return number or None


def _patiently(
    lesson: Lesson, mixture: Mixture, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs
) -> T:
    slow = mixture.channels.size > _SLOW_VALUES
    with lesson.waiting(tr("Unmixing…"), slow=slow):
        return lesson.cached(function, *args, **kwargs)


def _hand_over(lesson: Lesson, study: Study, iteration: float | None) -> None:
    """The outputs: to hear as they are at `iteration`, and to download as they end."""
    mixture, finished = study.mixture, study.weights_at(None)
    if not mixture.audible:
        labels = names.numbered_outputs(study.outputs)
        lesson.download(
            tr("Download the finished outputs"),
            "ica-outputs.csv",
            lambda: as_table(mixture, mixture.outputs(finished), labels),
        )
        return
    before, label = listening.originals(lesson, mixture), tr("Outputs")
    listening.listen(
        lesson, [*before, Group("output", label, mixture, study.weights_at(iteration))]
    )
    listening.download(lesson, [*before, Group("output", label, mixture, finished)])
