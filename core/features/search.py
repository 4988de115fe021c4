"""The documents nearest to a query by cosine similarity, from plain counts to full TF-IDF."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray, IntArray
from ..errors import InputError, Notice, listed
from .tfidf import Formula, idf
from .words import Bag, split_words

STRENGTHS = np.arange(21) / 20


@dataclass(frozen=True, eq=False)
class Ranking:
    """A row for each of `STRENGTHS`. NaN where a vector has no length, and so no direction."""

    words: IntArray  # the query's words that the bag knows
    shares: FloatArray  # (stop, word): each one's share of the query's weight
    documents: IntArray  # (stop, rank): the nearest first, and among equals the earliest
    similarities: FloatArray  # (stop, rank)
    matches: int  # how many documents hold a word of the query
    notices: tuple[Notice, ...]

    def ties(self, stop: int) -> bool:
        """Whether the runner-up is as near as the nearest."""
        best = self.similarities[stop, :2]
        return len(best) == 2 and bool(best[0] == best[1])


def rank_documents(bag: Bag, query: str, formula: Formula, *, top: int = 6) -> Ranking:
    """At strength s, a word weighs its count times (1 − s) + s × IDF.

    A cosine ignores the length of a row, so the formulas differ here only in their IDF.
    """
    asked = Counter(split_words(query))
    places = bag.words.get_indexer(list(asked))
    if not (known := places >= 0).any():
        raise InputError("No word of the query is in the documents. Type some that are.")
    words, repeats = places[known], np.array(list(asked.values()))[known]
    notices: tuple[Notice, ...] = ()
    if unknown := [word for word, found in zip(asked, known, strict=True) if not found]:
        notices = (Notice("In no document, and so ignored: {words}.", words=listed(unknown, 8)),)

    holding = np.flatnonzero(bag.counts[:, words].sum(axis=1))
    counts, idfs = bag.counts[holding].astype(float), idf(bag, formula)
    scales = 1 - STRENGTHS[:, None] + STRENGTHS[:, None] * idfs[words]
    weights = repeats * scales
    # A row's squared length is quadratic in the strength, so three sums serve every stop.
    blend = np.column_stack([(1 - STRENGTHS) ** 2, 2 * STRENGTHS * (1 - STRENGTHS), STRENGTHS**2])
    lengths = np.sqrt(blend @ (counts.power(2) @ np.vander(idfs, 3, increasing=True)).T)
    with np.errstate(invalid="ignore"):
        dots = (counts[:, words] @ (weights * scales).T).T
        cosines = (dots / lengths / np.linalg.norm(weights, axis=1, keepdims=True)).round(12)
        shares = weights / weights.sum(axis=1, keepdims=True)
    best = np.array([_largest(row, top) for row in np.nan_to_num(cosines, nan=-1)])
    nearest = np.take_along_axis(cosines, best, axis=1)
    return Ranking(words, shares, holding[best], nearest, len(holding), notices)


def _largest(values: FloatArray, top: int) -> IntArray:
    top = min(top, len(values))
    near = np.flatnonzero(values >= np.partition(values, -top)[-top])
    return near[np.argsort(-values[near], kind="stable")[:top]]
