import io
import itertools
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from threadpoolctl import threadpool_limits

from core.data.dataset import Kind
from core.data.preparing.formulas import Derive, DropColumns, Log
from core.data.preparing.learned import Bin, Clip, Fill, OneHot, Scale
from core.data.preparing.reshaping import Group, Join
from core.data.preparing.rows import DropDuplicates, DropMissing, DropOutliers, KeepRows
from core.data.reading.options import ColumnOptions, ReadOptions
from core.data.tables import read_table
from core.errors import InputError
from core.workbench import bundle
from core.workbench.compare import compare_models
from core.workbench.final import fit_on_all, open_test
from core.workbench.frames import as_dataset
from core.workbench.plan import Plan
from core.workbench.recipe import File, Recipe, read_recipe, stored_steps
from tests.bench_tables import shop, staged

AREA, AGE, TOWN = 'a "b\'\n"""); exit(7) #', "年龄\\ $steps {x}", "fold"
ODD = shop(70).rename(columns={"area": AREA, "age": AGE, "town": TOWN, "sold": "卖出\r\n?"})
STEPS = [
    Fill((AGE,), "mean"),
    Derive("'", AREA, "÷", AGE),
    Clip((AREA,)),
    Log((AREA,)),
    Scale((AREA,)),
    Scale(("'",), True),
    Bin((AGE,)),
    OneHot((TOWN,)),
]
# The project may be installed in this environment, so the child is barred from it.
ALONE = """
import runpy, sys
sys.modules.update(dict.fromkeys(["core", "ui", "pages", "ml_playground", "streamlit"]))
runpy.run_path("train.py", run_name="__main__")
import joblib, pandas as pd
rows = pd.read_parquet("data.parquet").iloc[:, ::-1]
found = {name: joblib.load(f"{name}.joblib").predict(rows) for name in ("model", "refitted")}
pd.DataFrame(found).to_parquet("out")
"""


