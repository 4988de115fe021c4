"""The memory budget for uploads, and what visitors share."""

import threading
import time
from weakref import WeakSet

import numpy as np
import pytest

from pages import PAGES
from pages.models.bench import Bench, Study
from tests import tables
from tests.pages.driver import Visit
from ui import budget
from ui.budget import UPLOADS
from ui.cache import SHARED
from ui.jobs import Job

SMALL = tables.csv(tables.everyday())
LARGE = tables.csv(tables.everyday(5000))  # with its table, about two thirds of the room
TOO_LARGE = bytes(1 << 20)
NO_ROOM = "The server had no room"


@pytest.fixture
def one_megabyte(monkeypatch):
    for name, value in {"megabytes": 1, "_accounts": WeakSet(), "_caches": WeakSet()}.items():
        monkeypatch.setattr(UPLOADS, name, value)
    monkeypatch.setattr(UPLOADS, "_kept", 0)


def held(visit):
    return visit.app.session_state["my-data"]


def refused(visit):
    return any(NO_ROOM in error for error in visit.errors)


def test_past_the_budget_a_table_is_refused_and_nobody_loses_theirs(one_megabyte):
    first, second = Visit("data", file=LARGE), Visit("data", file=SMALL)
    assert refused(second.upload("Open another file", LARGE, "large.csv"))
    assert [len(held(visit.run()).table.frame) for visit in (first, second)] == [5000, 120]
    assert not first.errors
    assert "内存不够" in second.go("data", lang="zh").errors[0]
    second.go("data", lang="en").upload("Open another file", SMALL, "again.csv")
    assert (second.errors, held(second).read.name) == ([], "again.csv")


def test_a_small_file_that_reads_into_a_large_table_is_refused(one_megabyte):
    visit = Visit("data").upload("Upload a table", b"a,b\n" + b"1,2\n3,4\n" * 40_000, "a.csv")
    assert refused(visit)
    assert held(visit).table is None


@pytest.mark.parametrize(
    ("path", "query", "name"),
    [("models", {"models": ""}, "recipe.json"), ("svd", {"data": "picture"}, "a.png")],
)
def test_other_files_are_refused_too(one_megabyte, path, query, name):
    visit = Visit(path, **query)
    assert refused(visit.upload(visit.app.file_uploader[0].label, TOO_LARGE, name))


def test_a_recording_is_refused_too(one_megabyte):
    visit = Visit("ica", data="recordings")
    assert refused(visit.upload(visit.app.file_uploader[0].label, TOO_LARGE, "a.wav"))


def test_a_second_table_is_weighed_once_it_is_read(one_megabyte):
    visit = Visit("data", file=SMALL, view="prepare").set("Next step", "Join a second table")
    assert refused(visit.upload("The second table", b"a,b\n" + b"1,2\n3,4\n" * 40_000, "a.csv"))
    assert "second-table" not in visit.app.session_state


def test_a_step_that_would_not_fit_is_not_added(one_megabyte):
    visit = Visit("data", file=tables.csv(tables.everyday(3000)), view="prepare")
    visit.set("Next step", "Join a second table")
    wide = tables.everyday(3)[["town"]].assign(town=["north", "south", "east"])
    wide = wide.assign(**{f"x{n}": [n, 1.5, 2.5] for n in range(30)})
    assert not visit.upload("The second table", tables.csv(wide), "towns.csv").errors
    assert refused(visit.click("Add this step"))
    assert held(visit).stages == []


def test_cached_results_give_way_and_the_largest_cache_first():
    pot = budget.Budget(megabytes=2)
    modest, greedy = pot.new_cache(), pot.new_cache()
    kept = modest(np.ones, 10_000)
    for value in range(20):
        greedy(np.full, 30_000, value)
        assert modest.size + greedy.size <= 2 << 20
    assert greedy.size > 1 << 20
    assert modest(np.ones, 10_000) is kept


def test_an_upload_takes_its_room_from_cached_results(one_megabyte):
    cache = UPLOADS.new_cache()
    for value in range(7):
        cache(np.full, 12_000, value)
    assert cache.size > 800_000
    assert not Visit("data", file=LARGE).errors
    assert cache.size < 600_000


@pytest.mark.parametrize("given", ["0", "-1", "2 GB", ""])
def test_a_bad_budget_is_named(monkeypatch, given):
    monkeypatch.setenv(budget.SETTING, given)
    with pytest.raises(SystemExit, match=f"{budget.SETTING} must be a whole number"):
        budget._megabytes()


def test_the_fits_of_a_session_that_has_ended_stop():
    job = Job(lambda job: list(job.run(time.sleep, [(0.1,)] * 9999)))
    bench = Bench({"study": Study(None, threading.Lock(), job=job)})
    assert job.running
    del bench
    assert job.stopped


def test_nothing_from_an_upload_enters_the_shared_cache():
    SHARED._entries.clear()
    visit = Visit("data", file=SMALL)
    for entry in PAGES:
        if entry.lesson or entry.tool:
            visit.go(entry.path, data="mine", models="0").finished()
            assert held(visit).cache.size > 0
            assert not SHARED._entries, entry.path
            held(visit).cache._entries.clear()
    visit.go("roc")
    assert not visit.go("roc", data="cancer").errors
    assert SHARED._entries
