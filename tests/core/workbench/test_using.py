"""Looking into a chosen model, and predicting with it."""

import itertools

import numpy as np
import pandas as pd
import pytest
from sklearn.inspection import permutation_importance

from core.data.preparing.formulas import Derive, DropColumns, Log
from core.data.preparing.learned import Bin, Clip, Fill, OneHot, Scale
from core.data.preparing.reshaping import Join
from core.data.preparing.rows import KeepRows
from core.data.tables import read_table
from core.errors import InputError
from core.workbench.anatomy import coefficients_of, features_of, trace_row
from core.workbench.compare import compare_models
from core.workbench.final import fit_on_all, plan_fit
from core.workbench.importance import importances
from core.workbench.mistakes import find_mistakes
from core.workbench.new_rows import read_new_rows
from core.workbench.plan import Plan
from core.workbench.predicting import beside_rows, predict
from core.workbench.problem import pose, survey_table
from tests import tables
from tests.bench_tables import noise, posed, read, shop

HERE = itertools.starmap
PLAIN = shop().drop(columns=["note", "listed", "sold"])
TOWNS = read_table(b"name,age,sea\nNORTH,3,yes\nsouth,8,no\n", "towns.csv")
STEPS = [
    Derive("ratio", "area", "÷", "age"),
    DropColumns(("age",)),
    Join(TOWNS, "town", "name"),
    Fill(("ratio", "town")),
    KeepRows("area", ">", "70"),
    Clip(("area",), 0.5),
    Log(("area",)),
    Scale(("area",)),
    Bin(("ratio",)),
    OneHot(("town",)),
]


def predictions(problem, model, new):
    rows = read_new_rows(problem, new if isinstance(new, bytes) else tables.csv(new), "new.csv")
    return predict(model, rows.inputs, problem.target.class_list), rows


def test_coefficients_are_in_the_datas_units_and_equal_least_squares():
    frame = PLAIN.dropna().replace({"town": {"": "north"}})
    problem = posed(frame, "price")
    found = coefficients_of(problem, fit_on_all(problem, "linear", 0, HERE))
    design = [
        np.ones(len(frame)),
        frame["area"],
        frame["age"],
        *(frame["town"] == t for t in ("NA", "south")),
    ]
    expected = np.linalg.lstsq(np.column_stack(design), frame["price"])[0]
    np.testing.assert_allclose([*found.intercepts, *found.values[0]], expected)
    assert found.references["town"].detail == "north"


def test_polynomial_coefficients_give_the_polynomial():
    frame = noise()[["a", "b"]] * [10, 0.1] + 5
    frame["y"] = 3 * frame["a"] ** 2 - 7 * frame["a"] * frame["b"]
    problem = posed(frame, "y", degree=2)
    found = coefficients_of(problem, fit_on_all(problem, "linear", 0, HERE))
    a, b = frame["a"].mean(), frame["b"].mean()
    np.testing.assert_allclose(found.values[0], [6 * a - 7 * b, -7 * a, 3, -7, 0], atol=1e-7)
    assert found.intercepts[0] == pytest.approx(3 * a**2 - 7 * a * b)
    assert found.features[2].detail == f"(a − {a:.6g})²"


@pytest.mark.parametrize("positive", ["yes", "ill"])  # one sorts last, and one first
def test_coefficients_add_up_to_the_log_odds_of_the_positive_class(positive):
    frame = shop()[["area", "price", "sold"]].replace({"yes": positive})
    problem = posed(frame, "sold")
    model = fit_on_all(problem, "logistic", 3, HERE)
    found = coefficients_of(problem, model)
    chance = model.predict_proba(problem.inputs)[:, list(model.classes_).index(positive)]
    odds = problem.inputs.to_numpy() @ found.values[0] + found.intercepts[0]
    np.testing.assert_allclose(odds, np.log(chance / (1 - chance)))


def test_a_traced_row_shows_what_the_model_is_given():
    problem = posed(shop().assign(town=lambda f: f["town"].where(f.index != 3, "odd")), "sold")
    model = fit_on_all(problem, "logistic", 3, HERE)
    assert len(features_of(model)) == model["model"].n_features_in_
    trace = trace_row(problem, model, 3)
    area = problem.inputs["area"]
    assert trace.numbers["area"][0][1] == pytest.approx((area[3] - area.mean()) / area.std(ddof=0))
    assert [(feature.kind, value) for feature, value in trace.numbers["town"]] == [("rare", 1)]
    assert problem.inputs["note"][3].split()[-1] in [f.detail for f, _ in trace.numbers["note"]]
    np.testing.assert_allclose(trace.answer, model.predict_proba(problem.inputs)[3])


