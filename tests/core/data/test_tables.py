"""Files as people save them give the same table as a clean one."""

import pandas as pd
import pytest

from core.data.dataset import Kind
from core.data.reading.options import ReadOptions
from core.data.tables import read_table
from core.errors import InputError

CLEAN = "town,area,price\nOslo,50,1.5\nRome,72,2.25\nOslo,64,3\nNew York,81,4.75\n"
BODY = CLEAN.partition("\n")[2]


def read(text, **options):
    data = text.encode() if isinstance(text, str) else text
    return read_table(data, "table.csv", ReadOptions(**options))


def notes(table):
    return " ".join(str(finding.notice) for finding in table.findings)


SAME = {
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", " | "),
    "markdown": "|town|area|price|\n|---|--:|--:|\n"
    + "".join(f"|{line.replace(',', '|')}|\n" for line in BODY.splitlines()),
    "aligned": 'town  area  price\nOslo    50 1.5\nRome 72\t2.25\n Oslo 64 3\n"New York" 81 4.75\n',
    "aligned with spaces in cells": CLEAN.replace(",", "   "),
    "space after the comma": CLEAN.replace("New York", '"New York"').replace(",", ", "),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": "Flats for sale\n" + CLEAN,
    "title with a comma": "Flats, spring 2024\n\n" + CLEAN,
    "padded title": "Flats for sale,,\n,,\n" + CLEAN,
    "export details": "Exported,2024-01-31\nRows,4\n\n" + CLEAN,
    "comment lines": "# made by a script\n# on a Monday\n" + CLEAN,
    "group names": ",size and cost,\n" + CLEAN,
    "units": CLEAN.replace("price\n", "price\n,m²,million\n"),
    "empty rows": "\n" + CLEAN.replace("Rome", "\n,,\n  \nRome") + ",,\n\n\n",
    "empty columns": "".join(f",{line.replace(',', ',,', 1)}\n" for line in CLEAN.splitlines()),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "trailing separators under a plain header": "town,area,price\n" + BODY.replace("\n", ",\n"),
    "one trailing separator": CLEAN.replace("2.25", "2.25,"),
    "totals and a source": CLEAN + "Total,267,11.5\n\nSource: the land registry\n",
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.strip(),
    "utf-8 with a mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-le"),
    "letter case and spaces": CLEAN.replace("Oslo,64", " OSLO ,64"),
}


@pytest.mark.parametrize("form", SAME)
def test_each_form_reads_as_the_clean_file(form):
    expected = pd.DataFrame(
        {
            "town": pd.Categorical(["Oslo", "Rome", "Oslo", "New York"]),
            "area": [50, 72, 64, 81],
            "price": [1.5, 2.25, 3, 4.75],
        }
    )
    pd.testing.assert_frame_equal(read(SAME[form]).frame, expected)


@pytest.mark.parametrize(
    ("form", "said"),
    [
        ("title", "Flats for sale"),
        ("units", "m², million"),
        ("empty rows", "Empty rows were skipped: 3"),
        ("totals and a source", "Total 267 11.5, Source: the land registry"),
    ],
)
def test_no_row_is_dropped_silently(form, said):
    assert said in notes(read(SAME[form]))


def test_a_clean_file_needs_no_remark():
    assert read(CLEAN).findings == ()


def test_rows_set_aside_can_be_kept():
    table = read(CLEAN + "Total,267,11.5\n")
    assert (
        len(read_table((CLEAN + "Total,267,11.5\n").encode(), "", table.findings[0].options).frame)
        == 5
    )


