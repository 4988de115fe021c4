import datetime
import io
import zipfile

import openpyxl
import pandas as pd
import pytest
from msoffcrypto.format.ooxml import OOXMLFile

from core.data.reading.options import ReadOptions
from core.data.tables import read_table
from core.errors import InputError

ROWS = [
    ["Sales 2024"],
    [],
    [None, "day", "code", "share", "typed"],
    [None, datetime.date(2024, 2, 1), "007", 1.234, "2,5"],
    [],
    [None, datetime.datetime(2024, 2, 3, 8, 30), "012", 2.0, "3,5"],
]


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def test_the_first_sheet_with_a_table_is_read_and_another_can_be_chosen():
    book = workbook(empty=[], notes=[["Read me"], ["twice"]], sales=ROWS, more=[["a", "b"], [1, 2]])
    table = read_table(saved(book), "any name")
    assert table.frame.to_dict("list") == {
        "day": [pd.Timestamp("2024-02-01"), pd.Timestamp("2024-02-03 08:30")],
        "code": ["007", "012"],
        "share": [1.234, 2.0],  # a stored number, whatever mark the typed ones use
        "typed": [2.5, 3.5],
    }
    assert (table.chosen.sheet, table.sheets) == ("sales", ("empty", "notes", "sales", "more"))
    assert read_table(saved(book), "", ReadOptions(sheet="more")).frame.shape == (1, 2)


def test_the_header_row_is_counted_as_in_the_spreadsheet():
    data = saved(workbook(sheet=[[], [], ["a", "b"], [1, 2]]))
    assert read_table(data, "").chosen.header_row == 3


def test_merged_cells_stand_in_each_of_their_rows():
    rows = [
        ["region", "sales", None],
        [None, "new", "used"],
        ["N", 1, 2],
        [None, 3, 4],
        ["S", 5, 6],
    ]
    book = workbook(sheet=rows)
    for cells in ("A1:A2", "B1:C1", "A3:A4"):
        book["sheet"].merge_cells(cells)
    assert read_table(saved(book), "").frame.to_dict("list") == {
        "region": ["N", "N", "S"],
        "new": [1, 3, 5],
        "used": [2, 4, 6],
    }


def test_two_far_cells_are_refused_before_their_grid_is_made():
    book = workbook(sheet=[["a"]])
    book["sheet"]["GJ900000"] = 1
    with pytest.raises(InputError, match="cells or more"):
        read_table(saved(book), "")


def test_formatted_empty_cells_do_not_count():
    book = workbook(sheet=[["a", "b"], [1, 2]])
    book["sheet"]["XFD900000"].number_format = "0.0"
    assert read_table(saved(book), "").frame.shape == (1, 2)


def zipped(name, size):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zip_:
        zip_.writestr(name, bytes(size))
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: saved(workbook(sheet=ROWS))[:900], "damaged"),
        (lambda: zipped("xl/workbook.xml", 10), "damaged"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(2000), "damaged"),
        (lambda: (data := saved(workbook(sheet=ROWS)))[:1000] + data[1004:], "damaged"),
        (lambda: zipped("table.csv", 10), "archive"),
        (lambda: zipped("xl/workbook.xml", 201 << 20), "limit is 200 MB"),
        (lambda: saved(workbook(sheet=[])), "empty"),
    ],
)
def test_a_workbook_that_cannot_be_read_names_the_cause(make, cause):
    with pytest.raises(InputError, match=cause):
        read_table(make(), "book.xlsx")


def test_an_encrypted_workbook_is_named_as_such():
    plain, encrypted = io.BytesIO(saved(workbook(sheet=ROWS))), io.BytesIO()
    OOXMLFile(plain).encrypt("secret", encrypted)
    with pytest.raises(InputError, match="encrypted"):
        read_table(encrypted.getvalue(), "book.xlsx")
