"""Features: how categories, text, pictures and sound become numbers, and numbers become more."""

from collections.abc import Callable
from dataclasses import replace

from core.classification.plane import one_against_rest
from core.data import columns
from core.data.dataset import Dataset
from core.data.samples import SAMPLES
from core.errors import InputError
from core.features import categories, documents, kernels, pixels, search, spectra, tfidf
from pages.features import (
    category_view,
    kernel_view,
    lift_view,
    picture_view,
    search_view,
    sound_view,
    text_view,
    texts,
)
from ui import plane_source, settings
from ui.code_box import show_code
from ui.language import tr
from ui.lesson import Lesson
from ui.plane_source import PlaneSource

EXPERIMENTS = {
    "order": {"numbering": 23},
    "everywhere": {"view": "text", "word": 0, "step": 4},
    "search": {"view": "search", "strength": 0},
    "shift": {"view": "pictures", "shift": True, "laid": 64},
    "few-waves": {"view": "sound", "kept": 2000},
    "trough": {"view": "lift", "lift": 1},
}
_SLOW_ROWS = 5000


def require_columns(data: Dataset) -> None:
    try:
        documents.text_columns(data)
    except InputError:
        categories.category_columns(data)


def show(lesson: Lesson) -> None:
    data = lesson.data({"examples": tr("Built-in examples")}, ["penguins"])
    views = {
        "categories": (tr("Categories"), _categories),
        "text": (tr("Text: TF-IDF"), _text),
        "search": (tr("Text: search"), _search),
        "pictures": (tr("Pictures"), _pictures),
        "sound": (tr("Sound"), _sound),
        "lift": (tr("Up a dimension"), _lift),
        "kernel": (tr("Gaussian kernel"), _kernel),
    }
    _, show_view = lesson.open_view(views)
    table = data if isinstance(data, Dataset) else None
    slow = table is not None and len(table.frame) > _SLOW_ROWS
    with lesson.waiting(tr("Turning the table into features…"), slow=slow):
        show_view(lesson, table)


def _if_suited(
    lesson: Lesson, table: Dataset | None, find: Callable[[Dataset], list[str]], needs: str
) -> Dataset | None:
    """The table, unless it suits only other views: this one then says so and shows its example."""
    if table is None or lesson.cached(_suits, find, table):
        return table
    lesson.cached(require_columns, table)
    _stand_in(lesson, tr("This view needs {needs}, which the table lacks.", needs=needs))
    return None


def _suits(find: Callable[[Dataset], list[str]], table: Dataset) -> bool:
    try:
        return bool(find(table))
    except InputError:
        return False


def _stand_in(lesson: Lesson, reason: str) -> None:
    lesson.side.place.warning(tr("{reason} It shows a built-in example instead.", reason=reason))


def _categories(lesson: Lesson, table: Dataset | None) -> None:
    needs = tr("a column of categories and a column of numbers")
    if table := _if_suited(lesson, table, categories.category_columns, needs):
        names, pick = list(table.frame.columns), lesson.side.pick
        among = lesson.cached(categories.category_columns, table)
        x, y = lesson.cached(categories.likely_pair, table, among)
        resets = ["numbering"]
        x = pick("category", tr("Category column"), names, among=among, default=x, resets=resets)
        numbers = [name for name in columns.number_columns(table) if name != x]
        y = y if y in numbers else numbers[-1]
        y = pick("y", tr("Predict (y)"), names, among=numbers, default=y, resets=resets)
        groups = lesson.cached(categories.take_groups, table, x, y)
        levels = groups.levels
    else:
        groups = lesson.cached(
            categories.fruit_prices, seed=lesson.side.seed(tr("Draw new points"))
        )
        x, y, levels = tr("Fruit"), tr("Price per kg"), tuple(map(tr, groups.levels))
    lesson.report(groups.notices)
    fits = lesson.cached(categories.compare_encodings, groups)
    lesson.play(category_view.category_scene, groups, fits, levels, x, y)


def _with_text(lesson: Lesson, table: Dataset | None) -> Dataset | None:
    return _if_suited(lesson, table, documents.text_columns, tr("a column of free text"))