def test_total_as_one_class_among_others_is_data():
    assert len(read("part,n\nMen,1\nTotal,3\nMen,2\nTotal,4\n").frame) == 4


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        (BODY, ["column 1", "column 2", "column 3"], 4),
        ("1,2\n3,4\n", ["column 1", "column 2"], 2),
        ("p,x,s\ne,x,s\ne,b,y\np,x,y\n", ["column 1", "column 2", "column 3"], 4),
        ("name,colour\nAnn,red\nBob,blue\n", ["name", "colour"], 2),
        ("Pets\n\nname,colour,kind\nAnn,red,cat\nBob,blue,dog\n", ["name", "colour", "kind"], 2),
        ("land,2019,2020\nA,5,6\nB,7,9\nC,1,3\n", ["land", "2019", "2020"], 3),
        ("Births\nland,2019,2020\nA,5,6\nB,7,9\nC,1,3\n", ["land", "2019", "2020"], 3),
        ("0,1,2\n0.5,0.1,0.7\n0.2,0.9,0.3\n", ["0", "1", "2"], 2),
        ("x,1st,2\n1,2,3\n4,5,6\n", ["x", "1st", "2"], 2),
        ('"a" "b"\n"1" 5 6\n"2" 7 8\n"3" 9 1\n', ["row name", "a", "b"], 3),
        ("a,b\nr1,5,6\nr2,7,8\n", ["row name", "a", "b"], 2),
        (",a\n0,5\n1,6\n", ["row name", "a"], 2),
        ("a,a,,a\n1,2,3,4\n", ["a", "a (2)", "column 3", "a (3)"], 1),
        ('"price\n(EUR)",n\n1,2\n', ["price (EUR)", "n"], 1),
        ("price\n1,5\n2,25\n3\n", ["price"], 3),
        ("weight\n12 kg\n14 kg\n15 kg\n", ["weight"], 3),
        ("name\nAnn Lee\nBo Li\n", ["name"], 2),
        ("a,b,c\n1,2\n3,4,5\n6\n7,8,9\n", ["a", "b", "c"], 4),
        ("a,b,c,note\n1,2,3,\n4,5,6,\n", ["a", "b", "c", "note"], 2),
        ("a,b\nNA,NA\n1,2\n3,4\n", ["a", "b"], 3),
        ("review,label\n" + ('"' + "Good; ok. " * 120 + '",pos\n') * 2, ["review", "label"], 2),
        ("id;text\n" + ('1;"' + "la la, la\n" * 80 + '"\n') * 2, ["id", "text"], 2),
        ('text\tlabel\n"Bad film\t0\nfine\t1\nit was "ok\t0\nyes\t1\n', ["text", "label"], 4),
        ("Table 1,People\n\nland,2019,2020\nA,1.5,2.5\nB,3.5,4.5\n", ["land", "2019", "2020"], 2),
        ("land,2020\nUS,331\nDE,83\nFR,67\n", ["land", "2020"], 3),
        ("sex,0,1\nfemale,81,233\nmale,468,109\n", ["sex", "0", "1"], 2),
        (",0\n0,0.5\n1,0.3\n2,0.1\n", ["row name", "0"], 3),
        ("s,400,410,420\n" + "a,0.1,0.2,0.3\nb,0.3,0.1,0.2\n" * 20, ["s", "400", "410", "420"], 40),
        ("name,age,\nAnn,unknown,check\nBob,2,\nCy,4,\n", ["name", "age", "column 3"], 3),
        ("age,income\nunknown,refused\n23,5\n25,6\n", ["age", "income"], 3),
        ("Wert\n1,5\nNA\n2\n3,5\n", ["Wert"], 4),
        ("Start date\nJan 5, 2020\n6 Jan 2020\n", ["Start date"], 2),
        ("# A peak\n#\n# year  mean\n1959  315.98\n1960  316.91\n", ["year", "mean"], 2),
        ("# note 1\n" * 70 + "a,b\n" + "1,2\n" * 200, ["a", "b"], 200),
        ("地区,人口\n北京,20\n天津,80\n合  计,100\n", ["地区", "人口"], 2),
        ("c,v\nUS,1\nDE,2\n\nSource: a bank, 2020\n", ["c", "v"], 2),
        ("c,v\nUS,1\nDE,2\n\nSource: a bank, a fund, a club\n", ["c", "v"], 2),
        (",v,v\n,mean,max\ng,,\na,1.75,2.0\nb,3.5,4.0\n", ["g", "mean", "max"], 2),
        (
            "Price,Low,High\nTicker,A,A\nDate,,\n2020-01-02,7.1,7.2\n2020-01-03,7.0,7.4\n2020-01-06,7.3,7.5\n",
            ["Date", "Low", "High"],
            3,
        ),
        (
            "ID,Age,Fruit,\n,years,Apple,Pear\n1,21,Apple,\n2,32,,Pear\n",
            ["ID", "Age years", "Fruit Apple", "Fruit Pear"],
            2,
        ),
        ('Q1,Q2\nHow old?,Where?\n{"Id":1},{"Id":2}\n31,Rome\n45,Oslo\n52,Bonn\n', ["Q1", "Q2"], 3),
        ("sky     play\nsunny   no\nrain    yes\n", ["sky", "play"], 2),
        ('"name" "city"\n"Ann" "Rome"\n"Bob" "Oslo"\n', ["name", "city"], 2),
        ("x y\n1,5 2,5\n3,5 4,5\n", ["x", "y"], 2),
        ("姓名，年龄\n张三，20\n李四，21\n", ["姓名", "年龄"], 2),
        ("date temp\n2020-01-01 10:00 1.5\n2020-01-01 11:00 2.5\n", ["date", "temp"], 2),
        ("  x    species\n5.1     setosa\n4.9     setosa\n7.0 versicolor", ["x", "species"], 3),
        ("1.5\t2.5\n1.6\t\t2.6\n1.7\t2.7\n1.8\t2.8\n", ["column 1", "column 2"], 4),
        ("a,b\n1,2\n3,4\n\x1a", ["a", "b"], 2),
    ],
)
def test_header(text, names, rows):
    frame = read(text).frame
    assert (list(frame.columns), len(frame)) == (names, rows)


