"""The code under a scene: each script is run, and prints what the screen shows."""

import ast
import inspect
import re
import subprocess
import sys
import threading
from decimal import Decimal

import numpy as np
import pytest

from core.data.export import to_csv
from core.data.preparing.learned import Fill
from core.evaluation.metrics import METRICS
from core.listings.script import PREPARED_ONCE, Script
from core.regression.points import TRUTHS
from tests import tables
from tests.pages.driver import Visit
from ui import code_box
from ui.cache import SHARED, Cache

MAIN = ["confusion", "roc", "overfitting", "regularization", "pca", "ica"]
NUMBER = r"-?\d[\d.]*(?:e[-+]?\d+)?|undefined"

# A view's link, and how many of its readouts the script must print.
SAMPLES = {
    "confusion": 4,
    "confusion?data=screening&prevalence=12.34": 4,
    "confusion?tp=0&fp=0": 4,
    "confusion?data=cancer&prevalence=5": 4,
    "confusion?data=c1&view=compare&prevalence=40": 4,
    "confusion?data=grid&score=recall": 5,
    "confusion?data=digits&score=precision": 5,
    **{f"confusion?data=screening&view=scores&metric={key}&beta=3": 1 for key in METRICS},
    "roc": 5,
    "roc?threshold=0.95": 5,
    "roc?data=simulated&seed=3&threshold=0.4321": 5,
    "roc?data=penguins&view=choose&rule=cost": 3,
    "roc?view=imbalance&copies=100&threshold=0.38": 5,
    "roc?view=pairs&counted=4": 3,
    "roc?data=cancer&view=pairs&counted=99": 3,
    "roc?view=compare": 3,
    "roc?data=simulated&view=compare": 2,
    "roc?data=simulated&view=calibration&boldness=2": 2,
    **{f"overfitting?truth={truth}&seed=2&folds=3&degree=7": 3 for truth in TRUTHS},
    "overfitting?degree=20": 3,
    "overfitting?size=8&degree=7": 2,
    "overfitting?removed=3&degree=5": 3,
    "overfitting?data=penguins&degree=4": 3,
    "overfitting?view=ridge&degree=20&lambda=0.00123": 3,
    "overfitting?view=ridge&degree=0": 3,
    "overfitting?view=data&degree=6&rows=50": 2,
    "overfitting?view=equation&degree=9": 4,
    "regularization": 3,
    "regularization?penalty=ridge&lambda=12.5&folds=7": 3,
    "regularization?data=twins&penalty=elastic&share=0.3&seed=4": 3,
    "regularization?data=wide": 3,
    "regularization?data=diabetes&standardize=0&lambda=2000": 3,
    "regularization?data=penguins&view=equation&penalty=elastic": 3,
    "pca": 2,
    "pca?data=iris&dimensions=1.37": 2,
    "pca?view=widest&angle=70&reveal=1": 2,
    "pca?data=digits&view=scree&k=9&target=80": 3,
    "pca?data=wine&view=loadings&standardize=0&component=2": 3,
    "pca?data=penguins&view=scores&axes=3": 1,
    "ica": 4,
    "ica?iteration=0.5&guess=7&hiss=5": 4,
    "ica?solver=sigmoid&iteration=2": 4,
    "ica?solver=extended&data=eeg&iteration=3": 5,
    "ica?delays=1&iteration=1": 4,
    "ica?microphones=2&view=room": 2,
    "ica?data=waves&microphones=4&solver=extended": 4,
    "ica?data=penguins&iteration=0": 2,
}
ON_MY_DATA = dict(zip(MAIN, [4, 5, 3, 3, 2, 2], strict=True))

RUNNING = {
    "ica": "fastica",
    "ica?solver=extended": "likelihood",
    "ica?view=steps": "take_steps",
    "ica?view=solvers&data=eeg": "likelihood",
    "ica?view=remove&data=eeg": "remove_outputs",
    "regularization?view=descent": "descend",
    "regularization?view=shapes": "penalty_shapes",
    "regularization?view=compare": "compare_penalties",
    "overfitting?view=bias": "simulate_bundle",
    "overfitting?view=bias&data=penguins": "bootstrap_bundle",
    "pca?view=steps": "work_through",
    "gradient-descent": "descend",
    "gradient-descent?view=rate": "batch_path",
    "gradient-descent?view=scaling": "batch_path",
    "logistic": "batch_steps",
    "logistic?method=stochastic": "stochastic_steps",
    "logistic?view=softmax": "softmax_objective",
    "logistic?view=separable": "newton",
    "factors?view=em": "em_step",
    "learning-types?view=steps": "run_kmeans",
    "neighbours?view=search": "search_tree",
    "neighbours?view=vote": "take_vote",
    "svd?view=ratings": "fit_rounds",
    "svd?view=moves": "singular_moves",
    "local-regression": "fit_lines",
    "cross-validation": "score_rounds",
    "features?view=text": "weigh",
}


def visiting(link, file=None):
    path, _, query = link.partition("?")
    return Visit(path, file=file, **dict(re.findall("([^&=]+)=([^&]*)", query)))


