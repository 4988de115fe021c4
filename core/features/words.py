"""Text as a sparse bag of words."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import rjieba
from scipy.sparse import csr_array

from ..arrays import IntArray, sample_rows, sampled
from ..errors import InputError, Notice

MOST_DOCUMENTS, MOST_CHARACTERS = 100_000, 80_000_000

_HAN = "\u3400-\u9fff\U00020000-\U0003134f"
# Python's \w leaves out the vowel signs and accents that many scripts write inside a word.
_MARKS = "".join(c for c in map(chr, range(0x300, 0x2000)) if unicodedata.category(c)[0] == "M")
_LETTER = rf"[^\W_{_HAN}]"
_RUN = re.compile(rf"([{_HAN}]+)|({_LETTER}+(?:[{_MARKS}]{_LETTER}*|'{_LETTER}+)*)")


def split_words(text: str) -> list[str]:
    """Runs of letters and digits, in lower case. Chinese is cut into words by a dictionary.

    >>> split_words("A cat's TOY, 猫在睡觉。")
    ['a', "cat's", 'toy', '猫', '在', '睡觉']
    """
    runs = _RUN.findall(unicodedata.normalize("NFKC", text).lower().replace("’", "'"))
    return [word for han, other in runs for word in (rjieba.cut(han) if han else [other])]


@dataclass(frozen=True, eq=False)
class Bag:
    """Every document has a word, and every word is in a document."""

    counts: csr_array  # (n_documents, n_words)
    words: pd.Index  # the most widespread first, and among equals the first used
    holders: IntArray  # (n_words,): df, the number of documents that hold each word
    texts: pd.Series  # (n_documents,)
    rows: IntArray  # each document's row or line, from 1
    notices: tuple[Notice, ...]

    def document_at(self, row: int) -> int:
        """The place of the document in this row, or else of the next one."""
        return int(np.searchsorted(self.rows[:-1], row))


def count_words(documents: Sequence[str] | pd.Series) -> Bag:
    """Count each word in each document. Past the limits, a stated sample of the documents."""
    texts = pd.Series(documents).astype("str").fillna("")
    fitting = len(texts) * MOST_CHARACTERS // max(int(texts.str.len().sum()), 1)
    rows = sample_rows(len(texts), min(MOST_DOCUMENTS, max(fitting, 1)))
    notices = [*sampled(len(rows), len(texts))]
    counts, words = _count(texts.iloc[rows])
    filled = np.diff(counts.indptr) > 0
    if not filled.any():
        raise InputError("The documents hold no words. Give at least one with letters or digits.")
    if empty := int((~filled).sum()):
        notices.append(Notice("Documents left out for having no words: {count:,}.", count=empty))
        counts, rows = counts[filled], rows[filled]
    holders = np.bincount(counts.indices)
    order = np.argsort(-holders, kind="stable")
    counts = counts[:, order].sorted_indices()
    return Bag(counts, words[order], holders[order], texts.iloc[rows], rows + 1, tuple(notices))


def _count(texts: pd.Series) -> tuple[csr_array, pd.Index]:
    """(document × piece) @ (piece × word), where a piece is what stands between two spaces.

    Pieces repeat, so Python splits each only once.
    """
    pieces = pc.utf8_split_whitespace(pa.chunked_array(pa.array(texts)).combine_chunks())
    coded = pieces.flatten().dictionary_encode()
    split = [split_words(piece) for piece in coded.dictionary.to_pylist()]
    codes, words = pd.Index([word for some in split for word in some], dtype="str").factorize()
    by_piece = _tally(coded.indices.to_numpy(), pieces.offsets.to_numpy(), len(split))
    return by_piece @ _tally(codes, np.cumsum([0, *map(len, split)]), len(words)), words


def _tally(columns: IntArray, starts: IntArray, width: int) -> csr_array:
    ones = np.ones(len(columns), np.int32)
    return csr_array((ones, columns, starts), shape=(len(starts) - 1, width))
