"""Where documents come from: the examples, or a column of a table."""

from dataclasses import dataclass

import numpy as np

from ..arrays import sample_rows
from ..data.dataset import Dataset, Kind
from ..errors import InputError
from .words import Bag, count_words, split_words

_CELLS_TO_GUESS_FROM, _OPENING = 100, 300
_WORDS_OF_A_SENTENCE = 4


@dataclass(frozen=True)
class Example:
    lines: str  # a document on each
    query: str


EXAMPLES = {
    "en": Example(
        "The cat chased the mouse\n"
        "The dog chased the cat\n"
        "The cat chased the dog\n"
        "The mouse ate some old cheese\n"
        "The dog ate the bone in the garden",
        "the smell of the cheese",
    ),
    "zh": Example(
        "我的猫抓你的老鼠\n我的狗抓你的猫\n我的猫抓你的狗\n老鼠正在吃厨房的奶酪\n我的狗吃我的猫的骨头",
        "奶酪的味道是甜的",
    ),
}


def count_lines(lines: str) -> Bag:
    return count_words(lines.strip().split("\n"))


def text_columns(data: Dataset) -> list[str]:
    """Columns of free text, and categories that are sentences. The wordiest comes first."""
    some = data.frame.iloc[sample_rows(len(data.frame), _CELLS_TO_GUESS_FROM)]
    wordiness = {
        name: np.mean([len(split_words(c[:_OPENING])) for c in some[name].astype("str").fillna("")])
        for name in data.names(Kind.TEXT, Kind.CATEGORY)
    }
    names = [
        name
        for name, words in wordiness.items()
        if data.kinds[name] is Kind.TEXT or words >= _WORDS_OF_A_SENTENCE
    ]
    if not names:
        raise InputError("The table has no column of free text.")
    return sorted(names, key=lambda name: -wordiness[name])


def count_column(data: Dataset, name: str) -> Bag:
    return count_words(data.frame[name])


def opening_words(bag: Bag) -> str:
    """A query to start from: how the first document begins."""
    return " ".join(split_words(bag.texts.iloc[0])[:6])[:_OPENING]
