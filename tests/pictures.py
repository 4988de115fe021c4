"""Picture files for the tests to upload."""

import io
import struct
import zlib

import numpy as np
from PIL import Image


def encoded(pixels, kind="png", **options):
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, kind, **options)
    return file.getvalue()


def speckles(*shape):
    return np.random.default_rng(0).integers(0, 256, shape, dtype=np.uint8)


def claiming(width, height):
    """A small PNG whose header gives this size."""
    data = encoded(speckles(8, 8))
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]
