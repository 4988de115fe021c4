"""Pictures as matrices of greys: a visitor's file, a photograph, and a woven cloth."""

import io
import struct
from importlib import resources

import numpy as np
from PIL import Image, ImageOps
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile

from ..arrays import FloatArray
from ..errors import InputError, Notice
from .svd_table import Matrix

MOST_PIXELS, MOST_MEGABYTES = 25_000_000, 40
LONGEST_SIDE, SHORTEST_SIDE = 360, 8

# What Pillow raises for a file that is damaged, or not of the kind that was asked for.
_DAMAGE = (OSError, SyntaxError, ValueError, TypeError, AttributeError, EOFError, struct.error)


def read_picture(data: bytes) -> Matrix:
    """A PNG or JPEG file: upright, grey, and shrunk to `LONGEST_SIDE`."""
    if len(data) > MOST_MEGABYTES << 20:
        raise InputError("A picture's file may hold at most {most} MB.", most=MOST_MEGABYTES)
    try:
        # These read the header alone. No pixel is decoded until the size has passed.
        image = (PngImageFile if data.startswith(b"\x89PNG") else JpegImageFile)(io.BytesIO(data))
        width, height = image.size
        small = _small_and_grey(image) if width * height <= MOST_PIXELS else None
    except _DAMAGE as error:
        raise InputError("This file cannot be read as a PNG or JPEG picture.") from error
    if small is None:
        raise InputError(
            "The picture has {width:,} × {height:,} pixels, and the limit is {most:,}. "
            "Shrink it first.",
            width=width,
            height=height,
            most=MOST_PIXELS,
        )
    if min(small.size) < SHORTEST_SIDE:
        raise InputError(
            "The picture is too small or too thin: it would be under {least} pixels across.",
            least=SHORTEST_SIDE,
        )
    greys = np.asarray(small) / 255
    if np.ptp(greys) == 0:
        raise InputError("The picture is one flat grey, so there is nothing to take apart.")
    notice = Notice(
        "The picture is used in grey, at {width} × {height} pixels.",
        width=small.width,
        height=small.height,
    )
    return Matrix(greys, notices=(notice,))


def _small_and_grey(image: Image.Image) -> Image.Image:
    image.draft("L", (2 * LONGEST_SIDE, 2 * LONGEST_SIDE))  # a JPEG can skip the detail unread
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode == "I;16":  # which a conversion would clip, not scale
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    seen = image.convert("RGBA" if image.has_transparency_data else "L")
    seen.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
    paper = Image.new("RGBA", seen.size, "white")
    return Image.alpha_composite(paper, seen.convert("RGBA")).convert("L")


def photograph() -> Matrix:
    """scikit-learn's china.jpg, by danielbuechele, CC BY 2.0."""
    return read_picture((resources.files("sklearn.datasets.images") / "china.jpg").read_bytes())


def cloth(degrees: float) -> Matrix:
    """Stripes down, plus stripes across, plus checks. Upright, that is a matrix of rank 3."""
    down, across = np.indices((2 * LONGEST_SIDE // 3, LONGEST_SIDE))
    turned = (across + 1j * down) * np.exp(1j * np.radians(degrees))

    def stripes(period: float) -> tuple[FloatArray, ...]:
        waves = (np.sin(2 * np.pi * along / period) for along in (turned.real, turned.imag))
        return tuple(np.tanh(4 * wave) for wave in waves)

    return Matrix(0.5 + 0.15 * np.add(*stripes(83)) + 0.15 * np.multiply(*stripes(29)))
