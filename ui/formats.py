"""Numbers as finished text."""

import math
from collections.abc import Iterable

from ui.language import tr


def number(value: float | None, digits: int = 3) -> str:
    """`digits` significant digits, and every digit before the point up to a billion.

    >>> [number(v) for v in (0.01234, 0.5, 1234.5, -2.5e12, 0, None)]
    ['0.0123', '0.500', '1,234', '−2.50e12', '0', 'undefined']
    """
    if value is None or not math.isfinite(value):
        return tr("undefined")
    if value == 0:
        return "0"
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    if -4 <= int(exponent) < 9:
        text = f"{value:,.{max(0, digits - 1 - int(exponent))}f}"
    else:
        text = f"{mantissa}e{int(exponent)}"
    return text.replace("-", "−")


def fixed(value: float | None, places: int = 3) -> str:
    """A score with a fixed number of decimals."""
    if value is None or not math.isfinite(value):
        return tr("undefined")
    return f"{value:z.{places}f}".replace("-", "−")


def percent(share: float | None, places: int = 1) -> str:
    """
    >>> percent(0.8333), percent(None)
    ('83.3%', 'undefined')
    """
    if share is None or not math.isfinite(share):
        return tr("undefined")
    return fixed(100 * share, places) + "%"


def exact(value: float) -> str:
    """The shortest text that reads back as `value`.

    >>> exact(0.505), exact(3.0)
    ('0.505', '3')
    """
    return repr(float(value)).removesuffix(".0")


def numbers(values: Iterable[float]) -> list[str]:
    return [number(value) for value in values]


def count(value: float) -> str:
    """A count, which ties or weights may have made a fraction. Only 0 is shown as 0.

    >>> [count(value) for value in (0, 0.00625, 9.375, 75.0, 12345.5)]
    ['0', '0.006', '9.4', '75', '12,345.5']
    """
    return number(value, 1) if 0 < value < 0.1 else f"{value:,.1f}".removesuffix(".0")


def sentences(*parts: str) -> str:
    """The parts that are not empty, in a row. Chinese needs no space between them."""
    return " ".join(filter(None, parts)).replace("。 ", "。")


def sample_note(drawn: int, rows: int) -> str:
    """What a caption says when a picture holds only some of the rows."""
    if drawn >= rows:
        return ""
    return tr(
        "The picture shows a sample of {drawn:,} rows. The numbers use all {rows:,}.",
        drawn=drawn,
        rows=rows,
    )
