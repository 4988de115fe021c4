"""The singular value decomposition: what a matrix does, and how little of it is needed."""

from core.data import columns
from core.data.dataset import Dataset
from core.decomposition import svd, svd_plane, svd_ratings, svd_table
from pages.svd import beside_pca, compress, denoise, gaps, inputs, moves
from ui.code_box import show_code
from ui.language import tr
from ui.lesson import Lesson

EXPERIMENTS = {
    "cloth": {"data": "cloth", "rank": 3},
    "noise": {"data": "cloth", "view": "noise", "noise": 100},
    "shear": {"view": "moves", "matrix": "shear", "stage": 3},
    "gaps": {"view": "ratings"},
}


def require_columns(data: Dataset) -> None:
    columns.number_columns(data, least=2)


def show(lesson: Lesson) -> None:
    views = {
        "rank": (tr("Keep a low rank"), _compress),
        "noise": (tr("Remove noise"), _denoise),
        "moves": (tr("Rotate, stretch, rotate"), _moves),
        "ratings": (tr("Fill in ratings"), _ratings),
        "pca": (tr("The same as PCA"), _beside_pca),
    }
    _, show_view = lesson.open_view(views)
    show_view(lesson)


def _compress(lesson: Lesson) -> None:
    if matrix := inputs.matrix(lesson):
        with inputs.waiting(lesson, matrix.values.size):
            parts = lesson.cached(svd.decompose, matrix.values)
        lesson.play(compress.compress_scene, matrix, parts)


def _denoise(lesson: Lesson) -> None:
    if matrix := inputs.matrix(lesson):
        label = tr("Noise, % of the values' own spread")
        noise = lesson.side.slider("noise", label, 0, 200, default=50, step=10, resets=["kept"])
        with inputs.waiting(lesson, matrix.values.size):
            result = lesson.cached(svd.denoise, matrix.values, noise=noise / 100, seed=0)
        lesson.play(denoise.denoise_scene, matrix, result)


def _moves(lesson: Lesson) -> None:
    lesson.play(moves.moves_scene, inputs.two_by_two(lesson))
    show_code(lesson, svd_plane.singular_moves, svd_plane.eigen_moves)


def _ratings(lesson: Lesson) -> None:
    rank = lesson.side.slider("tastes", tr("Rank of the fit"), 1, 4, default=1, resets=["round"])
    whole = lesson.stage
    table, lesson.stage = whole.columns(2)
    ratings, viewers, films = inputs.ratings(lesson, table)
    filling = lesson.cached(svd_ratings.fill_ratings, ratings, rank=rank)
    lesson.play(gaps.gaps_scene, filling, viewers, films)
    lesson.stage = whole
    show_code(lesson, svd_ratings.fit_rounds)


def _beside_pca(lesson: Lesson) -> None:
    if matrix := inputs.matrix(lesson):
        centred = lesson.side.toggle("centre", tr("Centre the columns first"), default=True)
        with inputs.waiting(lesson, matrix.values.size):
            both = lesson.cached(svd_table.beside_pca, matrix, centred=centred)
        lesson.play(beside_pca.pca_scene, matrix, both)
