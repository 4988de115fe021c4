"""The teacher's guide: every link opens the view that it describes."""

import re
from urllib.parse import parse_qsl

import pytest

from pages import PAGES
from tests.pages.driver import Visit
from ui.language import ROOT

GUIDE = (ROOT / "docs" / "teaching.md").read_text("utf-8")
STEPS = re.findall(r"\(http://127\.0\.0\.1:8501/([\w-]+)\?(\S+)\) \| (.+) \|", GUIDE)


def test_there_are_three_plans_of_twenty_minutes_and_no_link_goes_unchecked():
    minutes = [re.findall(r"^\| (\d+) \|", plan, re.M) for plan in GUIDE.split("## Plan")[1:]]
    assert [sum(map(int, plan)) for plan in minutes] == [20, 20, 20]
    assert len(STEPS) == GUIDE.count("http") == sum(map(len, minutes))


@pytest.mark.parametrize(
    ("path", "query", "promised"), STEPS, ids=[f"{p}?{q}" for p, q, _ in STEPS]
)
def test_a_link_shows_what_is_promised_and_each_setting_takes_effect(path, query, promised):
    assert path in [entry.path for entry in PAGES]
    settings = dict(parse_qsl(query, strict_parsing=True))
    visit = Visit(path, **settings)
    shown = visit.player
    assert not visit.errors
    readouts = dict(
        re.fullmatch(r"(.+): \*\*(.+)\*\*", one).groups() for one in promised.split("; ")
    )
    assert readouts.items() <= shown.readouts.items()
    for name, value in settings.items():
        if shown.sweep and name == shown.sweep["setting"]:
            assert shown.sweep["values"][shown.stop] == float(value)
        else:
            without = Visit(path, **{k: v for k, v in settings.items() if k != name})
            assert without.player.scene != shown.scene, name
