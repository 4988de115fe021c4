"""What columns of text are taken to mean."""

import numpy as np
import pandas as pd
import pytest

from core.data.dataset import Kind
from core.data.reading.options import ColumnOptions, ReadOptions
from core.data.tables import read_table

NAN = np.nan


def file_of(cells, name="x", separator=","):
    lines = [f"{name}{separator}tag", *(f'"{cell}"{separator}t' for cell in cells)]
    return "\n".join(lines).encode()


def read(cells, name="x", separator=",", **column):
    options = ReadOptions(columns={name: ColumnOptions(**column)})
    return read_table(file_of(cells, name, separator), "", options)


def fixed(cells, **more):
    """The column after a click on the first finding's remedy."""
    table = read(cells, **more)
    return read_table(file_of(cells, **more), "", table.findings[0].options).frame["x"]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "2,000"], [1234.5, 2000]),
        (["1.234,5", "2.000"], [1234.5, 2000]),
        (["1,234,567", "1,234"], [1234567, 1234]),
        (["1 234,5", "1\u00a0000", "1\u202f000,25"], [1234.5, 1000, 1000.25]),
        (["1'234.5", "1,23,456"], [1234.5, 123456]),
        (["0,123", "1,234"], [0.123, 1.234]),
        (["12%", "7.5 %", "-1.1%"], [0.12, 0.075, -0.011]),
        (["$1,200.50", "-$3", "$-4", "($5)", "$ (6)"], [1200.5, -3, -4, -5, -6]),
        (["3,50 €", "1.200 €"], [3.5, 1200]),
        (["12元", "3.5元"], [12, 3.5]),
        (["−5", "6-", "+7", "１２"], [-5, -6, 7, 12]),
        (["1e3", "2.5E-2", ".5", "5."], [1000, 0.025, 0.5, 5]),
        (["12 kg", "3.5 kg"], [12, 3.5]),
        (["1.2万", "3亿", "8000"], [12_000, 3e8, 8000]),
        (["1.2K", "3.5M", "800"], [1200, 3.5e6, 800]),
        (["273 K", "300 K"], [273, 300]),
        ([":", ":", "1.5", "2.5"], [NAN, NAN, 1.5, 2.5]),
        (["$5.00", " $-   ", "$2.00"], [5, 0, 2]),
        (["07", *map(str, range(200))], [7, *range(200)]),
        (["1", "", " ", "?", "NA", "None", "null", "n/a", "#DIV/0!", "-"], [1] + [NAN] * 9),
        (["1", "inf", "-Infinity", "NaN"], [1, np.inf, -np.inf, NAN]),
        (["0.1", "0.30000000000000004", "1e-320"], [0.1, 0.30000000000000004, 1e-320]),
        (["7"] * 5000 + ["2,5"] + ["7"] * 5000, [7] * 5000 + [2.5] + [7] * 5000),
    ],
)
def test_numbers(cells, values):
    table = read(cells)
    assert table.kinds["x"] is Kind.NUMBER
    np.testing.assert_array_equal(table.frame["x"], values)


