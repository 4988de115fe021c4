"""Widgets whose values live in the page's settings. A bad value falls back to the default."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ui import formats, settings
from ui.language import language, tr

T = TypeVar("T")
N = TypeVar("N", int, float)

MOST_SEED = 9999


class Controls:
    """Draws controls in one place on the page.

    `resets` names the settings that lose their meaning when a control changes.
    """

    def __init__(self, place: DeltaGenerator) -> None:
        self.place = place

    def choice(
        self,
        setting: str,
        label: str,
        options: Mapping[str, str],
        *,
        default: str | None = None,
        buttons: bool = False,
        resets: Sequence[str] | None = (),
        help: str | None = None,
    ) -> str:
        """One of `options`, a mapping of ids to labels. `resets=None` resets all but the tab.

        `buttons` shows a few short options side by side. Their labels are Markdown, so a
        visitor's own text belongs in the default list, which shows it literally.
        """
        given = settings.text(setting)
        value = given if given in options else default or next(iter(options))
        start, bound = _bind(setting, str(value), options.items(), resets)
        shared: dict[str, Any] = {"format_func": options.__getitem__, "help": help, **bound}
        if buttons:
            self.place.segmented_control(
                label, options, default=start, required=True, width="stretch", **shared
            )
        else:
            self.place.selectbox(label, options, list(options).index(start), **shared)
        return str(value)

    def pick(
        self,
        setting: str,
        label: str,
        names: Sequence[str],
        *,
        default: str,
        among: Sequence[str] | None = None,
        resets: Sequence[str] = (),
    ) -> str:
        """One of a table's column or class `names`, or of the part of them in `among`.

        The URL holds its place in `names`, so that a link carries nothing from a file.
        """
        options = _places(names, among)
        start = str(list(names).index(default))
        return options[self.choice(setting, label, options, default=start, resets=resets)]

    def picks(
        self,
        setting: str,
        label: str,
        names: Sequence[str],
        *,
        default: Sequence[str],
        among: Sequence[str] | None = None,
        most: int | None = None,
        resets: Sequence[str] = (),
    ) -> list[str]:
        """Like `pick`, for any number of names up to `most`, none included."""
        options = _places(names, among)
        given = settings.text(setting)
        value = list(dict.fromkeys(given.split("_"))) if given else []
        if given is None or not set(value) <= set(options) or len(value) > (most or len(options)):
            place_of = {name: place for place, name in options.items()}
            value = [place_of[name] for name in default]
        start, bound = _bind(setting, value, options.items(), resets)
        self.place.multiselect(
            label,
            options,
            start,
            format_func=options.__getitem__,
            max_selections=most,
            placeholder=tr("Choose"),
            **bound,
        )
        return [options[place] for place in value]

    def slider(
        self,
        setting: str,
        label: str,
        low: N,
        high: N,
        *,
        default: N,
        step: N | None = None,
        resets: Sequence[str] = (),
        help: str | None = None,
    ) -> N:
        value = _number(setting, low, high, default)
        start, bound = _bind(setting, value, (low, high), resets)
        self.place.slider(label, low, high, start, step=step, help=help, **bound)
        return value

    def steps(
        self,
        setting: str,
        label: str,
        values: Sequence[N],
        *,
        default: N,
        resets: Sequence[str] = (),
        help: str | None = None,
    ) -> N:
        """A slider over a few unevenly spaced values."""
        value = next((v for v in values if v == settings.number(setting)), default)
        start, bound = _bind(setting, value, values, resets)
        self.place.select_slider(
            label, values, start, format_func=formats.exact, help=help, **bound
        )
        return value

    def number(
        self,
        setting: str,
        label: str,
        low: N,
        high: N,
        *,
        default: N,
        step: N | None = None,
        resets: Sequence[str] = (),
        help: str | None = None,
    ) -> N:
        """A typed number."""
        value = _number(setting, low, high, default)
        start, bound = _bind(setting, value, (low, high), resets)
        shown = "%g" if isinstance(default, float) else "%d"
        self.place.number_input(
            label, low, high, start, step=step, format=shown, help=help, **bound
        )
        return value

    def toggle(
        self,
        setting: str,
        label: str,
        *,
        default: bool = False,
        resets: Sequence[str] = (),
        help: str | None = None,
    ) -> bool:
        value = {"0": False, "1": True}.get(settings.text(setting) or "", default)
        start, bound = _bind(setting, value, (), resets)
        self.place.toggle(label, start, help=help, **bound)
        return value

    def seed(self, label: str, *, resets: Sequence[str] = ()) -> int:
        """The page's random seed, with a button that moves on to the next."""
        value = _number("seed", 0, MOST_SEED, 0)
        changes = {**dict.fromkeys(resets), "seed": (value + 1) % (MOST_SEED + 1)}
        self.button(label, changes, icon=":material/casino:")
        return value

    def button(self, label: str, changes: Mapping[str, object], *, icon: str | None = None) -> None:
        """A button that changes settings."""
        self.place.button(
            label, icon=icon, width="stretch", on_click=settings.change, args=(changes,)
        )

    def editor(
        self,
        name: str,
        table: pd.DataFrame,
        on_edit: Callable[[pd.DataFrame], Mapping[str, object]],
        **options: Any,
    ) -> None:
        """A small table to type in. `on_edit` turns the edited table into settings to change.

        An emptied or unfilled cell arrives as missing. `options` go to `st.data_editor`.
        """
        # A new widget loses the focus and its scroll position. So the last one stays, with the
        # table that it started from, for as long as its edits add up to `table`.
        serial, start = st.session_state.get(f"{name}-editor", (0, table))
        stem = f"{name}:{hash(repr(options)):x}"
        key = f"{stem}:{serial}"

        def edited() -> pd.DataFrame:
            changes, now = st.session_state[key], start.astype(object)
            for row, cells in changes["edited_rows"].items():
                for column, value in cells.items():
                    now.loc[now.index[int(row)], column] = value
            now = now.drop(now.index[changes["deleted_rows"]])
            if changes["added_rows"]:
                added = pd.DataFrame(changes["added_rows"], columns=start.columns, dtype=object)
                now = pd.concat([now, added], ignore_index=True)
            return now

        if key not in st.session_state or not edited().equals(table.astype(object)):
            key, start = f"{stem}:{serial + 1}", table
            st.session_state[f"{name}-editor"] = serial + 1, start
        self.place.data_editor(
            start, key=key, on_change=lambda: settings.change(on_edit(edited())), **options
        )

    def tabs(self, setting: str, options: Mapping[str, str]) -> tuple[str, DeltaGenerator]:
        """The id of the open tab, and its body. Nothing is computed for the other tabs."""
        given = settings.text(setting)
        value = given if given in options else next(iter(options))
        ids = {label: option for option, label in options.items()}
        start, bound = _bind(setting, options[str(value)], ids, (), to_setting=ids.__getitem__)
        bodies = self.place.tabs(list(ids), default=start, **bound)
        return str(value), bodies[list(options).index(str(value))]


