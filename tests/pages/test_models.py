import io
import json
import os
import re
import threading
import time
import zipfile

import pandas as pd
import pytest

from core.data.preparing.learned import Fill, Scale
from core.workbench.compare import compare_models
from pages.models import take_home
from tests import tables
from tests.bench_tables import noise, read, shop
from tests.pages.driver import Visit
from tests.pages.test_contract import check
from ui import pool
from ui.jobs import Job

SHOP = tables.csv(shop(80).drop(columns="note"))
VIEWS = ["compare", "tuning", "mistakes", "columns", "pipeline", "test", "predict", "home"]
UPLOADER = "Upload a table, or a recipe"


def opened(file=SHOP, **query):
    return Visit("models", file=file, data="mine", **{"models": 0} | query).finished()


def look(visit, view):
    return visit.go("models", **visit.query | {"view": view}).finished()


def scores(visit):
    return visit.app.dataframe[0].value


def text(visit):
    return " ".join(element.value for element in visit.app.markdown)


@pytest.fixture
def downloads(monkeypatch):
    """What each download button would give, by its file name."""
    found = {}
    monkeypatch.setattr(
        take_home.st,
        "download_button",
        lambda _, make, *more, **named: found.update({named.get("file_name") or more[0]: make}),
    )
    return found


def test_an_upload_needs_no_setting_and_the_page_shows_the_cores_numbers():
    visit = Visit("models", models=0).upload(UPLOADER, SHOP, "shop.csv").finished()
    assert (visit.query, visit.control("Predict").value, visit.control("Task").value) == (
        {"data": "mine"},
        "5",
        "regression",
    )
    expected = compare_models(
        read(shop(80).drop(columns="note")), target="price", models=["linear"]
    )
    table = scores(visit).set_index("Model")
    assert len(table) == 2 * 10
    assert table.loc["Linear regression", "R²"].startswith(
        f"{expected.scores['r2']['linear']:.3f} ± "
    )
    assert "does best" in visit.player.verdict
    assert "only names a row: ` id `" in text(visit)


@pytest.mark.parametrize(("target", "lang"), [(5, "en"), (6, "zh"), (3, "en")])
def test_every_view_of_each_task(target, lang):
    visit = opened(target=target, lang=lang, models="0_2")
    for view in VIEWS:
        assert not look(visit, view).errors, view
        if visit.players:
            check(visit, valid_plotly=True)
            assert bool(re.search("[一-鿿]", visit.player.verdict)) == (lang == "zh")


@pytest.mark.parametrize("table", tables.AWKWARD)
def test_an_awkward_table_gets_every_view_or_a_message(table):
    visit = opened(tables.csv(tables.AWKWARD[table]))
    for view in [] if visit.errors else VIEWS:
        assert not look(visit, view).errors, view
        if visit.players:
            check(visit)


def test_noise_is_no_better_than_guessing():
    assert (
        "no better than guessing"
        in opened(tables.csv(noise()), target=5, models="0_1").player.verdict
    )


def test_names_and_cells_stay_text():
    visit = opened(tables.csv(tables.with_markup()), target=3, keep=4)
    for view in VIEWS:
        look(visit, view)
        shown = [
            *visit.errors,
            *visit.notices,
            text(visit),
            *(box.value for box in visit.app.success),
        ]
        shown += [control.label for control in visit.controls]
        assert not re.search(r"<img|!\[a\]|\*\*no\*\*", re.sub(r"(`+) .*? \1", "", " ".join(shown)))
        drawn = [element.proto.body for element in visit.app.get("html")]
        drawn += [str(player.panels) for player in visit.players]
        assert not re.search("<(img|/script|[bi]>)", " ".join(drawn))


def test_an_act_is_reversed_with_one_click_even_when_nothing_was_left():
    frame = pd.DataFrame({"year": range(1990, 2020), "sales": noise(30)["a"]})
    visit = opened(tables.csv(frame))
    assert "No column is left" in visit.errors[0]
    assert not visit.click("Use it anyway").finished().errors
    assert visit.query["keep"] == "0"
    assert "Used at your wish" in text(visit)


def test_the_test_set_stays_closed_until_opened_and_a_second_look_is_flagged():
    visit = look(opened(models="0_1", model="linear"), "test")
    assert not visit.app.dataframe
    visit.click("Open the test set for Linear regression").finished()
    assert visit.app.success[0].value.startswith("On 16 unseen rows")
    assert not visit.app.warning
    visit.set("Model to look into", "ridge")
    assert not visit.app.dataframe
    assert "another model" in visit.app.warning[0].value
    mine = visit.app.session_state["my-data"]
    mine.set_stages(mine.staged([Scale(("area",))]))
    assert not visit.set("Model to look into", "linear").finished().app.dataframe
    assert "other settings" in visit.app.warning[0].value


