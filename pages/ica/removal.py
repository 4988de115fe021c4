"""The sweep that fades some outputs out of the channels."""

from core.arrays import FloatArray
from core.decomposition.ica_removal import PERCENTS, Removal
from core.decomposition.ica_study import Study
from core.sound import traces
from pages.ica import drawing, words
from pages.ica.names import Names
from ui import formats, palette
from ui.language import tr
from ui.player.axes import shortened
from ui.player.scene import Readout, Scene, Sweep, Tone


def removal_scene(study: Study, removal: Removal, names: Names) -> Scene:
    mixture, outputs = study.mixture, study.outputs
    marked = [
        (f"✕ {name}", palette.GREY) if at in removal.removed else (name, color)
        for at, (name, color) in enumerate(
            zip(names.of(outputs), drawing.colours(outputs), strict=True)
        )
    ]
    labels, colors = zip(*marked, strict=True)
    found = traces.trace(mixture, study.weights_at(None), outline=names.outline)
    cleaned = traces.trace(mixture, removal.weights, outline=names.outline)
    left = drawing.lanes(tr("Outputs: ✕ marks those to remove"), mixture, found, labels, colors)
    right = drawing.lanes(
        names.heading,
        mixture,
        cleaned,
        names.channels,
        [palette.SKY] * len(names.channels),
        legend=tr("Mixed back"),
        behind=(tr("As recorded"), cleaned.y[0]),
    )
    right.size = 1.3
    stops = range(len(PERCENTS))
    verdicts, tones = zip(*(_verdict(study, removal, names, stop) for stop in stops), strict=True)
    texts = [formats.percent(percent / 100, 0) for percent in PERCENTS]
    return Scene(
        [left, right],
        Sweep("removed", tr("Taken away"), PERCENTS, texts, stops[-1]),
        readouts=_readouts(removal, names),
        verdict=verdicts,
        tone=tones,
        caption=drawing.window_note(mixture, found),
        height=drawing.height(mixture),
    )


def _shares(values: FloatArray) -> list[str]:
    return [formats.percent(value, 2) for value in values]


def _readouts(removal: Removal, names: Names) -> list[Readout]:
    if removal.left is None:
        channels = zip(names.channels, removal.kept.T, strict=True)
        return [
            Readout(name, _shares(kept), note=tr("of its variance stays"))
            for name, kept in channels
        ]
    harm = tr("Harm to the other sources")
    return [
        Readout(tr("Unwanted sources left"), _shares(removal.left), note=tr("of their power")),
        Readout(harm, tr("undefined"), note=tr("there are no others"))
        if removal.damage is None
        else Readout(harm, _shares(removal.damage), note=tr("of their power")),
    ]


def _verdict(study: Study, removal: Removal, names: Names, stop: int) -> tuple[str, Tone]:
    if study.failure and stop == len(PERCENTS) - 1:
        return words.failure(study), "bad"
    if removal.left is None or removal.damage is None:
        most = int(removal.kept[-1].argmin())
        text = tr(
            "{name} changes most: it keeps {share} of its variance.",
            name=shortened(names.channels[most], 40),
            share=formats.percent(removal.kept[stop, most]),
        )
        return text, "plain"
    text = tr(
        "{left} of the unwanted sources' power is left in the channels. The harm to the other "
        "sources is {harm} of theirs.",
        left=formats.percent(removal.left[stop], 2),
        harm=formats.percent(removal.damage[stop], 2),
    )
    return text, "good" if max(removal.left[stop], removal.damage[stop]) < 0.01 else "plain"