def test_row_names_are_identifiers():
    assert read(",a\n0,5\n1,6\n").kinds["row name"] is Kind.IDENTIFIER


def test_quoted_cells_keep_separators_quotes_and_line_breaks():
    frame = read('n,said\n1,"yes, ""twice""\nand again"\n2,5" disk\n').frame
    assert frame["said"].tolist() == ['yes, "twice"\nand again', '5" disk']


@pytest.mark.parametrize(
    ("encoding", "text", "named"),
    [("gbk", "面积,房价\n80,300\n", "GBK"), ("cp1252", "ville,prix\nOrléans,3\n", "Windows-1252")],
)
def test_a_guessed_encoding_is_named_with_its_switch(encoding, text, named):
    table = read(text.encode(encoding))
    assert table.frame.to_csv(index=False, lineterminator="\n") == text
    assert named in notes(table)
    assert table.findings[0].options.encoding not in (None, table.chosen.encoding)


def test_each_choice_can_be_overruled():
    data = "a:b\nгод:вес\n1.500:2,5\n".encode("koi8-r")
    table = read(data, encoding="koi8-r", separator=":", header_row=2, decimal=",")
    assert table.frame.to_dict("list") == {"год": [1500], "вес": [2.5]}
    assert len(read(CLEAN, header_row=0).frame) == 5


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        (b"", {}, "empty"),
        (b"\n \n,,\n", {}, "empty"),
        (b"a,b\n", {}, "no rows of data"),
        (b"\x89PNG\r\n\x1a\n" + bytes(200), {}, "binary"),
        (b"%PDF-1.7\n%\xe2\xe3\n1 0 obj\n", {}, "binary"),
        (CLEAN.replace("Rome,72", "Rome,Italy,72"), {}, "Line 3 has 4 cells"),
        (CLEAN + BODY * 100 + "a,1,2,3\n", {}, "Line 406 has 4 cells"),
        (CLEAN.replace("2.25", '"2.25'), {}, "Line 3 has an unclosed quotation"),
        ("a b c\n" + "1 2 3\n" * 9 + "4   6\n7 8 9\n", {}, "Line 11 has 2 cells"),
        ("é,b\n1,2\n".encode("cp1252"), {"encoding": "utf-8"}, "encoding utf-8"),
        (CLEAN, {"encoding": "nonsense"}, "encoding nonsense"),
        (b"a,b\n1,\xc3\xa9\n2,\xc3", {}, "cut off"),
        ('[{"a":1,"b":2},\n{"a":3,"b":4}]', {}, "JSON"),
        ("<html><table><tr><td>1</td></tr></table>", {}, "HTML"),
        (CLEAN, {"header_row": 50}, "cannot be row 50"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_cause(data, options, cause):
    with pytest.raises(InputError, match=cause):
        read(data, **options)


@pytest.mark.parametrize("last", ["", "房间很安静也很干净\n"])
def test_sentences_under_one_name_stay_one_column(last):
    lines = "".join(f"room {n} was quiet and clean\n" for n in range(30)) + last
    frame = read_table(f"review\n{lines}".encode(), "").frame
    assert frame.to_dict("list") == {"review": lines.splitlines()}
    titled = read_table(
        b"Towns\nname land coast people\nOslo Norway yes 7\nBonn Germany no 3\n", ""
    )
    assert titled.frame.shape == (2, 4)
