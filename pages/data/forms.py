"""The controls of each kind of step. A form returns a function that makes its step."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st

from core.data.dataset import Dataset, Kind
from core.data.preparing import formulas, learned, reshaping, rows
from core.data.preparing.steps import Step
from core.data.tables import Table, read_table
from core.errors import InputError
from ui.budget import UPLOADS
from ui.controls import Controls
from ui.language import language, tr
from ui.messages import literal, show_error, show_notices
from ui.uploads import take_file

Maker = Callable[[], Step]


class _Form:
    """Widgets for one kind of step on one version of the table."""

    def __init__(self, table: Dataset, key: str) -> None:
        self.table, self.key = table, f"{key}-{language.get()}"

    def names(self, *kinds: Kind) -> list[str]:
        return [name for name, kind in self.table.kinds.items() if not kinds or kind in kinds]

    def choice(self, label: str, options: Mapping[Any, str]) -> Any:
        key = f"{self.key}-{label}"
        return st.selectbox(label, list(options), format_func=options.__getitem__, key=key)

    def column(self, label: str, names: Sequence[str]) -> str:
        return self.choice(label, {name: name for name in names}) or ""

    def columns(
        self, *kinds: Kind, label: str = "", default: Sequence[str] = ()
    ) -> tuple[str, ...]:
        label = label or tr("Columns")
        key = f"{self.key}-{label}"
        return tuple(
            st.multiselect(label, self.names(*kinds), default, key=key, placeholder=tr("Choose"))
        )

    def text(self, label: str) -> str:
        return st.text_input(label, key=f"{self.key}-{label}", max_chars=200).strip()

    def with_gaps(self, *kinds: Kind) -> list[str]:
        return [name for name in self.names(*kinds) if self.table.gaps[name] > 0][:20]


def step_form(table: Dataset, version: int) -> Maker:
    forms: dict[Callable[[_Form], Maker], str] = {
        _filter: tr("Filter rows"),
        _drop_columns: tr("Drop columns"),
        _drop_duplicates: tr("Drop duplicates"),
        _drop_missing: tr("Drop rows with missing cells"),
        _fill: tr("Fill missing cells"),
        _outliers: tr("Clip or drop outliers"),
        _join: tr("Join a second table"),
        _group: tr("Group and aggregate"),
        _bin: tr("Cut into bins"),
        _log: tr("Take logarithms"),
        _scale: tr("Standardise or rescale"),
        _one_hot: tr("One-hot encode"),
        _derive: tr("Derive a column"),
    }
    by_id = {form.__name__.strip("_"): form for form in forms}
    labels = {name: forms[form] for name, form in by_id.items()}
    form = by_id[Controls(st.container()).choice("step", tr("Next step"), labels)]
    return form(_Form(table, f"step{form.__name__}-{version}"))


def _filter(form: _Form) -> Maker:
    name = form.column(tr("Keep rows where"), form.names())
    ordered = form.table.frame[name].dtype.kind in "iufM"
    tests = {test: test for test in rows.COMPARISONS if ordered or test in "=≠"}
    with st.container(horizontal=True, wrap=False):
        test = form.choice(tr("Rule"), tests if ordered else tests | {"contains": tr("contains")})
        if form.table.kinds[name] is Kind.CATEGORY and test != "contains":
            classes = form.table.frame[name].cat.categories[:1000]
            value = form.column(tr("Which class"), list(classes))
        else:
            value = form.text(tr("Value"))
    return lambda: rows.KeepRows(name, test, value)


def _drop_columns(form: _Form) -> Maker:
    names = form.columns()
    return lambda: formulas.DropColumns(names)


def _drop_duplicates(form: _Form) -> Maker:
    names = form.columns(label=tr("Compare only these columns (optional)"))
    return lambda: rows.DropDuplicates(names)


def _drop_missing(form: _Form) -> Maker:
    names = form.columns(default=form.with_gaps())
    return lambda: rows.DropMissing(names)


def _fill(form: _Form) -> Maker:
    kinds = (Kind.NUMBER, Kind.CATEGORY)
    fillable = [name for name in form.with_gaps(*kinds) if form.table.gaps[name] < 1]
    names = form.columns(*kinds, default=fillable)
    strategies = {
        "median": tr("Median"),
        "mean": tr("Mean"),
        "most_frequent": tr("Commonest value"),
    }
    strategy = form.choice(tr("Fill numbers with"), strategies)
    return lambda: learned.Fill(names, strategy)


def _outliers(form: _Form) -> Maker:
    names = form.columns(Kind.NUMBER)
    reaches = {k: tr("{reach:g} × IQR beyond the quartiles", reach=k) for k in (1.5, 3.0)}
    reach = form.choice(tr("An outlier lies more than"), reaches)
    clip = form.choice(tr("Then"), {True: tr("Move it to that limit"), False: tr("Drop its row")})
    return lambda: learned.Clip(names, reach) if clip else rows.DropOutliers(names, reach)


def _join(form: _Form) -> Maker:
    if file := take_file(tr("The second table"), "second-table"):
        try:
            with st.spinner(tr("Reading the file…")):
                second = read_table(*file)
                UPLOADS.admit(second)
                st.session_state["second-table"] = second
            st.rerun()
        except InputError as error:
            show_error(error)
    other: Table | None = st.session_state.get("second-table")
    if other is None:
        return _no_second_table
    st.caption(tr("{name}, rows: {rows:,}", name=literal(other.name), rows=len(other.frame)))
    show_notices(finding.notice for finding in other.findings[:5])
    form.key += f"-{id(other)}"
    shared_first = sorted(form.names(), key=lambda name: name not in other.kinds)
    key = form.column(tr("Match this table's"), shared_first)
    form.key += f"-{hash(key)}"
    other_key = form.column(tr("With the second table's"), sorted(other.kinds, key=key.__ne__))
    keep = form.choice(tr("Rows without a match"), {True: tr("Keep them"), False: tr("Drop them")})
    return lambda: reshaping.Join(other, key, other_key, keep)


def _no_second_table() -> Step:
    raise InputError("Upload the second table first.")


def _group(form: _Form) -> Maker:
    keys = form.columns(label=tr("One row for each"))
    names = form.columns(Kind.NUMBER, label=tr("Columns to summarise"))
    statistics = {"mean": tr("Mean"), "median": tr("Median"), "sum": tr("Sum")}
    statistic = form.choice(
        tr("Summary"), statistics | {"min": tr("Minimum"), "max": tr("Maximum")}
    )
    return lambda: reshaping.Group(keys, names, statistic)


def _bin(form: _Form) -> Maker:
    names = form.columns(Kind.NUMBER)
    bins = st.slider(tr("Number of bins"), 2, 20, 4, key=f"{form.key}-bins")
    equal_counts = form.choice(tr("Bins of"), {True: tr("Equal count"), False: tr("Equal width")})
    return lambda: learned.Bin(names, bins, equal_counts)


def _log(form: _Form) -> Maker:
    names = form.columns(Kind.NUMBER)
    plus_one = form.choice(tr("Replace x by"), {False: "ln(x)", True: "ln(1 + x)"})
    return lambda: formulas.Log(names, plus_one)


def _scale(form: _Form) -> Maker:
    names = form.columns(Kind.NUMBER)
    ways = {False: tr("Mean 0, standard deviation 1"), True: tr("From 0 to 1")}
    to_unit_range = form.choice(tr("New scale"), ways)
    return lambda: learned.Scale(names, to_unit_range)


def _one_hot(form: _Form) -> Maker:
    names = form.columns(Kind.CATEGORY)
    return lambda: learned.OneHot(names)


def _derive(form: _Form) -> Maker:
    inputs = form.names(Kind.NUMBER, Kind.DATE)
    left = form.column(tr("Take"), inputs)
    with st.container(horizontal=True, wrap=False):
        operation = form.choice(tr("Operation"), {sign: sign for sign in formulas.OPERATIONS})
        right = form.choice(tr("With"), {name: name for name in inputs} | {"": tr("A number…")})
    typed = "" if right else form.text(tr("The number"))
    name = form.text(tr("Name of the new column (optional)"))
    return lambda: formulas.Derive(name, left, operation, right or rows.typed_number(typed))
