"""One colour for each role, on every page. Each reads on both the light and the dark theme.

The hues follow Okabe and Ito's colour-blind-safe set. Pair each with a second cue: a symbol,
a dash or a label.
"""

BLUE, ORANGE, GREEN = "#2b83d6", "#e08a00", "#009e73"
PINK, RED, SKY, OLIVE, GREY = "#c9569f", "#dd5a26", "#4fb3e0", "#a39b1c", "#8a90a0"

TRAIN, TEST, VALIDATION = BLUE, ORANGE, GREEN
POSITIVE, NEGATIVE = RED, BLUE
FIT, TRUTH = PINK, GREY

# The player replaces these two with the theme's text and background colours.
INK, PAPER = "black", "white"

# For things with no role: classes, features, channels.
SERIES = (BLUE, ORANGE, GREEN, PINK, SKY, RED, OLIVE, GREY)
SYMBOLS = ("circle", "diamond", "square", "cross", "x", "circle-open", "diamond-open")
DASHES = ("solid", "dash", "dot", "dashdot", "longdash")


def tint(color: str, opacity: float) -> str:
    """
    >>> tint(BLUE, 0.2)
    'rgba(43,131,214,0.2)'
    """
    red, green, blue = bytes.fromhex(color.removeprefix("#"))
    return f"rgba({red},{green},{blue},{opacity:.3g})"
