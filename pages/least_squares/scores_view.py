"""Seven scores of one line, beside the baseline that R² measures it against."""

from core.regression.line_scores import ShiftedScores, score_shifts
from pages.least_squares import drawing
from ui import formats, palette
from ui.language import tr
from ui.line_source import Named
from ui.player.scene import Readout, Scene


def scores_scene(rows: Named) -> Scene:
    scores = score_shifts(rows.data)
    sides = [
        (tr("TSS: the misses of the mean"), scores.mean, palette.GREY, tr("Mean of y")),
        (tr("RSS: the misses of the line"), scores.thetas, palette.FIT, tr("Your line")),
    ]
    fitted = tr("The scores are those of the fitted rows. On new rows, expect worse.")
    return Scene(
        [
            drawing.squares_panel(title, rows, thetas, color=color, name=name, aspect=1.5)
            for title, thetas, color, name in sides
        ],
        drawing.sweep("shift", tr("Shift the line by"), scores.shifts, 0),
        readouts=[
            Readout("TSS", formats.number(scores.tss), palette.GREY, "Σ (y − ȳ)²"),
            Readout("RSS", formats.numbers(scores.rss), palette.FIT, "Σ (y − h)²"),
            Readout("MSE", formats.numbers(scores.mse), note=tr("RSS ÷ rows")),
            Readout("RMSE", formats.numbers(scores.rmse), note="√MSE"),
            Readout("MAE", formats.numbers(scores.mae), note=tr("mean of |y − h|")),
            Readout("R²", [formats.fixed(r2) for r2 in scores.r2], note="1 − RSS ÷ TSS"),
            Readout(
                tr("Explained variance"),
                formats.fixed(scores.explained),
                note=tr("ignores a shift"),
            ),
        ],
        verdict=[_verdict(scores, stop) for stop in range(len(scores.shifts))],
        tone=["bad" if r2 < 0 else "plain" for r2 in scores.r2],
        caption=formats.sentences(fitted, drawing.misses_note(rows)),
    )


def _verdict(scores: ShiftedScores, stop: int) -> str:
    r2 = scores.r2[stop]
    if not scores.shifts[stop]:
        return tr(
            "The line removes {share} of the squared error that the mean of y makes: that is R². "
            "It misses a row by {mae} on average.",
            share=formats.percent(r2),
            mae=formats.number(scores.mae[stop]),
        )
    fall = (
        tr("R² is negative: this line is worse than the mean of y.")
        if r2 < 0
        else tr("The shift lowers R² to {r2}.", r2=formats.fixed(r2))
    )
    blind = tr(
        "Explained variance stays at {value}: it cannot see an error that every row shares.",
        value=formats.fixed(scores.explained),
    )
    return formats.sentences(fall, blind)
