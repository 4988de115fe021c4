"""Any table, written in any supported dialect, reads back equal. Any bytes get an answer."""

import contextlib
import csv
import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.data import limits
from core.data.export import to_csv
from core.data.tables import read_table
from core.errors import InputError

WORDS = {
    "gbk": ["北京", "上海，浦东", "广州", "深圳市"],
    "cp1252": ["Orléans", "São Paulo, Brasil", "München; Bayern", "Besançon"],
    "utf-8": ["naïve 😀", 'say "hi"', "two\nlines", "a|b", "北京"],
}
DATES = ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %b %Y", "%Y/%m/%d"]


def random_table(rng, words):
    rows = int(rng.choice([5, 30, 300]))
    floats = (rng.normal(size=rows) * 10.0 ** rng.integers(0, 6)).round(2)
    floats[0], floats[2:][rng.uniform(size=rows - 2) < 0.1] = 0.25, np.nan
    days = pd.Timestamp("2020-01-25") + pd.to_timedelta([0, *rng.integers(0, 900, rows - 1)], "D")
    columns = {
        "amount": floats,
        "count": rng.integers(-50, 900, rows),
        "place": pd.Categorical(rng.choice(words, rows)),
        "when": days.as_unit("us"),
    }
    return pd.DataFrame({name: columns[name] for name in rng.permutation(list(columns)).tolist()})


@settings(max_examples=150)
@given(
    seed=st.integers(0, 10**6),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "gbk", "cp1252"]),
    separator=st.sampled_from(",;\t|"),
    marks=st.sampled_from([(".", ""), (",", ""), (".", ","), (",", "."), (",", " ")]),
    dates=st.sampled_from(DATES),
    line_end=st.sampled_from(["\n", "\r\n"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    title=st.sampled_from([[], [["A title"]], [["A title"], []], [["Made", "today"], []]]),
    header=st.booleans(),
    trailing=st.booleans(),
)
def test_round_trip(
    seed, encoding, separator, marks, dates, line_end, quoting, title, header, trailing
):
    table = random_table(np.random.default_rng(seed), WORDS.get(encoding, WORDS["utf-8"]))
    spelling = str.maketrans({".": marks[0], ",": marks[1]})
    cells = table.assign(
        amount=["" if np.isnan(v) else f"{v:,.2f}".translate(spelling) for v in table["amount"]],
        when=table["when"].dt.strftime(dates),
    )
    rows = [list(table.columns)] * header + cells.to_numpy().tolist()
    writer = csv.writer(
        text := io.StringIO(), delimiter=separator, lineterminator=line_end, quoting=quoting
    )
    writer.writerows(title + [row + [""] * trailing for row in rows])
    frame = read_table(text.getvalue().encode(encoding), "").frame
    pd.testing.assert_frame_equal(frame if header else frame.set_axis(table.columns, axis=1), table)


@given(seed=st.integers(0, 10**6), header=st.booleans())
def test_round_trip_of_aligned_columns(seed, header):
    table = random_table(np.random.default_rng(seed), ["north", "south", "east"])
    frame = read_table(table.to_string(index=False, header=header).encode(), "").frame
    pd.testing.assert_frame_equal(frame if header else frame.set_axis(table.columns, axis=1), table)


@given(seed=st.integers(0, 10**6))
def test_a_download_reads_back_equal(seed):
    table = random_table(np.random.default_rng(seed), WORDS["utf-8"])
    pd.testing.assert_frame_equal(read_table(to_csv(table), "").frame, table)


@pytest.mark.parametrize("cell", ["=1+1", "+1", "-1+1", "@SUM(A1)", " =1", "\t=1"])
def test_a_download_has_no_live_formula(cell):
    table = pd.DataFrame({cell: pd.Categorical([cell, None]), "n": [-1.5, 2]})
    rows = list(csv.reader(io.StringIO(to_csv(table).decode("utf-8-sig"))))
    assert rows == [[f"'{cell}", "n"], [f"'{cell}", "-1.5"], ["", "2.0"]]


PIECES = [*',,;\t| "\n\n\r.-%$?\0', "1", "23", "007", "a", "NA", "é", "总计", "1/2/2020", "1e999"]


@settings(max_examples=300)
@given(
    st.binary(max_size=60) | st.lists(st.sampled_from(PIECES)).map(lambda p: "".join(p).encode())
)
def test_any_bytes_give_a_table_or_a_message(data):
    with contextlib.suppress(InputError):
        table = read_table(data, "")
        assert len(table.frame) > 0
        assert list(table.kinds) == list(table.frame.columns)


@pytest.mark.parametrize(
    ("limit", "most", "cause"),
    [
        ("MOST_ROWS", 30, "rows or more"),
        ("MOST_COLUMNS", 3, "columns, and"),
        ("MOST_CELLS", 90, "cells or more"),
        ("MOST_BYTES", 306, "MB"),
    ],
)
def test_each_limit_just_under_and_just_over(monkeypatch, limit, most, cause):
    data = b"a,b,c\n" + b'1,2,"x\ny"\n' * 30
    monkeypatch.setattr(limits, limit, most)
    assert read_table(data, "").frame.shape == (30, 3)
    monkeypatch.setattr(limits, limit, most - 1)
    with pytest.raises(InputError, match=cause):
        read_table(data, "")