@pytest.mark.parametrize(
    ("cells", "first"),
    [
        (["2024-01-31", "2024-02-01"], "2024-01-31"),
        (["2024/1/31", "2024/2/1 8:05"], "2024-01-31"),
        (["2024.01.31", "2024.02.01"], "2024-01-31"),
        (["2024年1月31日", "2024年2月1日"], "2024-01-31"),
        (["2024年1月", "2024年2月"], "2024-01-01"),
        (["2024-01", "2024-02"], "2024-01-01"),
        (["01/02/2024", "31/01/2024"], "2024-02-01"),
        (["01/02/2024", "01/31/2024"], "2024-01-02"),
        (["1/2/2024 3:04 PM", "1/31/2024"], "2024-01-02 15:04"),
        (["01.02.2024", "03.04.2024"], "2024-02-01"),
        (["31 Jan 2024", "1-Feb-2024"], "2024-01-31"),
        (["January 31st, 2024", "Thu, Feb 1, 2024", "Sept 2024"], "2024-01-31"),
        (["2024-01-31T00:30:00+08:00", "2024-02-01T00:00:00+08:00"], "2024-01-31 00:30"),
        (["2023/03/14 1:15:22 PM GMT+1", "2023/03/15 9:00:00 AM GMT+1"], "2023-03-14 13:15:22"),
        (["2023/3/14 下午1:15:22", "2023/3/15 上午9:00:00"], "2023-03-14 13:15:22"),
        (["2020-01-01 10:00:00 UTC", "2020-01-02 10:00:00 UTC"], "2020-01-01 10:00"),
        (["1/13/2020, 1:05:00 PM", "1/14/2020 1:05PM"], "2020-01-13 13:05"),
        (["Jan 5, 2020, 3:04 PM", "06JAN2020"], "2020-01-05 15:04"),
        (["1503-06-01", "2024-02-01"], "1503-06-01"),
    ],
)
def test_dates(cells, first):
    table = read(cells)
    assert (table.kinds["x"], table.findings) == (Kind.DATE, ())
    assert table.frame["x"][0] == pd.Timestamp(first)
    assert table.frame["x"].notna().all()


@pytest.mark.parametrize(
    ("cells", "separator", "as_read", "switched"),
    [
        (["1,234", "5"], ",", 1234, 1.234),
        (["1,234", "5"], ";", 1.234, 1234),
        (["1.234", "5"], ";", 1.234, 1234),
        (["01/02/2020", "03/04/2020"], ",", pd.Timestamp("2020-01-02"), pd.Timestamp("2020-02-01")),
        (["01/02/2020", "03/04/2020"], ";", pd.Timestamp("2020-02-01"), pd.Timestamp("2020-01-02")),
    ],
)
def test_what_is_ambiguous_is_named_with_its_switch(cells, separator, as_read, switched):
    table = read(cells, separator=separator)
    assert f"{cells[0]} in x is ambiguous" in str(table.findings[0].notice)
    assert table.frame["x"][0] == as_read
    assert fixed(cells, separator=separator)[0] == switched


def test_other_columns_settle_an_ambiguous_one():
    table = read_table(b"a;b;c;d\n1.234;0,5;01/02/2020;12/31/2020\n250;1,5;03/04/2020;\n", "")
    assert table.frame.iloc[0].tolist()[:3] == [1234, 0.5, pd.Timestamp("2020-01-02")]
    assert table.findings == ()


@pytest.mark.parametrize(
    "cells",
    [
        ["01234", "90210", "00501"],
        [str(code) for code in range(10_000, 15_000)] + ["01234"],
        ["110101199003074512", "110101199003074513", "11010119900307451X"],
        ["9007199254740993", "12345678901234567890123", "5"],
        ["1.2.10", "1.10.3", "2.0.1"],
        ["192.168.100.200", "10.0.0.1", "10.0.0.2"],
        ["10²", "10³", "10⁴"],
        ["18-24", "25-34", "35-44"],
        ["0x1F", "0x20", "0x21"],
        ["1A", "2A", "3A"],
        ["5.00 DR", "6.00 DR", "7.00"],
        ["2008-09", "2009-10", "2010-11"],
    ],
)
def test_codes_keep_their_characters(cells):
    assert read(cells).frame["x"].tolist() == cells


@pytest.mark.parametrize(
    ("name", "cells", "kind"),
    [
        ("x", ["a", "b"] * 20, Kind.CATEGORY),
        ("x", [f"C-{n}" for n in range(40)], Kind.IDENTIFIER),
        ("x", [f"it was the {n}th time" for n in range(40)], Kind.TEXT),
        ("customerID", range(40), Kind.IDENTIFIER),
        ("day", range(40), Kind.NUMBER),
        ("paid", range(40), Kind.NUMBER),
        ("x", ["None"] * 4, Kind.CATEGORY),
        ("x", [""] * 4, Kind.NUMBER),
        ("x", ["0", "1", "2", "3+"] * 9, Kind.CATEGORY),
    ],
)
def test_kind(name, cells, kind):
    assert read(cells, name).kinds[name] is kind


