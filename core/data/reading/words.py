"""Columns of words: classes, free text or identifiers."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..dataset import Kind
from .cells import Cells, count, distinct, sample

_ID_NAME = re.compile(
    r"(?i:(^|[^a-z])(id|uuid|guid|key)$|^id[^a-z]"
    r"|^(no\.?|nr\.?|#|index|row|row.?names?|unnamed: 0)$)"
    r"|[a-z](ID|Id)$|编号|序号|学号|工号|单号|证号"
)
_FEW = 20


def is_named_as_id(name: str) -> bool:
    """
    >>> [is_named_as_id(name) for name in ("customerID", "user_id", "paid", "grid")]
    [True, True, False, False]
    """
    return _ID_NAME.search(name) is not None


def folded(texts: pa.Array) -> pa.Array:
    """What is left of each text when case, width, spacing and a last full stop are set aside."""
    texts = pc.utf8_lower(pc.utf8_normalize(texts, "NFKC"))
    texts = pc.replace_substring_regex(texts, r"([^.])[.。]$", r"\1")
    return pc.replace_substring_regex(pc.utf8_trim_whitespace(texts), r"\s+", " ")


def kind_of_words(cells: Cells, *, named_as_id: bool) -> Kind:
    some = sample(cells)
    if len(some) > 10 * pc.count_distinct(some).as_py():
        return Kind.CATEGORY
    filled, different = count(cells), pc.count_distinct(cells).as_py()
    if 2 * different <= filled:
        return Kind.CATEGORY
    if named_as_id:
        return Kind.IDENTIFIER
    prose = pc.match_substring_regex(some, r"(\S+\s+){3}\S|\p{Han}.{9}")
    if 2 * pc.sum(prose).as_py() > len(some):
        return Kind.TEXT
    if different <= _FEW:
        return Kind.CATEGORY
    return Kind.IDENTIFIER if different >= 0.95 * filled else Kind.TEXT


def as_classes(cells: Cells, *, keep_spellings: bool) -> tuple[pd.Categorical, list[str]]:
    """The cells as sorted classes, and the spellings that were merged, each with its class.

    Spellings that are equal once `folded` take the name of the commonest, or else the plainest.
    """
    texts, places = distinct(cells)
    codes = (places.fill_null(-1) if places.null_count else places).to_numpy()
    levels = pd.DataFrame({"text": pc.utf8_normalize(texts, "NFC").to_pandas()})
    levels["key"] = levels["text"] if keep_spellings else folded(texts).to_pandas()
    levels["uses"] = np.bincount(codes + 1, minlength=len(texts) + 1)[1:]
    levels["plain"] = ~levels["text"].str.isupper() & (levels["text"].str.lower() == levels["key"])
    by_use = levels.sort_values(["uses", "plain"], ascending=False, kind="stable")
    names = by_use.groupby("key")["text"].transform("first").sort_index()
    place_of_level, classes = pd.factorize(names, sort=True)
    changed = names != levels["text"]
    merged = (levels["text"][changed] + " = " + names[changed]).tolist()
    narrow = np.append(place_of_level, -1).astype(np.min_scalar_type(-len(classes) - 1))
    return pd.Categorical.from_codes(narrow.take(codes), classes, validate=False), merged
