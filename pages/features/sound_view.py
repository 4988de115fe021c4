"""A voice as waveform, spectrum and spectrogram, rebuilt from some of its frequencies."""

import numpy as np

from core.features.spectra import FLOOR, Rebuilds, Spectrum, rebuild_sweep
from core.sound.mixture import RATE
from ui import formats, palette
from ui.language import tr
from ui.lesson import Lesson
from ui.player import pictures
from ui.player.axes import Axis, span
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep
from ui.sounds import wav_address

_OPENING, _SHADES = 1000, 8
_WHOLE = palette.tint(palette.TRUTH, 0.4)


def sound_scene(spectrum: Spectrum, exact: float | None = None) -> Scene:
    built = rebuild_sweep(spectrum, exact=exact)
    every, counts = int(built.counts[-1]), [f"{count:,}" for count in built.counts]
    shares = [f"{formats.number(100 * count / every)}%" for count in built.counts]
    energies = [formats.percent(share) for share in built.energy]
    start = int(np.searchsorted(built.counts, _OPENING))
    verdicts = [
        tr(
            "{count} of the {every:,} sine waves, or {share} of them, hold {energy} of the "
            "voice's energy.",
            count=count,
            every=every,
            share=share,
            energy=energy,
        )
        for count, share, energy in zip(counts, shares, energies, strict=True)
    ]
    verdicts[-1] = tr(
        "All {every:,} sine waves add up to the voice exactly: the spectrum is the same sound in "
        "other numbers.",
        every=every,
    )
    return Scene(
        [_waveforms(built), [_spectrum(built), _spectrogram(built, spectrum.samples / RATE)]],
        Sweep(
            "kept", tr("Frequencies kept"), built.counts.tolist(), counts, start, typed=(1, every)
        ),
        readouts=[
            Readout(tr("Share of the frequencies"), shares),
            Readout(tr("Energy kept"), energies, palette.BLUE),
            Readout(
                tr("Highest frequency kept"), [f"{formats.count(f)} Hz" for f in built.highest]
            ),
        ],
        verdict=verdicts,
        caption=tr(
            "Grey is the whole voice, and blue is what the kept frequencies make. The voice is "
            "{samples:,} measurements of air pressure, {rate:,} a second.",
            samples=spectrum.samples,
            rate=RATE,
        ),
    )


def _waveforms(built: Rebuilds) -> list[Panel]:
    pressure = Axis(tr("Air pressure"), span(built.outlines))
    time = Axis(tr("Time in seconds"), span(built.seconds, margin=0))
    whole = Panel(tr("Waveform"), time, pressure)
    blue = palette.tint(palette.BLUE, 0.8)
    for color, y in ((_WHOLE, built.outlines[-1]), (blue, Each(built.outlines))):
        whole.line(built.seconds, y, color=color, width=0.5, fill="toself", fillcolor=color)
    whole.cursor(x=built.close_seconds[0], width=1, dash="dot")
    time = Axis(tr("Time in seconds"), span(built.close_seconds, margin=0))
    close = Panel(tr("Close-up at the dotted line"), time, pressure)
    close.line(built.close_seconds, built.close_ups[-1], color=_WHOLE, width=4)
    close.line(built.close_seconds, Each(built.close_ups), color=palette.BLUE, width=1.8)
    return [whole, close]


def _spectrum(built: Rebuilds) -> Panel:
    x, y = Axis(tr("Frequency (Hz)"), (0, RATE / 2)), Axis(tr("Strength (dB)"), (FLOOR, 3))
    panel = Panel(tr("Fourier spectrum: how much of each frequency"), x, y)
    outlines = np.pad(built.peaks, [(0, 0), (1, 1)], constant_values=FLOOR).round(1)
    bands = np.pad(built.bands, 1, "edge")
    for color, peaks in ((_WHOLE, outlines[-1]), (palette.BLUE, Each(outlines))):
        panel.line(bands, peaks, color=color, width=0.5, fill="toself", fillcolor=color)
    return panel


def _spectrogram(built: Rebuilds, seconds: float) -> Panel:
    bare = {"showgrid": False}
    x = Axis(tr("Time in seconds"), (0, seconds), extra=bare)
    y = Axis(tr("Frequency (Hz)"), (0, RATE / 2), extra=bare)
    panel = Panel(tr("Spectrogram: which frequencies, and when"), x, y)
    shades = np.clip(_SHADES * (1 - built.spectrograms[:, ::-1] / FLOOR), 0, _SHADES).round()
    depths = np.linspace(0, 1, _SHADES + 1)
    inks = [(color, depth) for color in (palette.TRUTH, palette.BLUE) for depth in depths]
    frames = np.where(shades > 0, len(depths) + shades, shades[-1])
    panel.backdrop(pictures.indexed(frames.astype(int), inks))
    panel.cursor(x=built.close_seconds[0], width=1, dash="dot")
    return panel


def listen(lesson: Lesson, spectrum: Spectrum, kept: float | None) -> None:
    side, every = lesson.side.place, len(spectrum.ranks)
    for label, count in ((tr("Hear what is kept"), kept), (tr("Hear the whole voice"), None)):
        side.markdown(label)
        side.audio(lesson.cached(_address, spectrum, round(count or every)), alt=label)
    lesson.credit(
        tr("Synthetic speech: the Piper voices LJSpeech, John and Cori, by Bryce Beattie.")
    )


def _address(spectrum: Spectrum, count: int) -> str:
    return wav_address(spectrum.rebuild(count))
