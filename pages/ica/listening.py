"""One row of buttons and one audio player, so that only the clip being heard is made and sent."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import streamlit as st

from core.arrays import FloatArray
from core.sound.mixture import Mixture
from core.sound.playback import to_zip
from ui import settings
from ui.language import tr
from ui.lesson import Lesson
from ui.sounds import wav_address


@dataclass(frozen=True)
class Group:
    """Sounds that are blends of a mixture's channels."""

    id: str
    label: str
    mixture: Mixture
    weights: FloatArray  # (n_sounds, n_channels)


@dataclass
class _Presses:
    count: int = 0
    fresh: bool = False
    clip: int = 0  # the hash of the clip that the latest press started


def originals(lesson: Lesson, mixture: Mixture) -> list[Group]:
    """The sources, if they are known, and the microphones."""
    groups = [("microphone", tr("Microphones"), mixture)]
    if mixture.truth:
        groups.insert(0, ("source", tr("Sources"), lesson.cached(Mixture.unmixed, mixture)))
    return [Group(*group, np.eye(group[2].channels.shape[1])) for group in groups]


def listen(lesson: Lesson, groups: Sequence[Group]) -> None:
    """A button for each sound. The setting `hear` says which is in the player."""
    clips = {f"{g.id}-{at + 1}": (g, at) for g in groups for at in range(len(g.weights))}
    chosen = settings.text("hear") or ""
    chosen = chosen if chosen in clips else "microphone-1"
    presses: _Presses = st.session_state.setdefault("listening", _Presses())

    def press(clip: str) -> None:
        presses.count, presses.fresh = presses.count + 1, True
        settings.change({"hear": clip})

    row = lesson.stage.container(horizontal=True, vertical_alignment="center", key="listening-row")
    for group in groups:
        cell = row.container(
            horizontal=True, vertical_alignment="center", gap="xxsmall", width="content"
        )
        cell.markdown(f":material/volume_up: **{group.label}**", width="content")
        for clip, (owner, at) in clips.items():
            if owner is group:
                cell.button(
                    str(at + 1),
                    key=f"hear-{clip}",
                    type="primary" if clip == chosen else "secondary",
                    on_click=press,
                    args=(clip,),
                )
    group, at = clips[chosen]
    address = lesson.cached(_address, group.mixture, group.weights[at : at + 1])
    # A clip starts only when its button is pressed, and plays on through reruns that keep it.
    if presses.fresh or presses.clip != hash(address):
        presses.clip, presses.fresh = hash(address) * presses.fresh, False
    row.audio(
        address,
        format=f"audio/wav; press={presses.count}",  # Streamlit starts each player only once
        autoplay=bool(presses.clip),
        alt=f"{group.label} {at + 1}",
    )


def _address(mixture: Mixture, weights: FloatArray) -> str:
    return wav_address(mixture.outputs(weights)[:, 0])


def download(lesson: Lesson, groups: Sequence[Group]) -> None:
    lesson.stage.download_button(
        tr("Download the finished sounds"),
        lambda: to_zip({group.id: group.mixture.outputs(group.weights) for group in groups}),
        file_name="cocktail-party.zip",
        mime="application/zip",
        icon=":material/download:",
        on_click="ignore",
    )
