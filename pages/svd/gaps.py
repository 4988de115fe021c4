"""The sweep over the rounds in which a low-rank fit fills the gaps of a ratings table."""

from collections.abc import Sequence

import numpy as np

from core.decomposition.svd_ratings import HIGHEST, LOWEST, Filling
from ui import formats, palette, places
from ui.language import tr
from ui.player import pictures
from ui.player.axes import STILL, Axis
from ui.player.motion import Each, outlines
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep

MOST_ROUNDS, SHADES = 20, 40


def gaps_scene(filling: Filling, viewers: Sequence[str], films: Sequence[str]) -> Scene:
    rounds = [0, *places.thinning(len(filling.fits) - 1, MOST_ROUNDS)]
    readouts = [
        Readout(
            tr("Error on given ratings"),
            [formats.fixed(error, 2) for error in filling.known_errors[rounds]],
            note=tr("root mean square, in stars"),
        ),
        Readout(
            tr("Final error on hidden ratings"),
            formats.fixed(filling.hidden_error, 2),
            palette.FIT,
            tr("guessing the mean: {error}", error=formats.fixed(filling.mean_error, 2)),
        ),
    ]
    notes = [tr("Boxed numbers are guesses. To test the fit, each rating is hidden in turn.")]
    if np.isnan(filling.fits).any():
        notes.append(tr("A “?” is undefined: that viewer or film has no rating to go by."))
    if not filling.settled:
        notes.append(tr("The guesses were still moving at the last round."))
    between = tr("Each round fits a low rank to the filled table, and refills the gaps from it.")
    return Scene(
        [_grid(filling, rounds, viewers, films)],
        Sweep("round", tr("Refills"), rounds, [str(r) for r in rounds], len(rounds) - 1),
        readouts=readouts,
        verdict=[
            tr("At first, every gap holds the mean of all the ratings."),
            *[between] * (len(rounds) - 2),
            _ending(filling),
        ],
        caption=formats.sentences(*notes),
    )


def _ending(filling: Filling) -> str:
    if filling.hidden_error < 0.9 * filling.mean_error:
        return tr("Viewers who agree on some films fill each other's gaps, and beat the mean.")
    return tr("The fit guesses hardly better than the mean, or worse: do not trust it here.")


def _grid(
    filling: Filling, rounds: list[int], viewers: Sequence[str], films: Sequence[str]
) -> Panel:
    gaps = np.isnan(filling.ratings)
    tables = np.where(gaps, filling.fits[rounds], filling.ratings)
    ticks = {float(at): film for at, film in enumerate(films)}
    x = Axis("", (-0.5, len(films) - 0.5), ticks=ticks, room=26, extra=STILL)
    panel = Panel(tr("The table with its gaps filled"), x, places.names_axis(viewers))
    inks = [(palette.ORANGE, 0.6 * shade / SHADES) for shade in range(SHADES + 1)]
    shades = np.interp(np.nan_to_num(tables), (LOWEST, HIGHEST), (0, SHADES)).round().astype(int)
    panel.backdrop(pictures.indexed(shades, inks), pixelated=True)
    down, across = np.nonzero(~gaps)
    panel.labels(across, down, [f"{stars:g}" for stars in filling.ratings[~gaps]])
    if gaps.any():
        down, across = np.nonzero(gaps)
        guesses = [
            ["?" if np.isnan(guess) else formats.fixed(guess, 1) for guess in table[gaps]]
            for table in tables
        ]
        panel.labels(across, down, Each(guesses), size=17)
        left, right, top, bottom = across - 0.4, across + 0.4, down - 0.4, down + 0.4
        frames = outlines((left, right, right, left, left), (top, top, bottom, bottom, top))
        panel.line(*frames, color=palette.INK, width=1.5)
    return panel
