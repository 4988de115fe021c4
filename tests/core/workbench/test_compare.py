import itertools

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_predict
from sklearn.model_selection import cross_validate as usual_cross_validate
from threadpoolctl import threadpool_limits

from core.data.preparing.formulas import Derive, Log
from core.data.preparing.learned import Bin, Clip, Fill, OneHot, Scale
from core.data.preparing.reshaping import Group, Join
from core.data.preparing.rows import DropOutliers, KeepRows
from core.errors import InputError
from core.workbench import pipelines, scoring
from core.workbench.compare import Comparison, Failure, compare_models, cross_validate
from core.workbench.final import open_test
from core.workbench.fitting import answers, fit_grid, prepare_fold
from core.workbench.models import Model
from core.workbench.splits import TEST
from core.workbench.verdict import Verdict, judge, lead
from tests import tables
from tests.bench_tables import noise, posed, read, shop, staged

QUICK = ["neighbours", "tree"]  # the two that learn a leak by heart


@pytest.fixture(autouse=True)
def one_thread():
    with threadpool_limits(1):
        yield


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("target", ["price", "sold", "town"])
def test_a_shared_grid_equals_the_stock_pipeline_at_each_setting(target):
    problem = posed(shop(90).drop(columns=["note", "listed"]), target)
    train, held = problem.folds[0]
    rows, classes = problem.inputs.iloc[np.append(train, held)], problem.target.class_list
    fold = prepare_fold(rows, problem.truth[train], (), problem.columns, 1)
    for model in problem.models.values():
        grid, _ = fit_grid(model, fold, problem.target.width)
        for at in {0, len(model.grid) // 2, len(model.grid) - 1}:
            stock = pipelines.pipeline(model.at(model.grid[at]), problem.columns, 1, [])
            stock.fit(problem.inputs.iloc[train], problem.target.labels(problem.truth[train]))
            expected = answers(stock, problem.inputs.iloc[held], classes)
            np.testing.assert_allclose(
                grid[at, : len(held)], expected, atol=1e-8, err_msg=model.name
            )


def test_equally_near_rows_are_chosen_as_each_k_alone_would():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.integers(0, 3, (200, 3)), columns=list("abc"))
    problem = posed(frame.assign(y=rng.normal(size=200)), "y")
    result = dict(cross_validate(problem, ["neighbours"]))["neighbours"]
    model = problem.models["neighbours"]
    for k, errors in zip(model.grid, result.curve.T, strict=True):
        stock = pipelines.pipeline(model.at(k), problem.columns, 1, [])
        usual = usual_cross_validate(
            stock, problem.inputs, problem.truth, cv=problem.folds, scoring="neg_mean_squared_error"
        )
        np.testing.assert_allclose(errors, -usual["test_score"])


def test_scores_and_out_of_fold_predictions_equal_scikit_learns():
    found = compare_models(read(shop()), target="price", models=["linear"], drop=("note",))
    problem, result = found.problem, found.results["linear"]
    stock = pipelines.pipeline(LinearRegression(tol=1e-10), problem.columns, 1, [])
    names = {
        "rmse": "neg_root_mean_squared_error",
        "mse": "neg_mean_squared_error",
        "mae": "neg_mean_absolute_error",
        "median_error": "neg_median_absolute_error",
        "explained_variance": "explained_variance",
        "r2": "r2",
    }
    data = stock, problem.inputs, problem.truth
    usual = usual_cross_validate(*data, cv=problem.folds, scoring=names, return_train_score=True)
    for name in names:
        np.testing.assert_allclose(result.validation[name], abs(usual[f"test_{name}"]))
        np.testing.assert_allclose(result.train[name], abs(usual[f"train_{name}"]))
    rows = problem.scored_rows
    blocks = problem.parts[rows]
    folds = [(np.flatnonzero(blocks != k), np.flatnonzero(blocks == k)) for k in range(5)]
    predicted = cross_val_predict(stock, problem.inputs.iloc[rows], problem.truth[rows], cv=folds)
    np.testing.assert_allclose(result.answers[:, 0], predicted)


