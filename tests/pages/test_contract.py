"""What holds for every page, whatever it teaches."""

import re

import plotly.graph_objects as go
import pytest

from pages import PAGES
from tests import tables
from tests.pages.driver import Visit
from ui.player.panel import MOST_POINTS
from ui.player.scene import MOST_STOPS
from ui.prose import read_prose

LESSONS = [entry for entry in PAGES if entry.lesson]
every_page = pytest.mark.parametrize("entry", PAGES, ids=lambda entry: entry.folder.name)
every_lesson = pytest.mark.parametrize("entry", LESSONS, ids=lambda entry: entry.folder.name)


def check(visit, *, valid_plotly=False):
    """The page shows a sound scene, or says why it cannot."""
    assert visit.players or visit.errors or visit.app.info or visit.app.dataframe, visit.query
    for shown in visit.players:
        assert shown.size <= 1_000_000, visit.query
        stops = len(shown.sweep["values"]) if shown.sweep else 1
        assert 0 <= shown.stop < stops <= MOST_STOPS + 1
        texts = [shown.scene[part] for part in ("verdict", "tone", "caption")]
        texts += [readout[part] for readout in shown.scene["readouts"] for part in ("text", "note")]
        texts += [shown.sweep["texts"]] if shown.sweep else []
        assert all(isinstance(text, str) or len(text) == stops for text in texts)
        assert not re.search(r"\b(nan|inf|None)\b", str(texts)), visit.query
        for at, panel in enumerate(shown.panels):
            for move in panel["moves"]:
                lists = [move.get(part) for part in ("each", "start", "end")]
                assert {len(values) for values in lists if values is not None} == {stops}
            assert not panel["backdrop"] or len(panel["backdrop"]["pictures"]) in (1, stops)
            traces = shown.traces(at)
            points = [len(t["x"]) for t in traces if "markers" in t.get("mode", "")]
            assert max(points, default=0) <= MOST_POINTS
            if valid_plotly:
                go.Figure(traces, panel["layout"])


def views(visit):
    """Opens each tab of the page in turn."""
    labels = [tab.label for tab in visit.app.tabs]
    yield visit
    for label in labels[1:]:
        assert "view" in visit.open_tab(label).query
        yield visit


def samples(entry):
    """Opens the lesson on each of its samples in turn."""
    for at in range(len(Visit(entry.path).control("Data").options) - 1):
        visit = Visit(entry.path)
        visit.control("Data").select_index(at)
        yield visit.run()


def ends(control):
    """Ways to put a control at each of its ends."""
    if control.type == "toggle":
        return [lambda c: c.set_value(True), lambda c: c.set_value(False)]
    if control.type in ("slider", "number_input"):
        cast = type(control.value)
        return [lambda c: c.set_value(cast(c.min)), lambda c: c.set_value(cast(c.max))]
    if control.type == "multiselect":
        most = control.max_selections or None
        return [lambda c, n=n: c.set_value(c.options[:n]) for n in (0, 1, most)]
    last = len(control.options) - 1
    places = range(last + 1) if last < 6 else (0, last)
    if control.type == "select_slider":
        return [lambda c, at=at: c.set_value(float(c.options[at])) for at in places]
    return [lambda c, at=at: c.set_value(c.options[at]) for at in places]


@every_page
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_every_view_opens_in_both_languages(entry, lang):
    visit = Visit(entry.path, lang=lang)
    assert visit.app.title[0].value == read_prose(entry.folder, lang).title
    for view in views(visit):
        assert not view.errors
        if entry.lesson:
            check(view, valid_plotly=True)
            verdicts = "".join(shown.verdict for shown in view.players)
            assert not verdicts or bool(re.search("[一-鿿]", verdicts)) == (lang == "zh")


@every_lesson
def test_the_first_screen_has_a_sweep_readouts_and_a_verdict(entry):
    shown = Visit(entry.path).player
    assert len(shown.sweep["values"]) > 5
    assert shown.readouts
    assert len(set(shown.scene["verdict"])) > 1
    assert any(panel["moves"] or panel["backdrop"] for panel in shown.panels)


@every_lesson
def test_each_sample_with_each_control_at_its_ends(entry):
    tried = set()
    for sample in samples(entry):
        assert not sample.errors
        for view in views(sample):
            check(view)
            query = view.query
            for control in view.controls:
                seen = (control.label, query.get("view"))
                if control.label in ("Data", "Language") or seen in tried:
                    continue
                tried.add(seen)
                for move in ends(view.go(entry.path, **query).control(control.label)):
                    move(view.go(entry.path, **query).control(control.label))
                    check(view.run())
            view.go(entry.path, **query)
    assert tried


@every_lesson
def test_an_everyday_table_needs_no_setting(entry):
    visit = Visit(entry.path, file=tables.csv(tables.everyday(3000)), data="mine")
    assert visit.player.scene != Visit(entry.path).player.scene
    for view in views(visit):
        assert not view.errors
        check(view, valid_plotly=True)


@every_page
@pytest.mark.parametrize("table", tables.AWKWARD)
def test_an_awkward_table_gets_a_scene_or_a_message(entry, table):
    for view in views(Visit(entry.path, file=tables.csv(tables.AWKWARD[table]), data="mine")):
        if entry.lesson:
            check(view)


@every_lesson
def test_a_table_without_the_needed_columns_is_told_which_kind(entry):
    visit = Visit(entry.path, file=tables.csv(tables.AWKWARD["constant"]), data="mine")
    assert re.search("columns? of (numbers|classes)", visit.errors[0])


@every_lesson
def test_a_link_to_my_data_asks_for_the_file_and_shows_no_sample(entry):
    visit = Visit(entry.path, data="mine")
    assert visit.app.file_uploader
    assert not visit.players


@every_lesson
def test_names_and_cells_stay_text(entry):
    for view in views(Visit(entry.path, file=tables.csv(tables.with_markup()), data="mine")):
        for shown in view.players:
            for at, panel in enumerate(shown.panels):
                assert not re.search(
                    "<(img|/script|[bi]>)", str([shown.traces(at), panel["layout"]])
                )
        markdown = [*view.errors, *view.notices, *(el.value for el in view.app.markdown)]
        outside_code = re.sub(r"(`+) .*? \1", "", " ".join(markdown))
        assert not re.search(r"<img|!\[a\]|\*\*no\*\*", outside_code)


@every_lesson
@pytest.mark.parametrize("bad", ["", "nonsense", "nan", "-1e999", "1e300", "-7.5_x"])
def test_bad_values_in_the_url_fall_back_to_the_defaults(entry, bad):
    plain = Visit(entry.path)
    names = {
        control.key.partition(":")[0] for control in plain.controls if control.type != "multiselect"
    }
    names |= {"seed", "view", "try", plain.player.sweep["setting"]}
    shown = Visit(entry.path, **dict.fromkeys(names, bad)).player
    assert (shown.scene, shown.stop) == (plain.player.scene, plain.player.stop)


@every_lesson
def test_each_experiment_sets_the_controls_and_reveals_its_answer(entry):
    texts = read_prose(entry.folder, "en").experiments
    assert list(texts) == list(entry.load().EXPERIMENTS)
    assert len(texts) >= 2
    visit = Visit(entry.path)
    assert not visit.app.success
    for name, text in texts.items():
        check(visit.experiment(name))
        assert not visit.errors
        assert [answer.value for answer in visit.app.success] == [f"{text.question} {text.answer}"]
