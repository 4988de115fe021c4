import base64
import io

import numpy as np
import pytest
from PIL import Image

from core.decomposition.svd_pictures import photograph
from core.decomposition.svd_ratings import EXAMPLE
from tests.pages.driver import Visit
from tests.pages.test_contract import check
from tests.pictures import claiming, encoded, speckles
from ui.cache import SHARED

ERROR = "Error of the copy"


def upload(visit, data):
    visit.app.file_uploader[0].set_value(("mine.png", data, "image/png"))
    return visit.run()


def guesses(shown):
    return shown.traces()[1]["text"]


def test_any_rank_can_be_typed_and_the_picture_shown_has_the_stated_error():
    shown = Visit("svd", rank=23).player
    assert shown.number("Numbers stored") == 23 * (240 + 360 + 1)
    address = shown.panels[0]["backdrop"]["pictures"][shown.stop]
    copy = np.asarray(Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))) / 255
    original = photograph().values
    error = 100 * np.linalg.norm(copy - original) / np.linalg.norm(original)
    assert error == pytest.approx(shown.number(ERROR), abs=0.3)
    assert "saves nothing" in Visit("svd", rank=200).player.verdict


def test_three_layers_make_the_cloth_until_it_is_tilted():
    visit = Visit("svd").experiment("cloth")
    assert "exact with 2.1% of the numbers, because the matrix has rank 3" in visit.player.verdict
    assert visit.set("Tilt of the cloth, °", 30).player.number(ERROR) > 25


def test_a_low_rank_cleans_the_cloth_better_than_the_photograph():
    cloth = Visit("svd").experiment("noise").player
    photo = Visit("svd", view="noise", noise=100).player
    left = [s.number(ERROR) / s.number("Error with all the noise") for s in (cloth, photo)]
    assert cloth.number("Best rank") == 3
    assert left[0] < 0.2 < left[1] < 1


def test_a_shear_has_an_svd_and_no_eigendecomposition():
    shown = Visit("svd").experiment("shear").player
    assert shown.readouts["2. Stretch by Σ"] == "1.62 | 0.618"
    assert shown.readouts["Eigendecomposition"] == "undefined"
    assert "only one direction" in shown.verdict


def test_the_guesses_follow_the_viewers_taste():
    robot, waltz = map(float, guesses(Visit("svd").experiment("gaps").player)[:2])
    assert (robot > 4, waltz < 2) == (True, True)
    swapped = [1, 0, 2, 5, 4, 0, *EXAMPLE[1:].ravel().tolist()]
    robot, waltz = map(float, guesses(Visit("svd", view="ratings", ratings=swapped).player)[:2])
    assert (robot < 2, waltz > 4) == (True, True)


@pytest.mark.parametrize("ratings", [[3] * 42, [5, 1, 3] + [0] * 39])
def test_a_full_table_and_a_nearly_empty_one_claim_nothing(ratings):
    visit = Visit("svd", view="ratings", ratings=ratings)
    check(visit, valid_plotly=True)
    assert "do not trust it" in visit.player.verdict


def test_the_svd_agrees_with_pca_until_centring_is_switched_off():
    visit = Visit("svd", view="pca", data="wine")
    assert visit.player.readouts["σ² / (m − 1)"] == "4.70585"
    assert visit.player.readouts["PCA's eigenvalue λ"] == "4.70585"
    assert "They differ" in visit.set("Centre the columns first", False).player.verdict


def test_a_picture_is_private_and_outlives_other_pages_and_a_refused_one():
    visit = Visit("svd", data="picture")
    shared = set(SHARED._entries)
    before = upload(visit, encoded(speckles(30, 40))).player.scene
    assert "6,000 × 5,000" in upload(visit, claiming(6000, 5000)).errors[0]
    assert visit.go("data").go("svd", data="picture").player.scene == before
    for tab in ("Remove noise", "The same as PCA"):
        assert visit.open_tab(tab).players
    assert set(SHARED._entries) == shared
    assert visit.query == {"data": "picture", "view": "pca"}
    assert not Visit("svd", data="picture").players
    assert not visit.click("Forget my picture").players


def test_the_picture_that_compresses_worst_still_fits_a_scene():
    visit = Visit("svd", data="picture", view="noise", noise=200, kept=333)
    assert upload(visit, encoded(speckles(360, 360) > 127)).player.size <= 1_000_000