def test_na_and_none_are_classes_until_one_click():
    cells = ["None", "Mild", "NA", "null", "?", ""]
    assert read(cells).frame["x"].isna().tolist() == [False] * 4 + [True] * 2
    assert fixed(cells).dropna().tolist() == ["Mild"]


def test_spellings_are_one_class_until_one_click():
    cells = ["Yes", "yes", " YES ", "Yes", "No"]
    assert read(cells).frame["x"].tolist() == ["Yes"] * 4 + ["No"]
    assert fixed(cells).nunique() == 4


@pytest.mark.parametrize("stray", ["unknown", "12abc", "about 4"])
def test_a_stray_word_is_kept_and_pointed_out_until_one_click(stray):
    cells = ["1.5", "2", stray, "4", "5"]
    table = read(cells)
    assert table.frame["x"].tolist() == cells
    assert stray in str(table.findings[0].notice)
    np.testing.assert_array_equal(fixed(cells), [1.5, 2, NAN, 4, 5])


def test_an_impossible_date_is_pointed_out():
    assert "2023-02-30" in str(read(["2023-02-28", "2023-02-30", "2023-03-01"]).findings[0].notice)


def test_different_units_are_not_mixed():
    table = read(["12 kg", "500 g", "3 kg"])
    assert table.kinds["x"] is Kind.CATEGORY
    assert "different units: kg, g" in str(table.findings[0].notice)


@pytest.mark.parametrize("code", ["-200", "-200,0", "-999", "9999", "-99,9"])
def test_a_missing_code_is_kept_and_pointed_out_until_one_click(code):
    cells = ["2,5", code, "3", "11,5"]
    assert read(cells).frame["x"].notna().all()
    np.testing.assert_array_equal(fixed(cells), [2.5, NAN, 3, 11.5])


@pytest.mark.parametrize("cells", [["-1", "0", "1"], ["-200", "-150", "30"], ["60", "85", "99"]])
def test_a_code_like_value_among_its_like_is_not_doubted(cells):
    assert read(cells).findings == ()


@pytest.mark.parametrize(
    ("cell", "kind", "value"),
    [
        ("007", Kind.NUMBER, 7),
        ("1.50", Kind.CATEGORY, "1.50"),
        ("45322", Kind.DATE, pd.Timestamp("2024-01-31")),
        ("20240131", Kind.DATE, pd.Timestamp("2024-01-31")),
        ("1706659200", Kind.DATE, pd.Timestamp("2024-01-31")),
        ("2024", Kind.DATE, pd.Timestamp("2024-01-01")),
    ],
)
def test_a_chosen_kind_wins(cell, kind, value):
    table = read([cell, cell], kind=kind)
    assert (table.kinds["x"], table.frame["x"][0]) == (kind, value)


@pytest.mark.parametrize(
    ("cells", "first", "said"),
    [
        (["15/03/65", "20/04/25"], "1965-03-15", "1940 to 2039"),
        (["Jan-20", "Feb-20"], "2020-01-01", "1940 to 2039"),
        (["2024-01-31T23:30:00-02:00", "2024-02-01T00:00:00Z"], "2024-02-01 01:30", "UTC"),
    ],
)
def test_a_guessed_century_and_a_changed_time_zone_are_named(cells, first, said):
    table = read(cells)
    assert table.frame["x"][0] == pd.Timestamp(first)
    assert said in str(table.findings[0].notice)


def test_a_column_that_may_follow_another_custom_is_switched_alone():
    data = b"amount;latitude\n1,5;48.137\n2,5;52.520\n"
    (finding,) = read_table(data, "").findings
    assert read_table(data, "", finding.options).frame.iloc[0].tolist() == [1.5, 48.137]


def test_measurements_with_many_strays_are_pointed_out():
    assert "<0.5" in str(read(["<0.5", "<0.5", "0.7", "1.2", "3.4"]).findings[0].notice)
