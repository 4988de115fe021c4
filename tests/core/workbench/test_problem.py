import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.data.dataset import Kind
from core.data.preparing.formulas import Log
from core.data.preparing.learned import Fill, Scale
from core.data.preparing.rows import DropOutliers
from core.data.samples import SAMPLES, load_sample
from core.errors import InputError
from core.workbench import splits
from core.workbench.frames import as_dataset
from core.workbench.plan import Plan
from core.workbench.problem import left_out, survey_table
from core.workbench.target import likely_task
from tests.bench_tables import noise, posed, read, shop

SHOP = shop(300).drop(columns="note")
_RNG = np.random.default_rng(0)
_SLIPPED = SHOP["sold"].map({"yes": "paid", "no": "open"}).where(SHOP.index != 7, "paid")


@pytest.mark.parametrize(
    ("target", "column", "reason"),
    [
        ("sold", np.arange(300) + 1000, "counter"),
        ("sold", np.arange(300) * 10, "counter"),
        ("sold", _RNG.permutation(330)[:300], "counter"),
        ("sold", [f"k{n}" for n in range(300)], "identifier"),
        ("sold", 7, "constant"),
        ("sold", np.nan, "constant"),
        ("sold", _SLIPPED, "restates"),
        ("sold", (SHOP["sold"] == "yes") * _RNG.uniform(1, 9, 300), "restates"),
        ("sold", SHOP["listed"].where(SHOP["sold"] == "yes"), "restates"),
        ("price", (SHOP["price"] * 1.19).round(), "restates"),
        ("price", -np.log(SHOP["price"]), "restates"),
        ("price", pd.cut(SHOP["price"], 3, labels=["low", "mid", "high"]), "restates"),
        ("sold", np.cumsum(_RNG.integers(1, 40, 300)), "counter"),
        ("price", SHOP["area"] * 1e200, "extreme"),
        ("price", SHOP["price"] + _RNG.normal(0, 3, 300), None),
        ("price", _RNG.integers(10**6, size=300), None),
        ("price", _RNG.integers(2, size=300), None),
        ("sold", SHOP["sold"].where(_RNG.uniform(size=300) < 0.85, "no"), None),
        ("sold", np.where(SHOP.index < 3, 1.0, np.nan), None),
    ],
)
def test_which_columns_are_left_out(target, column, reason):
    problem = posed(SHOP.assign(extra=column), target)
    assert problem.survey.reasons == {"id": "identifier"} | ({"extra": reason} if reason else {})
    assert ("extra" in problem.inputs) == (reason is None)


@pytest.mark.parametrize("name", SAMPLES)
def test_no_real_measurement_is_taken_for_a_leak(name):
    data = load_sample(name)
    assert set(survey_table(data, [], Plan(data.target)).reasons.values()) <= {"constant"}


def test_a_rescaled_counter_is_still_a_counter():
    problem = posed(SHOP.rename(columns={"id": "n"}), "price", [Scale(("n",))])
    assert problem.survey.reasons == {"n": "counter"}


def test_each_act_is_listed_and_its_change_reverses_it():
    frame = pd.concat([SHOP, SHOP.head(9)], ignore_index=True).assign(
        paid=lambda f: f["sold"], one=1
    )
    frame.loc[20:29, ["sold", "paid"]], frame.loc[30:31, ["sold", "paid"]] = "", "maybe"
    problem = posed(frame, "sold")
    acts = [*left_out(problem.survey, problem.plan), *problem.acts]
    changes = [act.change for act in acts]
    assert changes == [
        ("keep", ("one",)),
        ("keep", ("paid",)),
        ("keep", ("id",)),
        ("ids_together", False),
        ("time", "listed"),
        ("blank_is_class", True),
        ("keep_rare", True),
        ("copies_together", False),
    ]
    assert (len(problem.rows), problem.target.levels) == (297, ("no", "yes"))
    undone = posed(
        frame, "sold", **dict(changes[5:]), ids_together=False, keep=("id", "one", "paid")
    )
    assert (len(undone.rows), undone.target.levels) == (309, ("?", "maybe", "no", "yes"))
    assert {"id", "one", "paid"} <= set(undone.inputs)


def test_a_filled_in_target_is_no_target():
    problem = posed(SHOP, "age", [Fill(("age",))])
    assert len(problem.rows) == SHOP["age"].count() < 300


def test_few_possible_rows_repeat_by_chance_and_are_not_tied():
    frame = noise(600)[["kind", "label"]].assign(y=lambda f: f["kind"] + f["label"] > "q")
    problem = posed(frame, "y", keep=("kind",))
    assert problem.acts[0].change == ("copies_together", True)
    assert (
        frame.groupby([frame["kind"], frame["label"]]).apply(
            lambda g: len(set(problem.parts[g.index]))
        )
        == 6
    ).all()