def _text(lesson: Lesson, table: Dataset | None) -> None:
    bag, _ = texts.choose(lesson, _with_text(lesson, table))
    first, last = int(bag.rows[0]), int(bag.rows[-1])
    row = lesson.side.number("doc", tr("Document"), first, last, default=first, resets=["word"])
    wanted = settings.number("word", 0, len(bag.words) - 1)
    word = None if wanted is None else int(wanted)
    window = lesson.cached(tfidf.open_window, bag, bag.document_at(row), word)
    words = lesson.cached(text_view.word_options, bag, window)
    lesson.side.choice("word", tr("Word"), words, default=str(window.word))
    lesson.play(text_view.text_scene, bag, window, on_pointer=text_view.chooser(bag, window))
    label = tr("Download every word's weight in every document")
    lesson.download(label, "tf-idf.csv", lambda: tfidf.weight_table(bag))
    show_code(lesson, tfidf.weigh, tfidf.idf)


def _search(lesson: Lesson, table: Dataset | None) -> None:
    bag, example = texts.choose(lesson, _with_text(lesson, table))
    query = texts.ask(lesson, example)
    names = {str(formula): name for formula, name in text_view.formula_names().items()}
    chosen = lesson.side.choice("formula", tr("Formula for IDF"), names, buttons=True)
    formula: tfidf.Formula = "textbook" if chosen == "textbook" else "sklearn"
    ranking = lesson.cached(search.rank_documents, bag, query, formula)
    lesson.report(ranking.notices)
    lesson.play(search_view.search_scene, bag, ranking)


def _pictures(lesson: Lesson, table: Dataset | None) -> None:
    if table:
        _stand_in(lesson, tr("This view does not use a table."))
    number = lesson.side.slider("digit", tr("Handwritten digit"), 0, 9, default=3)
    shift = lesson.side.toggle("shift", tr("Move it one pixel to the right"))
    lesson.credit(tr(SAMPLES["digits"].credit))
    lesson.play(picture_view.picture_scene, lesson.cached(pixels.take_digit, number), shift)


def _sound(lesson: Lesson, table: Dataset | None) -> None:
    if table:
        _stand_in(lesson, tr("This view does not use a table."))
    voices = {str(at): tr("Voice {n}", n=at + 1) for at in range(3)}
    voice = int(lesson.side.choice("voice", tr("Speaker to hear"), voices))
    rules = {"strongest": tr("Strongest"), "lowest": tr("Lowest in pitch")}
    rule = lesson.side.choice("keep", tr("Frequencies to keep first"), rules, buttons=True)
    spectrum = lesson.cached(spectra.transform_voice, voice, strongest=rule == "strongest")
    sound_view.listen(lesson, spectrum, lesson.play(sound_view.sound_scene, spectrum))


def _two_classes(lesson: Lesson, table: Dataset | None, shape: str) -> PlaneSource:
    needs = tr("a column of classes and two columns of numbers")
    if table := _if_suited(lesson, table, plane_source.require_plane, needs):
        source = plane_source.tabled(lesson, table, most_rows=kernels.MOST_ROWS)
    else:
        source = plane_source.simulated(lesson, shape=shape, noise=0.1)
    plane, levels = source.plane, source.plane.levels
    if len(levels) > 2:
        level = lesson.side.pick("apart", tr("Class to set apart"), levels, default=levels[0])
        plane = lesson.cached(one_against_rest, plane, level, tr("All the others"))
    return replace(source, plane=plane)


def _lift(lesson: Lesson, table: Dataset | None) -> None:
    source = _two_classes(lesson, table, "rings")
    lesson.play(lift_view.lift_scene, source.plane, source.frame)


def _kernel(lesson: Lesson, table: Dataset | None) -> None:
    sweeps = {"width": tr("The width"), "features": tr("The dimensions")}
    swept = lesson.side.choice("sweep", tr("What the slider changes"), sweeps, buttons=True)
    if swept == "width":
        source = _two_classes(lesson, table, "spirals")
        lesson.play(kernel_view.width_scene, source.plane, source.frame)
        return
    width = lesson.side.steps("sigma", tr("Width σ"), [0.5, 0.7, 1.0, 1.5, 2.0, 3.0], default=0.7)
    source = _two_classes(lesson, table, "spirals")
    lesson.play(kernel_view.limit_scene, source.plane, source.frame, width)
