"""Factor analysis: from hidden causes to columns, and back."""

from core.data import columns
from core.data.dataset import Dataset
from core.decomposition import factor_em, factor_noise, factor_rotation, factor_table, factors
from pages.factors import climb, count, loadings, noise, ranking, story
from pages.factors.inputs import Inputs
from ui.code_box import show_code
from ui.grids import show_table
from ui.language import tr
from ui.lesson import Lesson

EXPERIMENTS = {
    "climb": {"view": "em"},
    "noisy": {"view": "pca", "added": 5},
    "turn": {"view": "loadings", "abilities": 2},
    "luck": {"view": "count", "abilities": 0},
}
_LISTED_ROWS = 200


def require_columns(data: Dataset) -> None:
    columns.number_columns(data, least=factors.LEAST_COLUMNS)


def show(lesson: Lesson) -> None:
    inputs = Inputs(lesson)
    views = {
        "story": (tr("From cause to columns"), _story),
        "em": (tr("The way back: EM"), _em),
        "ranking": (tr("Scores and ranking"), _ranking),
        "pca": (tr("Beside PCA"), _beside_pca),
        "count": (tr("How many factors"), _count),
        "loadings": (tr("Loadings and rotation"), _loadings),
    }
    _, show_view = lesson.open_view(views)
    with lesson.waiting(tr("Finding the factors…"), slow=inputs.slow):
        show_view(lesson, inputs)


def _story(lesson: Lesson, inputs: Inputs) -> None:
    model = inputs.model(1)
    likely = factor_table.strongest(model, 4).tolist()
    x = inputs.column("x", tr("First column"), likely[0])
    # A column with some noise shows the last stage better than the second best would.
    y = inputs.column("y", tr("Second column"), [at for at in likely if at != x][-1], taken=x)
    lesson.play(story.story_scene, inputs.study, model, (x, y), inputs.seed)


def _em(lesson: Lesson, inputs: Inputs) -> None:
    best = inputs.model(1)
    steps = lesson.cached(factor_em.climb, best, seed=inputs.seed)
    lesson.play(climb.climb_scene, inputs.study, steps, best, inputs.ability)
    show_code(lesson, factor_em.em_step, factor_em.climb)


def _ranking(lesson: Lesson, inputs: Inputs) -> None:
    data, study, number = inputs.data, inputs.study, inputs.factor_count()
    model = lesson.cached(factor_rotation.varimax, inputs.model(number))
    names, name = factor_table.factor_names(number), "F1"
    if number > 1:
        name = lesson.side.pick("by", tr("Rank by factor"), names, default=name)
    ranked = lesson.cached(factor_table.rank_rows, study, model, names.index(name))
    lesson.play(ranking.ranking_scene, study, model, ranked)
    label = tr("Download every row's factor scores and rank")
    lesson.download(label, "scores.csv", lambda: factor_table.ranking_table(data, study, ranked))
    top = lesson.cached(factor_table.ranking_table, data, study, ranked, _LISTED_ROWS)
    with lesson.stage:
        show_table(top.round(dict.fromkeys(top.columns[2 : 2 + number], 2)), hide_index=True)


def _beside_pca(lesson: Lesson, inputs: Inputs) -> None:
    likely = int(factor_table.strongest(inputs.model(1), 4)[-1])
    column = inputs.column("noisy", tr("Column to add noise to"), likely)
    again = lesson.side.toggle(
        "restandardize",
        tr("Standardise again before PCA"),
        help=tr("Shrink the noisy column back to the size of the others."),
    )
    drowning = lesson.cached(
        factor_noise.drown, inputs.study, column, restandardize=again, seed=inputs.seed
    )
    lesson.play(noise.noise_scene, inputs.study, drowning)


def _count(lesson: Lesson, inputs: Inputs) -> None:
    study = inputs.study
    counts = range(factor_table.offered_factors(study) + 1)
    models = [lesson.cached(factor_table.fit_study, study, number) for number in counts]
    number = lesson.play(count.count_scene, study, inputs.parallel(), models)
    lesson.report(models[int(number or 0)].notices)


def _loadings(lesson: Lesson, inputs: Inputs) -> None:
    study, model = inputs.study, inputs.model(inputs.factor_count())
    lesson.play(loadings.loadings_scene, study, model)
    label = tr("Download the loadings and uniquenesses")
    lesson.download(label, "loadings.csv", lambda: factor_table.loadings_table(study, model))
