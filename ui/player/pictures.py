"""Pixels as `data:` addresses for `Panel.backdrop`. A picture's first row is its top."""

import base64
import io
from collections.abc import Sequence
from typing import Any

import numpy as np
from PIL import Image

from core.arrays import FloatArray, IntArray


def indexed(frames: IntArray, inks: Sequence[tuple[str, float]]) -> list[str]:
    """`frames` is (stop, row, column) of places in `inks`: up to 256 colours and opacities.

    See-through inks suit both themes, and flat areas cost almost nothing.
    """
    table = b"".join(bytes.fromhex(color.removeprefix("#")) for color, _ in inks)
    alphas = bytes(round(255 * opacity) for _, opacity in inks)
    addresses = []
    for frame in frames:
        image = Image.fromarray(frame.astype(np.uint8))
        image.putpalette(table)
        addresses.append(_address(image, "png", transparency=alphas, compress_level=3))
    return addresses


def greys(frames: FloatArray, *, quality: int | None = None) -> list[str]:
    """`frames` is (stop, row, column) from 0, black, to 1, white.

    With a `quality` of up to 100 they are JPEG, which makes photographs a few times smaller.
    """
    images = map(Image.fromarray, np.round(255 * np.clip(frames, 0, 1)).astype(np.uint8))
    if quality is None:
        return [_address(image, "png", compress_level=3) for image in images]
    return [_address(image, "jpeg", quality=quality) for image in images]


def _address(image: Image.Image, kind: str, **options: Any) -> str:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return f"data:image/{kind};base64,{base64.b64encode(file.getvalue()).decode()}"
