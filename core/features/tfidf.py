"""TF-IDF step by step, as the textbook defines it and as scikit-learn does."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from ..arrays import FloatArray, IntArray
from .words import Bag

Formula = Literal["textbook", "sklearn"]
FORMULAS: tuple[Formula, ...] = ("textbook", "sklearn")
STEPS = COUNT, TF, IDF, PRODUCT, SCALED = range(5)

_DOCUMENTS, _WORDS, _COMMON_WORDS = 6, 13, 4  # in a window


def idf(bag: Bag, formula: Formula) -> FloatArray:
    """(n_words,): ln(N / df), or scikit-learn's ln((1 + N) / (1 + df)) + 1."""
    if formula == "textbook":
        return np.log(len(bag.rows) / bag.holders)
    return np.log((1 + len(bag.rows)) / (1 + bag.holders)) + 1


def weigh(counts: csr_array, idfs: FloatArray, formula: Formula) -> FloatArray:
    """(step, stored cell) for some or all of a bag's documents. Zeros stay unstored."""
    count, document = counts.data, counts.tocoo().row
    tf = count / counts.sum(axis=1)[document] if formula == "textbook" else count
    rarity = idfs[counts.indices]
    scaled = product = tf * rarity
    if formula == "sklearn":
        scaled = product / np.sqrt(np.bincount(document, product**2))[document]
    return np.array([count, tf, rarity, product, scaled])


def weight_table(bag: Bag) -> pd.DataFrame:
    """A row for each word of each document."""
    cells = bag.counts.tocoo()
    textbook, library = (weigh(bag.counts, idf(bag, formula), formula) for formula in FORMULAS)
    return pd.DataFrame(
        {
            "document": bag.rows[cells.row],
            "word": pd.Categorical.from_codes(cells.col, bag.words),
            "count": cells.data,
            "tf": textbook[TF],
            "idf": textbook[IDF],
            "tfidf": textbook[SCALED],
            "tfidf_sklearn": library[SCALED],
        }
    )


@dataclass(frozen=True, eq=False)
class Window:
    """The few documents and words around one chosen cell, small enough to be dense."""

    documents: IntArray  # places in the bag
    words: IntArray  # places in the bag's words
    cell: tuple[int, int]  # a place in each of those two
    values: dict[Formula, FloatArray]  # (step, document, word)
    length: int  # of the chosen document, in words
    norm: float  # the Euclidean length of its row of products, by scikit-learn's formula
    choices: IntArray  # every word of that document, and those shown

    @property
    def word(self) -> int:
        return int(self.words[self.cell[1]])

    def worked(self, formula: Formula) -> FloatArray:
        """(step,): the chosen cell's values."""
        return self.values[formula][:, *self.cell]


def open_window(bag: Bag, document: int, word: int | None = None) -> Window:
    """By default, the cell of the document's heaviest word. Documents come in fixed pages."""
    row = document % _DOCUMENTS
    documents = np.arange(document - row, min(document - row + _DOCUMENTS, len(bag.rows)))
    counts = bag.counts[documents]
    idfs = {formula: idf(bag, formula) for formula in FORMULAS}
    steps = {formula: weigh(counts, idfs[formula], formula) for formula in FORMULAS}
    own = slice(*counts.indptr[row : row + 2])
    heaviest = counts.indices[own][np.argsort(-steps["textbook"][PRODUCT, own], kind="stable")]
    word = int(heaviest[0]) if word is None else word
    words = _telling_words(counts, steps["textbook"][PRODUCT])
    if word not in words:
        words = np.append(words[: _WORDS - 1], word)
    values = {}
    for formula in FORMULAS:
        sparse = (
            csr_array((s, counts.indices, counts.indptr), counts.shape) for s in steps[formula]
        )
        values[formula] = np.array([step[:, words].toarray() for step in sparse])
        values[formula][IDF] = idfs[formula][words]
    return Window(
        documents=documents,
        words=words,
        cell=(row, words.tolist().index(word)),
        values=values,
        length=int(counts.data[own].sum()),
        norm=float(np.linalg.norm(steps["sklearn"][PRODUCT, own])),
        choices=pd.unique(np.append(heaviest, words)),
    )


def _telling_words(counts: csr_array, weights: FloatArray) -> IntArray:
    """The commonest words of these documents, then the heaviest of each document in turn."""
    totals = pd.Series(counts.data).groupby(counts.indices).sum()
    ranks = pd.Series(weights).groupby(counts.tocoo().row).rank("first", ascending=False)
    in_turn = counts.indices[np.argsort(ranks.to_numpy(), kind="stable")]
    return np.sort(pd.unique(np.append(totals.nlargest(_COMMON_WORDS).index, in_turn))[:_WORDS])
