"""English and Chinese stay complete, and agree."""

import re
from string import Formatter

import pytest

from pages import PAGES
from scripts.messages import messages
from tests.pages.driver import Visit
from ui.language import catalogue, catalogue_files, read_catalogue
from ui.prose import read_prose


def fields(template):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(template) if name is not None}


def test_every_message_is_translated_and_no_translation_is_unused():
    assert set(messages()) == {english for english, zh in catalogue("zh").items() if zh}


def test_translations_have_the_same_fields():
    assert [en for en, zh in catalogue("zh").items() if fields(en) != fields(zh)] == []


def test_catalogues_agree_where_they_overlap():
    for path in catalogue_files("zh"):
        assert read_catalogue(path).items() - catalogue("zh").items() == set(), path


@pytest.mark.parametrize("entry", PAGES, ids=lambda entry: entry.folder.name)
def test_prose_has_the_same_parts_and_formulas(entry):
    english, chinese = (read_prose(entry.folder, code) for code in ("en", "zh"))
    assert list(english.experiments) == list(chinese.experiments)
    assert list(english.sections) == list(chinese.sections)
    texts = [(entry.folder / f"{code}.md").read_text("utf-8") for code in ("en", "zh")]
    assert texts[0].count("$$") == texts[1].count("$$")
    assert "正确率" not in texts[1] + str(catalogue("zh"))
    # Markdown does not end bold between punctuation and a letter.
    assert not re.search(r"\*\*[^*\s][^*\n]*[）。？：，”]\*\*\w", texts[1])


def test_language_belongs_to_one_visitor_and_follows_them_across_pages():
    chinese = Visit("overfitting", lang="zh")
    assert Visit("overfitting").app.title[0].value == "Overfitting"
    assert chinese.go("").query == {"lang": "zh"}
    assert chinese.go("overfitting").app.title[0].value == "过拟合"


def test_switching_language_keeps_the_settings_and_their_ids():
    visit = Visit("overfitting").set("True function", "step").set("Language", "zh")
    assert visit.query == {"truth": "step", "lang": "zh"}
    assert visit.control("真实函数").value == "step"