def _number(setting: str, low: N, high: N, default: N) -> N:
    given = settings.number(setting, low, high)
    if given is None or (isinstance(default, int) and not given.is_integer()):
        return default
    return type(default)(given)


def _places(names: Sequence[str], among: Sequence[str] | None) -> dict[str, str]:
    allowed = set(names if among is None else among)
    return {str(place): name for place, name in enumerate(names) if name in allowed}


def _bind(
    setting: str,
    value: T,
    choices: Iterable[object],
    resets: Sequence[str] | None,
    to_setting: Callable[[T], object] = lambda value: value,
) -> tuple[T, dict[str, Any]]:
    """The value that a widget starts from, and the arguments that report a change to the settings.

    New labels need a new widget, as the browser knows an option by its label. So does a value
    that was set from elsewhere: a request on its way would report the old one as a change.
    """
    stem = f"{setting}:{language.get()}:{hash(tuple(choices)):x}"
    serial, start = st.session_state.get(f"{stem}-widget", (0, None))
    if st.session_state.get(f"{stem}:{serial}") != value:
        serial, start = st.session_state[f"{stem}-widget"] = serial + 1, value
    key = f"{stem}:{serial}"

    def report() -> None:
        changed = {setting: to_setting(st.session_state[key])}
        others = {"view": settings.text("view")} if resets is None else dict.fromkeys(resets)
        settings.change({**others, **changed}, reset=resets is None)

    return start, {"key": key, "on_change": report}
