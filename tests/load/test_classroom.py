"""Real connections to a real server, without a browser. Nothing here is timed."""

import asyncio
import time
from dataclasses import replace
from random import Random

import pytest

from benchmarks.load.changes import random_change
from benchmarks.load.rounds import Outcome, Plan, largest_class, percentile_95, server_of, teach
from benchmarks.load.tab import new_tab
from benchmarks.suites.classroom import LESSONS
from benchmarks.tables import customers
from tests import tables
from ui import budget

BRIEF = {"joining": 0.5, "pause": 0.2, "patience": 300}


def test_a_small_class_changes_settings_while_one_compares_models():
    plan = Plan(7, changes=5, file=tables.csv(customers(300)), **BRIEF)
    with server_of("app.py", LESSONS) as server:
        outcome = teach(server, plan)
        assert server.megabytes() > server.process.memory_info().rss / 2**20 + 1  # the fits too
        lost = teach(replace(server, paths=["nowhere"]), Plan(1, changes=0, **BRIEF))
    assert outcome.errors == []
    assert (len(outcome.joins), len(outcome.waits)) == (6, 30)
    assert {view[1:].partition("?")[0] for view in outcome.views} == set(LESSONS)
    assert len(outcome.views) > 24
    assert outcome.comparisons > 0
    assert "does not exist" in lost.errors[0]


def test_the_conventional_page_follows_the_same_changes():
    async def readouts(address):
        async with new_tab(address) as tab:
            await tab.open("")
            random, seen = Random(0), set()
            for _ in range(3):
                await tab.change(random_change(tab, random))
                seen.add(tuple(metric.body for metric in tab.find("metric")))
            return seen

    with server_of("benchmarks/conventional.py", [""]) as server:
        assert len(asyncio.run(readouts(server.address))) == 3


def test_room_comes_back_when_a_session_ends(monkeypatch):
    async def is_opened(tab):
        await tab.upload(tables.csv(tables.everyday(5000)), "large.csv")
        return not any("no room" in alert.body for alert in tab.find("alert"))

    async def two_visitors(address):
        async with new_tab(address) as second:
            await second.open("data")
            async with new_tab(address) as first:
                await first.open("data")
                assert await is_opened(first)
                assert not await is_opened(second)
            deadline = time.monotonic() + 120
            while not await is_opened(second):
                assert time.monotonic() < deadline
                await asyncio.sleep(0.5)
            assert second.find("dataframe")

    monkeypatch.setenv(budget.SETTING, "1")
    with server_of("app.py", []) as server:
        asyncio.run(two_visitors(server.address))


def test_a_class_holds_with_one_late_answer_in_twenty_and_no_error():
    waits = [0.1] * 19 + [3.0]
    assert Outcome(waits).holds
    assert percentile_95(waits) == 0.1
    assert not Outcome([*waits, 3.0]).holds
    assert not Outcome(waits, errors=["lost"]).holds


@pytest.mark.parametrize("most", [6, 40, 150])
def test_the_search_brackets_the_largest_class(most):
    held, failed = largest_class(lambda size: size <= most, rounds=5)
    assert held <= most < failed <= 1.25 * held
