"""From a file to a comparison, predictions and a download, in a real browser."""

import io
import zipfile

import pandas as pd
from playwright.sync_api import expect

from scripts.browser import settle, visit
from tests import tables
from tests.bench_tables import shop
from tests.browser.actions import saved, slider, upload, words


def look(page, tab):
    page.get_by_role("tab", name=tab).click()
    settle(page)


def test_a_file_is_compared_predicted_taken_home_and_restored(page, address):
    frame = shop(150).drop(columns="note")
    visit(page, f"{address}/models")
    upload(page, tables.csv(frame), "shop.csv")
    expect(page.get_by_test_id("stMain")).to_contain_text("only names a row")
    compared = words(page)
    assert "does best" in compared[0]

    look(page, "Predict")
    page.get_by_text("Upload new rows").click()
    settle(page)
    new = frame.drop(columns="price").iloc[9::-1, ::-1]
    file = {"name": "new.csv", "mimeType": "text/csv", "buffer": tables.csv(new)}
    page.get_by_test_id("stMain").locator("input[type=file]").set_input_files(file)
    button = page.get_by_role("button", name="Download with predictions")
    predicted = pd.read_csv(io.BytesIO(saved(page, button)))
    assert list(predicted) == [*new, "Predicted price"]
    assert predicted["Predicted price"].corr(frame["price"][9::-1].reset_index(drop=True)) > 0.8

    look(page, "Take it home")
    bundle = saved(page, page.get_by_role("button", name="with its code"))
    assert {"train.py", "recipe.json"} <= set(zipfile.ZipFile(io.BytesIO(bundle)).namelist())

    visit(page, f"{address}/models")
    upload(page, tables.csv(frame), "shop.csv")
    upload(page, bundle, "model.zip")
    assert words(page) == compared


def test_one_click_opens_the_out_of_fold_predictions_in_a_lesson(page, address):
    visit(page, f"{address}/models?data=cancer&models=0&view=mistakes")
    page.get_by_test_id("stMain").get_by_role("link", name="ROC and PR curves").click()
    expect(page.locator("h1")).to_have_text("ROC and PR curves")
    expect(slider(page)).to_be_visible()
    expect(page.locator(".player-readouts").first).to_contain_text("AUC")