@pytest.mark.parametrize(("classes", "positive"), [(2, 0), (2, 1), (4, 0)])
def test_class_scores_equal_scikit_learns(classes, positive):
    rng = np.random.default_rng(classes)
    actual, shares = rng.integers(classes, size=200), rng.dirichlet(np.ones(classes), 200)
    both = actual, shares.argmax(axis=1)
    how = {"pos_label": positive} if classes == 2 else {"average": "macro"}
    ranked = shares[:, 1] if classes == 2 else shares
    assert scoring.class_scores(actual, shares, positive) == pytest.approx(
        {
            "accuracy": metrics.accuracy_score(*both),
            "balanced_accuracy": metrics.balanced_accuracy_score(*both),
            "precision": metrics.precision_score(*both, **how),
            "recall": metrics.recall_score(*both, **how),
            "f1": metrics.f1_score(*both, **how),
            "roc_auc": metrics.roc_auc_score(actual, ranked, multi_class="ovr"),
            "log_loss": metrics.log_loss(actual, shares),
        }
    )


def test_undefined_scores_are_not_zero():
    found = scoring.class_scores(np.zeros(3, int), np.tile([0.9, 0.1], (3, 1)), 1)
    assert [name for name in found if np.isnan(found[name])] == [
        "precision",
        "recall",
        "f1",
        "roc_auc",
    ]
    assert np.isnan(scoring.number_scores(np.full(3, 0.1), np.ones((3, 1)))["r2"])


def test_picking_by_the_other_folds_takes_the_flattery_out_of_tuning():
    errors = np.random.default_rng(0).normal(5, 1, (2000, 5, 8))
    fair = [each[range(5), scoring.fair_picks(each)].mean() for each in errors]
    assert np.mean(fair) == pytest.approx(5, abs=0.04)
    assert errors.mean(axis=1).min(axis=1).mean() < 4.5


_PER_KEY = read(
    pd.DataFrame({"key": range(60)} | dict(noise(60, 1)[["a", "y"]].add_prefix("k").items()))
)
_VISITS = read(pd.DataFrame({"key": np.repeat(range(60), 3), "visit": noise(180, 2)["a"]}))


@pytest.mark.parametrize(
    ("target", "steps"),
    [
        ("y", []),
        ("y", [Derive("sum", "a", "+", "y"), Derive("less", "sum", "−", "b"), Scale(("less",))]),
        ("sum", [Derive("sum", "a", "+", "b")]),
        ("label = ill", [OneHot(("label", "kind"))]),
        ("y", [Derive("copy", "y", "×", 1), Bin(("y",), 2), Clip(("a",)), Fill(("b",))]),
        ("label", [Join(_VISITS, "key", "key")]),
        ("ky", [Join(_PER_KEY, "key", "key")]),
        (
            "mean(y)",
            [Derive("w", "y", "+", 9), Log(("w",)), Group(("key", "kind"), ("a", "y", "w"))],
        ),
        ("y", [Derive("gap", "y", "−", "a"), DropOutliers(("gap",), 0.01)]),
        ("label", [DropOutliers(("a",)), KeepRows("b", ">", "-1"), Bin(("c",))]),
    ],
)
def test_pure_noise_scores_at_chance_whatever_the_steps(target, steps):
    table = read(noise())
    found = compare_models(table, target=target, stages=staged(table, steps), models=QUICK)
    score, most = ("roc_auc", 0.62) if found.problem.target.levels else ("r2", 0.08)
    assert found.scores[score].max() < most
    assert judge(found, score).strength != "clear"


def test_copies_of_noise_score_at_chance_unless_they_may_part():
    frame = pd.concat([noise(80).drop(columns="key")] * 3).assign(id=range(240))
    together = compare_models(frame, target="label", models=QUICK)
    apart = compare_models(frame, target="label", models=QUICK, copies_together=False)
    assert together.scores["roc_auc"].max() < 0.65 < 0.85 < apart.scores["roc_auc"].max()


def test_a_learned_step_sees_no_validation_row():
    problem = posed(shop(), "price", [Fill(("age",), "mean"), Derive("aged", "age", "×", 1)])
    train, held = problem.folds[0]
    rows = problem.inputs.iloc[np.append(train, held)]
    wild = rows.assign(age=rows["age"].where(np.arange(len(rows)) < len(train), 1e6))
    one, other = (
        prepare_fold(r, problem.truth[train], problem.steps, problem.columns, 1)
        for r in (rows, wild)
    )
    np.testing.assert_array_equal(one.train, other.train)


