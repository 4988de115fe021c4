"""From the "Data" list and the room's controls to a mixture."""

from dataclasses import dataclass
from typing import Literal

from core.arrays import FloatArray
from core.data import columns
from core.data.dataset import Dataset
from core.decomposition import ica_tables
from core.sound import recordings, room, signals
from core.sound.mixture import MOST_CHANNELS, Mixture
from pages.ica import library
from pages.ica.names import Names, microphones
from ui import settings
from ui.language import tr
from ui.lesson import Lesson


@dataclass(frozen=True)
class Speakers:
    """Sounds that have yet to be mixed."""

    sounds: FloatArray
    names: tuple[str, ...]
    drawn: Literal["outline", "samples"] = "outline"


@dataclass(frozen=True)
class Party:
    mixture: Mixture
    names: Names
    layout: room.Room | None = None
    unwanted: tuple[int, ...] = (0,)  # the outputs to remove at first


def choose(lesson: Lesson) -> Speakers | Party | None:
    """The chosen input, or None while the visitor has yet to bring a recording."""
    made = {
        "voices": tr("Three voices"),
        "waves": tr("Sine, square and sawtooth"),
        "noise": tr("Three Gaussian noises"),
        "eeg": tr("Simulated EEG"),
        "recordings": tr("My recordings"),
    }
    data, side = lesson.data(made, ["penguins"]), lesson.side
    if isinstance(data, Dataset):
        return _from_table(lesson, data)
    if data == "recordings":
        return _from_recordings(lesson)
    if data == "eeg":
        places = (tr("Forehead"), tr("Temple"), tr("Crown"), tr("Back of head"))
        causes = (tr("Blink"), tr("Heartbeat"), tr("Alpha rhythm"), tr("Other activity"))
        mixture = lesson.cached(signals.eeg, seed=side.seed(tr("Simulate again")))
        names = Names(tr("Electrodes"), places, causes, "samples")
        return Party(mixture, names, unwanted=signals.EEG_ARTEFACTS)
    if data == "waves":
        shapes = (tr("Sine"), tr("Square wave"), tr("Sawtooth"))
        return Speakers(lesson.cached(signals.waves), shapes, "samples")
    if data == "noise":
        noises = lesson.cached(signals.noises, seed=side.seed(tr("Simulate again")))
        return Speakers(noises, (tr("Low noise"), tr("Middle noise"), tr("High noise")), "samples")
    lesson.credit(
        tr("Synthetic speech: the Piper voices LJSpeech, John and Cori, by Bryce Beattie.")
    )
    return Speakers(signals.voices(), _voices(3))


def _voices(count: int) -> tuple[str, ...]:
    return tuple(tr("Voice {n}", n=at + 1) for at in range(count))


def _from_table(lesson: Lesson, data: Dataset) -> Party:
    chosen = lesson.side.picks(
        "channels",
        tr("Columns to use as channels"),
        list(data.frame.columns),
        among=columns.number_columns(data, least=2),
        default=lesson.cached(ica_tables.likely_channels, data),
        most=MOST_CHANNELS,
        resets=["iteration", "remove"],
    )
    numbers = lesson.cached(columns.take_numbers, data, chosen)
    lesson.report(numbers.notices)
    mixture = lesson.cached(ica_tables.as_mixture, numbers)
    return Party(mixture, Names(tr("Table columns"), numbers.names, drawn="samples"))


def _from_recordings(lesson: Lesson) -> Speakers | Party | None:
    lesson.keep_private()
    kept = library.manage(lesson)
    if not kept:
        return None
    use = lesson.side.choice(
        "use",
        tr("The recordings are"),
        {"sources": tr("Sources, to mix in the room"), "mixture": tr("Microphones, already mixed")},
        default="mixture" if lesson.cached(recordings.looks_mixed, kept) else "sources",
        resets=["iteration", "remove"],
    )
    if use == "sources":
        sounds, notices = lesson.cached(recordings.as_sources, kept)
        lesson.report(notices)
        own = tuple(tr("Recording {n}", n=at + 1) for at in range(len(kept)))
        return Speakers(sounds, own + _voices(sounds.shape[1])[len(own) :])
    mixture, notices = lesson.cached(recordings.as_microphones, kept)
    lesson.report(notices)
    return Party(mixture, Names(tr("Microphones"), microphones(mixture.channels.shape[1])))


def gather(lesson: Lesson, speakers: Speakers, *, adjustable: bool) -> Party:
    """Put the speakers in the room, and record them."""
    count = heard_by = len(speakers.names)
    delays, hiss = False, 0
    if adjustable:
        heard_by = lesson.side.slider(
            "microphones",
            tr("Number of microphones"),
            2,
            min(count + 1, MOST_CHANNELS),
            default=count,
            resets=["mics", "iteration", "remove"],
        )
        delays = lesson.side.toggle(
            "delays",
            tr("Sound takes time to travel"),
            resets=["iteration"],
            help=tr("At 343 m/s, each source reaches each microphone at a different moment."),
        )
        label = tr("Microphone hiss, % of the signal")
        hiss = lesson.more.slider("hiss", label, 0, 20, default=0, resets=["iteration"])
    layout = room.Room(
        room.speaker_places(count, settings.numbers("speakers")),
        room.microphone_places(heard_by, settings.numbers("mics")),
    )
    mixture = lesson.cached(room.record, speakers.sounds, layout, delays=delays, hiss=hiss / 100)
    names = Names(tr("Microphones"), microphones(heard_by), speakers.names, speakers.drawn)
    return Party(mixture, names, layout)