@pytest.mark.parametrize(
    ("column", "cause"),
    [
        ("a", "only the class a"),
        (["a"] * 297 + ["b"] * 3, "two classes of at least 6 rows. These have fewer: b"),
        ([f"c{n}" for n in range(300)], "300 different values"),
        ([f"c{n % 50}" if n else "d" for n in range(300)], None),
        ([1.5] * 10 + [np.nan] * 290, "at least 15 rows"),
    ],
)
def test_a_target_that_cannot_work_names_the_cause(column, cause):
    if cause is None:
        assert posed(SHOP.assign(y=column), "y").target.width == 49
        return
    with pytest.raises(InputError, match=cause):
        posed(SHOP.assign(y=column), "y")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"task": "regression"}, "does not hold numbers"),
        ({"group": "town"}, "too few for 5 folds"),
        ({"time": "town"}, "order of time"),
        ({"drop": ("nowhere",)}, "no column nowhere"),
        ({"drop": ("area", "age", "town", "listed", "price")}, "No column is left"),
    ],
)
def test_a_plan_that_cannot_work_names_the_cause(options, cause):
    with pytest.raises(InputError, match=cause):
        posed(SHOP.replace({"town": {"": "north"}}), "sold", **options)


def test_too_many_terms_are_refused():
    wide = pd.DataFrame(_RNG.normal(size=(30, 32))).add_prefix("x")
    assert posed(wide.drop(columns="x1"), "x0", degree=2).plan.degree == 2
    with pytest.raises(InputError, match="527 polynomial terms"):
        posed(wide, "x0", degree=2)


def test_the_task_is_inferred():
    table = read(SHOP.assign(flag=SHOP["id"] % 2 / 2, stars=SHOP["id"] % 5, years=SHOP["id"] % 40))
    tasks = [likely_task(table, name)[0] for name in ("sold", "flag", "stars", "years", "price")]
    assert "".join(tasks) == "cccrr"


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.integers(70, 600), st.sampled_from([5, 10]), st.integers(0, 99))
def test_folds_are_shuffled_and_stratified(rows, folds, seed):
    strata = (np.arange(rows) > rows * 0.75).astype(int)
    parts = splits.shuffled_parts(strata, np.arange(rows), folds=folds, sample=10_000, seed=seed)
    counts = pd.crosstab(parts, strata)
    assert counts.loc[splits.TEST].sum() == rows // 5
    assert len(counts) == folds + 1
    assert (counts[1:].max() - counts[1:].min() <= 1).all()
    assert (np.diff(parts) != 0).mean() > 0.6


def test_groups_and_identical_rows_stay_on_one_side():
    frame = noise(200)
    frame = pd.concat(
        [frame, frame.head(20).assign(key=lambda f: f["key"] + 100, y=0)], ignore_index=True
    )
    problem = posed(frame, "y", group="key")
    for name in ("key", "a"):
        assert pd.Series(problem.parts).groupby(frame[name]).nunique().max() == 1
    assert "key" not in problem.inputs


def test_by_time_every_model_trains_on_the_past_alone():
    problem = posed(SHOP, "price", time="listed")
    times = SHOP["listed"].to_numpy()
    pairs = [*problem.folds, (problem.parts != splits.TEST, problem.parts == splits.TEST)]
    assert len(pairs) == 6
    assert all(times[train].max() < times[held].min() for train, held in pairs)


def test_a_large_table_is_compared_on_a_stated_sample_that_keeps_a_small_class():
    frame = noise(6000).assign(label=lambda f: f["label"].where(f.index >= 15, "rare"))
    problem = posed(frame, "label", sample=2000)
    assert problem.acts[-1].notice.values == {"used": (problem.parts >= 0).sum(), "rows": 6000}
    assert 1990 < (problem.parts >= 0).sum() < 2010
    assert all((problem.truth[held] == 1).sum() == 2 for _, held in problem.folds)


def test_a_callers_frame_gets_kinds():
    frame = shop().assign(flag=True, when=pd.Timestamp("2020-01-01", tz="UTC"), n=pd.NA)
    frame["n"] = frame["n"].astype("Int64")
    kinds = as_dataset(frame.set_axis(frame.index[::-1])).kinds
    assert [kinds[name] for name in ("id", "town", "note", "flag", "when", "n")] == [
        Kind.IDENTIFIER,
        Kind.CATEGORY,
        Kind.TEXT,
        Kind.CATEGORY,
        Kind.DATE,
        Kind.NUMBER,
    ]


def test_a_repeating_id_is_the_group_unless_reversed():
    frame = noise(300).rename(columns={"key": "patient_id"})
    sides = [
        pd.Series(posed(frame, "y", ids_together=together).parts)
        .groupby(frame["patient_id"])
        .nunique()
        .max()
        for together in (True, False)
    ]
    assert sides[0] == 1 < sides[1]
    assert "patient_id" not in posed(frame, "y").inputs


def test_replicates_are_no_copies():
    plots = pd.DataFrame(
        {"variety": np.repeat([f"v{n}" for n in range(20)], 3), "y": noise(60)["y"]}
    )
    for frame in (plots, plots.assign(y=plots["y"] > 0)):
        assert posed(frame, "y").groups.max() == 59


def test_a_designed_series_and_a_strong_cause_are_kept():
    frame = noise(20)[["a"]].assign(grams=np.arange(50, 1001, 50), flag=np.arange(20) % 2)
    assert posed(frame.assign(y=50 * frame["flag"] + noise(20)["y"]), "y").survey.reasons == {}


def test_a_changed_target_is_named_as_such():
    problem = posed(
        SHOP, "price", [Log(("price",), True), Scale(("price",)), DropOutliers(("price",))]
    )
    assert problem.target.label == "z(ln(1 + price))"
    assert [
        "into z(ln" in str(a.notice) or "drops rows" in str(a.notice) for a in problem.acts[:2]
    ] == [True] * 2