@pytest.mark.parametrize(
    ("target", "steps", "models", "options"),
    [
        ("卖出\r\n?", [], ["logistic", "tree"], {}),
        ("price", STEPS, ["linear"], {"time": "listed", "degree": 2, "drop": ("note",)}),
        ("price", [], ["neighbours", "lasso"], {"drop": ("note", "listed")}),
    ],
)
def test_the_script_and_the_pipeline_stand_alone_and_agree(
    tmp_path, target, steps, models, options
):
    table, chosen = as_dataset(ODD), models[0]
    with threadpool_limits(1):
        found = compare_models(
            table, target=target, stages=staged(table, steps), models=models, **options
        )
        problem, best = found.problem, found.results[chosen].best
        model = fit_on_all(problem, chosen, best, itertools.starmap)
        trial = open_test(problem, chosen, best, itertools.starmap)
    script = bundle.script_for(problem, list(found.results), chosen, tested=True)
    recipe = Recipe(data="iris", plan=problem.plan, models=models)
    zipfile.ZipFile(io.BytesIO(bundle.make_bundle(problem, model, script, recipe))).extractall(
        tmp_path
    )
    ran = subprocess.run(
        [sys.executable, "-I", "-c", ALONE], cwd=tmp_path, capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stderr
    scores = pd.read_csv(tmp_path / "scores.csv", index_col="model").rename_axis(None)
    pd.testing.assert_frame_equal(scores, found.scores, rtol=1e-7)
    printed = dict(line.split() for line in ran.stdout.partition("Test:\n")[2].splitlines())
    assert {name: float(text) for name, text in printed.items()} == pytest.approx(
        trial.scores, abs=1e-5
    )
    for _, predicted in pd.read_parquet(tmp_path / "out").items():
        pd.testing.assert_series_equal(
            predicted, pd.Series(model.predict(problem.inputs)), check_names=False
        )
    assert "scikit-learn==" in (tmp_path / "requirements.txt").read_text()
    assert len(script.splitlines()) < (320 if steps else 200)


FIXTURES = Path(__file__).with_name("files")
FLATS = FIXTURES / "flats.csv"
TOWNS = read_table(
    b"id,name,founded,sea,share\n007,north,1900-01-02,yes,inf\n008,south,,no,\n009,NA,2000-03-04,,0.1\n",
    "towns.csv",
)
EVERY_STEP = [
    DropDuplicates(),
    DropMissing(("town",)),
    KeepRows("area", "≥", "60"),
    DropOutliers(("area",), 3.0),
    Join(TOWNS, "town", "name", False),
    Group(("id", "town", "sea"), ("area", "age", "price"), "median"),
    DropColumns(("rows",)),
    Fill(("median(age)",), "mean"),
    Clip(("median(age)",)),
    Derive("面积", "median(area)", "×", 0.1),
    Log(("面积",), True),
    Scale(("面积",), True),
    Bin(("median(area)",), 5, False),
    OneHot(("town",)),
]
READING = ReadOptions(
    "utf-8",
    ";",
    None,
    2,
    ",",
    True,
    True,
    {"age": ColumnOptions(Kind.NUMBER, ("-999",), ",", True)},
)
PLAN = Plan(
    "median(price)",
    "regression",
    10,
    degree=2,
    sample=2000,
    seed=7,
    keep=("id",),
    drop=("sea",),
    copies_together=False,
    ids_together=False,
    skewing_steps=True,
    keep_rare=True,
    blank_is_class=True,
)


def whole_recipe():
    return Recipe(
        data=File.of(FLATS.read_bytes(), FLATS.name, READING),
        steps=stored_steps(EVERY_STEP),
        plan=PLAN,
        models=("baseline", "ridge"),
        chosen="ridge",
        score="mae",
        tested=("ridge",),
    )


@pytest.mark.parametrize("stored", ["now", "recipe-1.json"])
def test_a_recipe_opens_whole(stored):
    data = whole_recipe().to_json() if stored == "now" else (FIXTURES / stored).read_bytes()
    recipe, steps = read_recipe(data)
    assert (recipe.plan, recipe.data.reading) == (PLAN, READING)
    assert (recipe.models, recipe.chosen, recipe.score) == (("baseline", "ridge"), "ridge", "mae")
    assert recipe.tested == ("ridge",)
    assert recipe.data.is_of(FLATS.read_bytes())
    assert not recipe.data.is_of(FLATS.read_bytes() + b"\n")
    join = steps.pop(4)
    assert steps == EVERY_STEP[:4] + EVERY_STEP[5:]
    assert (join.key, join.other_key, join.keep_unmatched) == ("town", "name", False)
    assert (join.other.name, join.other.kinds) == ("towns.csv", TOWNS.kinds)
    pd.testing.assert_frame_equal(join.other.frame, TOWNS.frame, check_dtype=False)


def test_the_stored_recipe_gives_the_scores_that_it_gave():
    recipe, steps = read_recipe((FIXTURES / "recipe-1.json").read_bytes())
    table = read_table(FLATS.read_bytes(), FLATS.name, recipe.data.reading)
    found = compare_models(
        table, stages=staged(table, steps), models=recipe.models, **vars(recipe.plan)
    )
    assert found.scores["mae"].tolist() == pytest.approx([33.821, 18.706], abs=1e-3)


def changed(path, value):
    whole = inner = json.loads(whole_recipe().to_json())
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = value
    return json.dumps(whole).encode()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not whole JSON"),
        (b"\x80\x04\x95cos\nsystem\n", "not whole JSON"),
        (b"[" * 100_000, "not whole JSON"),
        (b"PK\x05\x06" + bytes(18), "not whole JSON"),
        (b'{"a": 1}', "not a recipe"),
        ((["version"], 2), "version 2, and this app reads up to 1"),
        ((["version"], "one"), "version is missing"),
        ((["plan", "folds"], 10**9), "plan.folds"),
        ((["plan", "colour"], 1), "plan.colour"),
        ((["data", "reading", "encoding"], "zlib_codec"), "reading"),
        ((["steps", 5, "statistic"], "__class__"), "steps.5.statistic"),
        ((["steps", 9, "operation"], "+ __import__('os') +"), "steps.9.operation"),
        ((["steps", 12, "bins"], 10**9), "steps.12.bins"),
        ((["steps", 0, "step"], "eval"), "steps.0 "),
        ((["steps", 4, "columns", 0, "cells"], ["one"]), "steps.4 "),
    ],
)
def test_a_damaged_or_newer_recipe_names_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_recipe(data if isinstance(data, bytes) else changed(*data))


def _paths(value, path=()):
    inner = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list)
        else ()
    )
    return [each for key, part in inner for each in [(*path, key), *_paths(part, (*path, key))]]


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    st.data(),
    st.sampled_from([None, -1, 1e300, np.nan, 2**70, "", "x", True, [], ["x"], {}, {"x": []}]),
)
def test_any_one_change_gives_a_recipe_or_a_message(data, value):
    path = data.draw(st.sampled_from(_paths(json.loads(whole_recipe().to_json()))))
    try:
        recipe, steps = read_recipe(changed(path, value))
    except InputError:
        return
    assert len(steps) == len(recipe.steps)
