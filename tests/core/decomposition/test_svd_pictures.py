import contextlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from PIL import Image, ImageFile

from core.decomposition.svd_pictures import cloth, read_picture
from core.errors import InputError
from tests.pictures import claiming, encoded, speckles

GREYS = speckles(20, 30)


def turned():
    exif = Image.Exif()
    exif[0x0112] = 6  # the camera was held on its side
    return exif


@pytest.mark.parametrize("pixels", [GREYS, np.dstack([GREYS] * 3), GREYS.astype(np.uint16) * 257])
def test_grey_colour_and_16_bit_files_give_the_same_greys(pixels):
    assert_allclose(read_picture(encoded(pixels)).values, GREYS / 255)


def test_see_through_parts_are_white():
    ink = np.dstack([0 * GREYS] * 3 + [GREYS])
    assert_allclose(read_picture(encoded(ink)).values, 1 - GREYS / 255, atol=0.005)


def test_a_photograph_is_shrunk_and_stands_upright():
    pixels = np.zeros((1500, 3000, 3), np.uint8)
    pixels[:, :1500] = 255
    greys = read_picture(encoded(pixels, "jpeg", exif=turned())).values
    assert greys.shape == (360, 180)
    assert greys[:170].min() > 0.95 > 0.05 > greys[190:].max()


def test_too_many_pixels_are_refused_from_the_header_alone(monkeypatch):
    jpeg = encoded(GREYS, "jpeg").replace(b"\x08\x00\x14\x00\x1e", b"\x08\x13\x89\x13\x88")
    files = [claiming(5000, 5001), claiming(100_000, 100_000), jpeg]
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda _: pytest.fail("decoded"))
    for data in files:
        with pytest.raises(InputError, match="limit is 25,000,000"):
            read_picture(data)


def test_a_picture_at_the_limit_is_read():
    assert read_picture(encoded(np.tri(5000, dtype=bool))).values.shape == (360, 360)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "cannot be read"),
        (b"a,b\n1,2", "cannot be read"),
        (encoded(GREYS)[:200], "cannot be read"),
        (encoded(GREYS, "gif"), "PNG or JPEG"),
        (encoded(speckles(10, 4000)), "too thin"),
        (encoded(0 * GREYS), "flat grey"),
        (bytes((40 << 20) + 1), "40 MB"),
    ],
    ids=range(7),
)
def test_an_unusable_file_is_told_why(data, message):
    with pytest.raises(InputError, match=message):
        read_picture(data)


@pytest.mark.filterwarnings("ignore::UserWarning")
@given(st.sampled_from(["png", "jpeg"]), st.integers(0, 250), st.integers(0, 255))
def test_a_damaged_file_gives_greys_or_a_message(kind, place, byte):
    data = bytearray(encoded(GREYS, kind, exif=turned()))
    data[place] = byte
    with contextlib.suppress(InputError):
        assert 0 < np.ptp(read_picture(bytes(data)).values) <= 1


def test_a_camera_note_of_the_wrong_type_gets_a_message():
    exif = turned()
    exif[0x011A] = 72.0  # a resolution, relabelled below as the camera's make
    data = encoded(GREYS, "jpeg", exif=exif).replace(b"\x01\x1a\x00\x05", b"\x01\x0f\x00\x05")
    with pytest.raises(InputError, match="cannot be read"):
        read_picture(data)


def test_the_cloth_has_rank_three_only_while_upright():
    assert np.linalg.matrix_rank(cloth(0).values) == 3
    assert np.linalg.matrix_rank(cloth(30).values) > 50