def test_importance_is_by_original_column_and_agrees_with_scikit_learns():
    table = read(PLAIN)
    found = compare_models(table, target="price", models=["linear"])
    problem, (baseline, result) = found.problem, found.results.values()
    ours = importances(problem, "linear", result, baseline, HERE) * baseline.curve.mean()
    assert list(ours) == ["area", "town", "age"]
    train, held = problem.folds[0]
    data = problem.inputs.iloc[held], problem.truth[held]
    model = plan_fit(problem, "linear", 0, train).run()
    usual = permutation_importance(
        model, *data, scoring="neg_mean_squared_error", n_repeats=30, random_state=0
    )
    np.testing.assert_allclose(
        ours.loc[0, list(data[0])], usual.importances_mean, rtol=0.25, atol=40
    )


def test_the_worst_row_is_the_planted_one_under_its_number_in_the_table():
    frame = PLAIN.assign(price=PLAIN["price"].where(PLAIN.index > 9))
    problem = posed(frame, "price")
    row = problem.rows[problem.scored_rows[5]]
    frame.loc[row, "price"] += 400
    compared = compare_models(read(frame), target="price", models=["linear"])
    found = find_mistakes(compared.problem, compared.results["linear"])
    assert found.rows[found.worst[0]] == row
    assert found.residuals[found.worst[0]] == pytest.approx(400, abs=60)


def test_the_pipeline_takes_the_steps_as_the_data_page_does():
    problem = posed(PLAIN, "price", STEPS)
    stepped = fit_on_all(problem, "linear", 0, HERE)[:-2].transform(problem.inputs)
    table = problem.survey.lineage.table
    expected = table.refitted(np.arange(len(table.frame)))
    for name in problem.columns["number"]:
        np.testing.assert_allclose(stepped[name], expected[name], err_msg=name)


def test_new_rows_go_through_the_steps_in_any_order_and_spelling():
    problem = posed(PLAIN, "price", STEPS)
    model = fit_on_all(problem, "ridge", 5, HERE)
    new = PLAIN[["town", "age", "area"]][::-1].rename(columns={"area": " AREA"})
    new["town"] = new["town"].str.title()
    found, rows = predictions(
        problem, model, new.to_csv(sep=";", decimal=",", index=False).encode()
    )
    kept = (PLAIN["area"] > 70).to_numpy()
    assert len(found) == len(PLAIN) > kept.sum()  # a filter drops no new row
    np.testing.assert_allclose(found[::-1][kept, 0], model.predict(problem.inputs))
    assert not [notice for notice in rows.notices if "never saw" in str(notice)]


def test_a_missing_column_is_named_and_an_unseen_class_gets_a_notice():
    problem = posed(shop().drop(columns="note"), "sold")
    model = fit_on_all(problem, "logistic", 3, HERE)
    new = shop(3, seed=1).assign(town=["east", "north", "NA"], age=["old", "30", "31"])
    with pytest.raises(InputError, match=r"needs: area, listed\.$"):
        predictions(problem, model, new.drop(columns=["area", "listed"]))
    found, rows = predictions(problem, model, new)
    assert np.allclose(found.sum(axis=1), 1)
    said = " ".join(map(str, rows.notices))
    assert "never saw: east." in said
    assert "missing: old" in said
    out = beside_rows(problem.target, rows.given, found, predicted="{name}", chance="P({level})")
    assert list(out) == [*new, "sold (2)", "P(no)", "P(yes)"]
    assert out["age"].tolist() == ["old", "30", "31"]


def test_ambiguous_new_cells_are_read_as_the_table_was():
    days = pd.date_range("2024-01-01", periods=40)
    text = "day\tx\ty\n" + "".join(
        f"{d:%d/%m/%Y}\t{n * 7 % 11},5\t{n * 3 % 7},2\n" for n, d in enumerate(days)
    )
    plan = Plan("y")
    problem = pose(survey_table(read_table(text.encode(), ""), [], plan), plan)
    rows = read_new_rows(problem, b"x\tday\n1,234\t01/02/2024\n", "")
    assert rows.inputs.iloc[0].tolist() == [pd.Timestamp("2024-02-01"), 1.234]
    assert rows.given.iloc[0].tolist() == ["1,234", "01/02/2024"]


def test_new_rows_without_a_header_are_matched_by_place():
    plan, frame = Plan("column 1"), noise(40)[["y", "a", "b"]]
    table = read_table(frame.to_csv(header=False, index=False).encode(), "")
    problem = pose(survey_table(table, [], plan), plan)
    for text in (b"0.5,0.25\n", b"9,0.5,0.25\n"):
        assert read_new_rows(problem, text, "").inputs.to_dict("list") == {
            "column 2": [0.5],
            "column 3": [0.25],
        }
    with pytest.raises(InputError, match="column 2, column 3"):
        read_new_rows(problem, b"1,2,3,4\n", "")


def test_a_value_that_overflows_the_model_gets_a_message():
    problem = posed(PLAIN, "price")
    with pytest.raises(InputError, match="too extreme"):
        predictions(problem, fit_on_all(problem, "tree", 2, HERE), PLAIN.head(2).assign(area=1e300))