def test_predictions_open_in_the_lessons_and_my_table_stays():
    visit = look(opened(target=6), "mistakes")
    accuracy = re.search(r"[\d.]+%", visit.player.verdict).group()
    links = {
        link.proto.page: dict(p.split("=") for p in link.proto.query_string.split("&"))
        for link in visit.app.get("page_link")
    }
    visit.go("confusion", **links["confusion"], view="classes")
    assert visit.player.readouts["Accuracy"] == accuracy
    visit.go("roc", **links["roc"])
    assert visit.control("Score column").options[0] == "Logistic regression: probability of yes"
    assert not visit.errors
    assert "rows: 80" in " ".join(visit.go("roc", data="mine").notices)


def test_a_typed_case_and_the_same_row_in_a_file_get_one_prediction(downloads):
    visit = look(opened(drop="2_4_6"), "predict").set("` area `", 120.0).set("` town `", "south")
    typed = float(re.search(r"\*\*(.+)\*\*", visit.app.success[0].value).group(1))
    assert "120" not in str(visit.query)
    label = "A file with the same columns, in any order"
    visit.set("New rows", "file").upload(label, b"town\nsouth\n", "a.csv")
    assert "needs: ` area `" in visit.errors[0]
    visit.upload(label, b"who,town,area\n=Ann,mars,80\nBo,south,120\n", "b.csv").finished()
    assert "never saw: ` mars `" in visit.app.warning[0].value
    out = pd.read_csv(io.BytesIO(downloads["predictions.csv"]()))
    assert out["who"].tolist() == ["'=Ann", "Bo"]
    assert out["Predicted price"][1] == pytest.approx(typed, abs=0.06)


def test_a_recipe_with_its_data_restores_the_experiment(downloads):
    first = opened(models="1_5", folds=10, seed=3, drop=4, score="mae", model="tree")
    mine = first.app.session_state["my-data"]
    mine.set_stages(mine.staged([Fill(("age",)), Scale(("area",))]))
    look(first, "test").click("Open the test set for Decision tree").finished()
    tested, expected = scores(first), scores(look(first, "compare"))
    look(first, "home")
    recipe = zipfile.ZipFile(io.BytesIO(downloads["model.zip"]())).read("recipe.json")

    second = Visit("models", models=0).upload(UPLOADER, downloads["model.zip"](), "model.zip")
    assert "made with ` mine.csv `" in second.app.info[0].value
    second.upload("Upload a table", b"a,b\n1,2\n", "other.csv")
    assert "no column ` age `" in second.errors[0]
    second.upload("Upload a table", SHOP, "again.csv").finished()
    pd.testing.assert_frame_equal(scores(second), expected)
    assert second.app.session_state["my-data"].steps == mine.steps
    pd.testing.assert_frame_equal(scores(look(second, "test")), tested)
    assert not second.app.warning

    newer = json.dumps(json.loads(recipe) | {"version": 2}).encode()
    assert "version 2" in look(second, "compare").upload(UPLOADER, newer, "recipe.json").errors[0]
    pd.testing.assert_frame_equal(scores(second), expected)


def test_stopping_keeps_what_is_done_and_work_goes_on_behind_other_pages():
    visit = Visit("models", file=tables.csv(noise(1500)), data="mine", target=3, models="0_6")
    (study,) = visit.app.session_state["bench"].studies.values()
    while "linear" not in study.outcomes:
        time.sleep(0.02)
    study.job.stop()
    assert "still to compare: 1" in text(visit.run())
    assert len(scores(visit)) == 2 * 2
    query = visit.click("Continue").query
    visit.go("")
    study.job.wait(300)
    assert not visit.go("models", **query).app.get("progress")
    assert len(scores(visit)) == 2 * 3


def test_one_visitors_endless_fits_hold_one_process_and_can_be_stopped():
    lane = threading.Lock()
    endless = [
        Job(lambda job: list(job.run(time.sleep, [(9999,)] * 9)), lane) for _ in range(pool.SIZE)
    ]
    other = Job(lambda job: list(job.run(abs, [(-n,) for n in range(9)])))
    other.wait(300)
    assert other.result == list(range(9))
    for job in endless:
        job.stop()
    assert lane.acquire(timeout=300)


def test_a_process_that_dies_is_replaced():
    dying = Job(lambda job: list(job.run(os._exit, [(1,)] * pool.SIZE)))
    dying.wait(300)
    assert "could not be finished" in str(dying.error)
    after = Job(lambda job: list(job.run(abs, [(-1,)] * 2 * pool.SIZE)))
    after.wait(300)
    assert after.result == [1] * 2 * pool.SIZE


@pytest.mark.parametrize("crowded", [False, True])
def test_while_a_class_is_connected_a_job_holds_one_process(monkeypatch, crowded):
    monkeypatch.setattr("ui.sessions.is_crowded", lambda: crowded)
    job = Job(lambda job: list(job.run(abs, ((job.tasks_done,) for _ in range(4)))))
    job.wait(300)
    assert (job.result == [0, 1, 2, 3]) == crowded  # each was given out after the last had ended
