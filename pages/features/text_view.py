"""From counts to TF-IDF by both formulas, with the arithmetic of one cell."""

import numpy as np

from core.features.tfidf import COUNT, FORMULAS, IDF, PRODUCT, SCALED, STEPS, Formula, Window
from core.features.words import Bag
from ui import formats, palette
from ui.language import tr
from ui.player import pictures
from ui.player.axes import STILL, Axis, shortened, text_width
from ui.player.motion import Each
from ui.player.mount import Pointer, PointerHandler
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep

_COLORS = {"textbook": palette.BLUE, "sklearn": palette.GREEN}
_SHADES = 12


def formula_names() -> dict[Formula, str]:
    return {"textbook": tr("Textbook"), "sklearn": "scikit-learn"}


def word_options(bag: Bag, window: Window) -> dict[str, str]:
    return {str(word): shortened(bag.words[word], 40) for word in window.choices}


def excerpt(bag: Bag, document: int, letters: int) -> str:
    """A document's number and opening, about as wide as so many Latin letters."""
    text = " ".join(bag.texts.iloc[document][: 4 * letters].split())
    while text_width([shortened(text, letters)]) > text_width(["x" * letters]):
        text = shortened(text, min(len(text), letters) - 1)
    return f"{bag.rows[document]}. {shortened(text, letters)}"


def chooser(bag: Bag, window: Window) -> PointerHandler:
    """A click chooses the cell under it."""

    def choose(click: Pointer) -> dict[str, object]:
        row = int(np.clip(click.y, 0, len(window.documents) - 1))
        column = int(np.clip(click.x, 0, len(window.words) - 1))
        return {"doc": bag.rows[window.documents[row]], "word": window.words[column]}

    return choose


def text_scene(bag: Bag, window: Window) -> Scene:
    steps = [step + 1 for step in STEPS]
    titles = [tr("Counts"), "TF", "IDF", "TF × IDF", tr("Rescaled")]
    size = tr(
        "Click a cell to work it out. Documents: {documents:,}. Different words: {words:,}. "
        "Cells stored: {stored:,}. The rest, marked ·, are 0.",
        documents=len(bag.rows),
        words=len(bag.words),
        stored=bag.counts.nnz,
    )
    whole = window.values["textbook"].shape[1:] == bag.counts.shape
    part = "" if whole else tr("The grids show a few of the documents and words.")
    return Scene(
        [[_grid(bag, window, formula) for formula in FORMULAS]],
        Sweep("step", tr("Step of TF-IDF"), steps, titles, PRODUCT),
        readouts=_arithmetic(bag, window),
        verdict=_verdicts(bag, window),
        caption=formats.sentences(size, part),
    )


def _grid(bag: Bag, window: Window, formula: Formula) -> Panel:
    values, color = window.values[formula], _COLORS[formula]
    held = values[COUNT] > 0
    words = {at + 0.5: shortened(bag.words[word], 9) for at, word in enumerate(window.words)}
    texts = {at + 0.5: excerpt(bag, place, 34) for at, place in enumerate(window.documents)}
    x = Axis("", (0, len(words)), ticks=words, extra=STILL | {"side": "top", "tickangle": 0})
    y = Axis("", (len(texts), 0), ticks=texts, extra=STILL | {"automargin": True})
    margin = {"l": text_width(texts.values()), "r": 8, "t": 20, "b": 3}
    panel = Panel(formula_names()[formula], x, y, clicks="cell", layout={"margin": margin})
    tops = np.maximum((values * held).max(axis=(1, 2), keepdims=True), 1e-12)
    inks = [(color, 0.6 * shade / _SHADES) for shade in range(_SHADES + 1)]
    shades = np.ceil(_SHADES * values * held / tops).astype(int)
    panel.backdrop(pictures.indexed(shades, inks), pixelated=True)
    down, across = np.nonzero(~held)
    panel.labels(across + 0.5, down + 0.5, ["·"] * len(down), color=palette.GREY)
    down, across = np.nonzero(held)
    panel.labels(across + 0.5, down + 0.5, Each([[_n(v) for v in step[held]] for step in values]))
    row, column = window.cell
    frame = np.array([[0, 1, 1, 0, 0], [0, 0, 1, 1, 0]]) * 0.94 + 0.03
    panel.line(column + frame[0], row + frame[1], color=palette.INK, width=2)
    return panel


def _n(value: float) -> str:
    return formats.count(value) if value % 1 == 0 else formats.number(value)


def _arithmetic(bag: Bag, window: Window) -> list[Readout]:
    every, df = len(bag.rows), bag.holders[window.word]
    count, tf, idf, product, _ = map(_n, window.worked("textbook"))
    textbook = [
        (count, tr("how often the word is in the document")),
        (f"{count} ÷ {window.length:,} = {tf}", tr("TF = count ÷ words in the document")),
        (
            f"ln({every:,} ÷ {df:,}) = {idf}",
            tr("IDF = ln(all documents ÷ documents with the word)"),
        ),
        (f"{tf} × {idf} = {product}", "TF × IDF"),
        (product, tr("no further step: TF already allows for the document's length")),
    ]
    _, _, idf, product, scaled = map(_n, window.worked("sklearn"))
    library = [
        textbook[COUNT],
        (count, tr("TF = the count itself")),
        (
            f"ln({every + 1:,} ÷ {df + 1:,}) + 1 = {idf}",
            tr("IDF = ln((1 + all documents) ÷ (1 + documents with the word)) + 1"),
        ),
        (f"{count} × {idf} = {product}", "TF × IDF"),
        (
            f"{product} ÷ {_n(window.norm)} = {scaled}",
            tr("divided by the row's length, √(sum of its squares)"),
        ),
    ]
    return [
        Readout(name, [text for text, _ in lines], _COLORS[formula], [note for _, note in lines])
        for (formula, name), lines in zip(formula_names().items(), (textbook, library), strict=True)
    ]


def _verdicts(bag: Bag, window: Window) -> list[str]:
    textbook, library = map(window.worked, FORMULAS)
    values = {
        "word": shortened(bag.words[window.word], 30),
        "doc": bag.rows[window.documents[window.cell[0]]],
        "count": int(textbook[COUNT]),
        "length": window.length,
        "df": bag.holders[window.word],
        "every": len(bag.rows),
        "textbook": _n(textbook[SCALED]),
        "library": _n(library[SCALED]),
    }
    if not textbook[COUNT]:
        weight = tr("“{word}” is not in document {doc}, so it weighs 0 there.", **values)
    elif not textbook[IDF]:
        weight = tr(
            "“{word}” is in every document, so it tells none apart. The textbook gives it weight "
            "0, but scikit-learn's “+ 1” keeps it.",
            **values,
        )
    else:
        weight = tr(
            "A word matters if it is frequent here and rare elsewhere. “{word}” weighs "
            "{textbook} in document {doc}, by the textbook's TF × IDF.",
            **values,
        )
    return [
        tr(
            "A bag of words counts each word and forgets their order. The count of “{word}” in "
            "document {doc} is {count:,}.",
            **values,
        ),
        tr(
            "Term frequency (TF) asks how much of one document a word makes up: “{word}” is "
            "{count:,} of {length:,} in document {doc}.",
            **values,
        ),
        tr(
            "Inverse document frequency (IDF) asks how rare a word is among all the documents: "
            "“{word}” is in {df:,} of {every:,}.",
            **values,
        ),
        weight,
        tr(
            "scikit-learn ends by scaling each row to length 1. So the same cell is {textbook} in "
            "the textbook and {library} in scikit-learn, and neither is wrong.",
            **values,
        ),
    ]
