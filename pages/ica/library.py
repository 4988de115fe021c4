"""One visitor's recordings. They live in their session alone, under a key that no widget owns."""

from dataclasses import dataclass, field

import streamlit as st

from core.errors import InputError
from core.sound.mixture import MOST_CHANNELS, RATE
from core.sound.recordings import MOST_SECONDS, Recording, read_recording
from ui.budget import UPLOADS
from ui.language import tr
from ui.lesson import Lesson
from ui.messages import as_markdown, literal
from ui.uploads import take_bytes


@dataclass
class _Library:
    recordings: list[Recording] = field(default_factory=list)
    refusals: list[InputError] = field(default_factory=list)  # of the latest upload
    uploads: int = 0  # in the widgets' keys, so that each upload leaves them empty

    def receive(self, key: str) -> None:
        given = st.session_state[key] or []
        self.uploads, self.refusals = self.uploads + 1, []
        for file in given if isinstance(given, list) else [given]:
            try:
                recording = read_recording(take_bytes(file), file.name, beside=self.recordings)
                UPLOADS.admit(recording)
            except InputError as error:
                self.refusals.append(error.with_traceback(None))
            else:
                self.recordings.append(recording)

    def forget(self, recording: Recording) -> None:
        self.recordings = [kept for kept in self.recordings if kept is not recording]
        self.refusals = []


def manage(lesson: Lesson) -> tuple[Recording, ...]:
    """The recordings so far, with the widgets that add and remove them."""
    library: _Library = st.session_state.setdefault("my-recordings", _Library())
    side = lesson.side.place
    for at, recording in enumerate(library.recordings):
        name, action = side.columns([2, 1], vertical_alignment="center", gap="xxsmall")
        name.caption(f"{at + 1}\\. {literal(recording.name)}")
        action.button(
            tr("Forget"),
            key=f"forget-{library.uploads}-{len(library.recordings)}-{at}",
            type="tertiary",
            icon=":material/close:",
            on_click=library.forget,
            args=(recording,),
        )
    place = side.expander(tr("Add a recording")) if library.recordings else lesson.stage
    if not library.recordings:
        place.info(
            tr(
                "Record your voice, or upload sounds: a file for each source, or a recording from "
                "several microphones. They stay in this server's memory, for you alone."
            )
        )
    files, voice = (f"{kind}-{library.uploads}" for kind in ("sound-files", "voice"))
    place.file_uploader(
        tr(
            "WAV, FLAC, MP3 or Ogg: up to {seconds} s, and {channels} channels in all",
            seconds=MOST_SECONDS,
            channels=MOST_CHANNELS,
        ),
        accept_multiple_files=True,
        key=files,
        on_change=library.receive,
        args=(files,),
    )
    place.audio_input(
        tr("Record a voice"), sample_rate=RATE, key=voice, on_change=library.receive, args=(voice,)
    )
    for error in library.refusals:
        (side if library.recordings else place).error(as_markdown(error), icon=":material/error:")
    return tuple(library.recordings)