def unfold(visit):
    visit.app.session_state[code_box.FOLD] = True
    return [block.value for block in visit.run().app.code]


@pytest.fixture
def take_home(monkeypatch, tmp_path):
    """Opens the fold, and gives its script, with any file downloaded to the current folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        code_box,
        "download_table",
        lambda label, name, make: (tmp_path / name).write_bytes(to_csv(make())),
    )
    return lambda visit: unfold(visit)[0]


def numbers(text):
    return re.findall(NUMBER, text.replace(",", "").replace("−", "-").replace("nan", "undefined"))


def agreeing(output, readouts):
    """How many readouts were printed. Each must round to what the screen shows."""
    printed = dict(line.rsplit(": ", 1) for line in output.splitlines() if ": " in line)
    pairs = [
        (printed[name], text)
        for label, text in readouts.items()
        if (name := label if label in printed else label.partition(":")[0]) in printed
    ]
    for ours, theirs in pairs:
        assert numbers(theirs)
        for got, shown in zip(numbers(ours), numbers(theirs), strict=True):
            if got != shown:
                digit = 10.0 ** Decimal(shown).as_tuple().exponent
                # A script prints six digits, and an error under 1e-20 is rounding alone.
                near = pytest.approx(float(shown), abs=max(0.51 * digit, 1e-20), rel=5e-6)
                assert float(got) == near, (output, readouts)
    return len(pairs)


def printed_by(script, capsys):
    with np.errstate():  # a script may change NumPy's own settings
        exec(script, {})
    return capsys.readouterr().out


@pytest.mark.parametrize(("link", "count"), SAMPLES.items())
def test_a_samples_script_prints_the_numbers_on_screen(link, count, take_home, capsys):
    visit = visiting(link)
    assert agreeing(printed_by(take_home(visit), capsys), visit.player.readouts) == count


@pytest.mark.parametrize(("path", "count"), ON_MY_DATA.items())
def test_my_datas_script_runs_alone_on_the_file_beside_it(path, count, take_home):
    table = tables.everyday(300)
    table = table.mask(np.random.default_rng(0).uniform(size=table.shape) < 0.03)
    visit = visiting(f"{path}?data=mine", tables.csv(table))
    script = take_home(visit)
    assert f"{path}.csv" in script
    command = [sys.executable, "-I", "-X", "utf8", "-W", "error", "-c", script]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert not done.stderr
    assert agreeing(done.stdout, visit.player.readouts) == count


@pytest.mark.parametrize(("path", "count"), ON_MY_DATA.items())
def test_a_visitors_names_stay_text_in_the_script(path, count, take_home, capsys):
    nasty = '\'""")\nimport os\n{x}\\'
    table = tables.everyday().replace({"yes": f"+{nasty}", "no": "-", "north": f"={nasty}"})
    visit = visiting(f"{path}?data=mine", tables.csv(table.add_prefix("=").add_suffix(f" {nasty}")))
    script = take_home(visit)
    imports = [node for node in ast.walk(ast.parse(script)) if isinstance(node, ast.Import)]
    assert {node.names[0].name for node in imports} <= {"numpy", "pandas"}
    assert agreeing(printed_by(script, capsys), visit.player.readouts) == count


@pytest.mark.parametrize("path", ["overfitting", "regularization"])
def test_a_script_says_that_it_does_not_refit_preparation_steps(path):
    table = tables.everyday()[["area", "price"]]
    table.loc[::9, "area"] = None
    visit = visiting(f"{path}?data=mine", tables.csv(table))
    unfold(visit)
    assert PREPARED_ONCE.template not in str(visit.notices)
    mine = visit.app.session_state["my-data"]
    mine.set_stages(mine.staged([Fill(("area",), "mean")]))
    unfold(visit)
    assert any(PREPARED_ONCE.template in notice for notice in visit.notices)


@pytest.mark.parametrize("path", MAIN)
def test_a_closed_fold_writes_no_script_and_reads_no_source(path, monkeypatch):
    made = []
    monkeypatch.setattr(Script, "__init__", lambda *args: made.append(args))
    monkeypatch.setattr(code_box, "dedent", made.append)
    visit = visiting(path)
    assert "Show the code" in [fold.label for fold in visit.app.expander]
    assert not made
    assert not visit.app.code


@pytest.mark.parametrize(("link", "name"), RUNNING.items())
def test_the_source_on_show_is_that_of_functions_that_ran(link, name, monkeypatch):
    monkeypatch.setattr(SHARED, "_entries", Cache(megabytes=64)._entries)
    ran, shown, real = set(), [], inspect.getsource
    monkeypatch.setattr(code_box.inspect, "getsource", lambda f: shown.append(f) or real(f))
    threading.setprofile(lambda frame, event, arg: ran.add(id(frame.f_code)))
    try:
        visit = visiting(link)
    finally:
        threading.setprofile(None)
    shown.clear()
    assert f"def {name}(" in unfold(visit)[-1]
    assert shown
    assert [function for function in shown if id(function.__code__) not in ran] == []