def test_the_test_rows_play_no_part_until_opened():
    frame = shop().drop(columns=["note", "sold"])
    first = compare_models(read(frame), target="price", models=["ridge"])
    test = first.problem.rows[first.problem.parts == TEST]
    frame.loc[test, "price"] += 100
    second = compare_models(read(frame), target="price", models=["ridge"])
    pd.testing.assert_frame_equal(first.scores, second.scores)
    before, after = (open_test(c.problem, "ridge", 7, itertools.starmap) for c in (first, second))
    assert before.rows == len(test) == 30
    assert before.intervals["rmse"][0] < before.scores["rmse"] < before.intervals["rmse"][1] < 30
    assert after.scores["rmse"] == pytest.approx(100, abs=10)


def test_one_models_failure_loses_no_other():
    problem = posed(shop(60), "sold")
    problem.models["broken"] = Model("Broken", LinearRegression())  # it has no probabilities
    outcomes = dict(cross_validate(problem, ["baseline", "broken", "tree"]))
    assert isinstance(outcomes["broken"], Failure)
    assert "predict_proba" in outcomes["broken"].cause
    assert list(Comparison(problem, outcomes).scores.index) == ["baseline", "tree"]


def test_the_verdict_finds_a_real_signal_and_uses_the_corrected_t():
    found = compare_models(
        read(shop()), target="price", models=["linear", "ridge", "tree"], drop=("listed",)
    )
    verdict = judge(found, "r2")
    assert (verdict.best in ("linear", "ridge"), verdict.strength) == (True, "clear")
    plain = stats.ttest_rel(*(found.results[n].validation["r2"] for n in ("ridge", "tree")))
    assert lead(found, "ridge", "tree", "r2") == pytest.approx(plain.statistic / 1.5)


def test_polynomial_terms_let_a_linear_model_bend():
    frame = noise()[["a", "b"]].assign(y=lambda f: f["a"] * f["b"] + noise()["c"] / 10)
    straight, bent = (
        compare_models(frame, target="y", models=["linear"], degree=d).scores["r2"]["linear"]
        for d in (1, 2)
    )
    assert straight < 0.1 < 0.95 < bent


@pytest.mark.parametrize("unit", [1e-12, 1e15])
def test_units_change_no_score(unit):
    frame, models = shop()[["area", "age", "price"]], ["lasso", "net", "linear"]
    plain = compare_models(frame, target="price", models=models).scores["r2"]
    scaled = frame.assign(price=frame["price"] * unit, age=frame["age"] / unit)
    assert compare_models(scaled, target="price", models=models).scores[
        "r2"
    ].tolist() == pytest.approx(plain.tolist())


@pytest.mark.parametrize("name", tables.AWKWARD)
def test_an_awkward_table_gets_scores_or_a_message(name):
    frame = tables.AWKWARD[name]
    for target in frame.columns[[-1, -2 % frame.shape[1]]]:
        try:
            found = compare_models(frame, target=target, models=QUICK)
        except InputError:
            continue
        assert list(found.results) == ["baseline", *QUICK]
        assert np.isfinite(found.scores[found.problem.ranking]).all()


def test_a_rare_class_does_not_hide_a_signal_and_a_blind_score_is_pointed_out():
    frame = noise(1500)[["a", "b"]]
    risk = frame["a"] + 1.5 * noise(1500)["c"]
    frame["y"] = np.where(risk > 2.6, np.where(frame["b"] > 0, "x", "z"), "none")
    found = compare_models(frame, target="y", models=["logistic"])
    assert judge(found, "roc_auc") == Verdict("logistic", "clear")
    blind = found.scores["accuracy"].diff().iloc[1] <= 1e-3
    assert judge(found, "accuracy").gains is not bool(blind)


@pytest.mark.parametrize("step", [Fill, Scale, Bin, Clip])
def test_by_time_a_column_may_start_late(step):
    frame = shop().drop(columns="note").sort_values("listed", ignore_index=True)
    table = read(frame.assign(late=frame["area"].where(frame.index > 70) + frame["age"]))
    options = {"stages": staged(table, [step(("late",))]), "time": "listed"}
    assert (
        compare_models(table, target="price", models=["ridge"], **options).scores["r2"]["ridge"] > 0
    )


def test_the_test_interval_draws_whole_groups():
    frame = noise(1000)[["a", "key"]]
    frame["y"] = np.random.default_rng(0).normal(size=60)[frame["key"]] + frame["a"] / 9
    trials = [
        open_test(posed(frame.drop(columns=drop), "y", group=group), "linear", 0, itertools.starmap)
        for group, drop in (("key", []), (None, "key"))
    ]
    grouped, plain = (np.ptp(trial.intervals["rmse"]) / trial.scores["rmse"] for trial in trials)
    assert grouped > 2 * plain
