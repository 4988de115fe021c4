"""Opens a page without a browser, and reads it as a visitor would."""

import json
import time
from collections import defaultdict
from functools import cache

from streamlit.components.v2 import manifest_scanner
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from ui import settings

# AppTest would read every installed package's metadata for each visit.
manifest_scanner.scan_component_manifests = cache(manifest_scanner.scan_component_manifests)


def _script():
    import streamlit as st

    import app
    from ui import my_data

    if file := st.session_state.pop("file-to-open", None):
        my_data.mine().open(my_data.Source(file, "mine.csv"))
    app.main()


class Visit:
    def __init__(self, path, *, file=None, **query):
        self.app = AppTest.from_function(_script, default_timeout=120)
        if file is not None:
            self.app.session_state["file-to-open"] = file
        self.go(path, **query)

    def go(self, path, **query):
        self.app._page_hash = calc_hash(path or "home")  # AppTest cannot name a callable page
        self.app.query_params = {name: settings.encode(value) for name, value in query.items()}
        return self.run()

    def run(self):
        self.app.run()
        return self._checked()

    def open_tab(self, label):
        states = self.app._tree.get_widget_states()  # AppTest cannot click a tab
        tabs = self.app.get("tab_container")[0].proto.tab_container
        states.widgets.add(id=tabs.id, string_value=label)
        self.app._run(states)
        return self._checked()

    def finished(self):
        """Runs the page again, as its progress bars would, until none is left."""
        deadline = time.monotonic() + 600
        while self.app.get("progress"):
            assert time.monotonic() < deadline
            time.sleep(0.2)
            self.run()
        return self

    def upload(self, label, data, name):
        next(box for box in self.app.file_uploader if box.label == label).upload(name, data)
        return self.run()

    def _checked(self):
        assert not self.app.exception, "\n".join(
            [self.app.exception[0].message, *self.app.exception[0].stack_trace, str(self.query)]
        )
        return self

    def control(self, label):
        return next(widget for widget in self.controls if widget.label == label)

    def set(self, label, value):
        self.control(label).set_value(value)
        return self.run()

    def click(self, label):
        next(button for button in self.app.button if button.label == label).click()
        return self.run()

    def experiment(self, name):
        self.app.button(key=f"try-{name}").click()
        return self.run()

    @property
    def query(self):
        return dict(self.app.query_params)

    @property
    def controls(self):
        kinds = "selectbox multiselect slider select_slider number_input toggle segmented_control"
        return [widget for kind in kinds.split() for widget in self.app.get(kind)]

    @property
    def errors(self):
        return [error.value for error in self.app.error]

    @property
    def notices(self):
        return [element.value for element in [*self.app.warning, *self.app.caption]]

    @property
    def players(self):
        return [Shown(json.loads(el.proto.json)) for el in self.app.get("bidi_component")]

    @property
    def player(self):
        assert self.players, self.errors
        return self.players[0]


class Shown:
    """A scene at the stop that the player was told to show."""

    def __init__(self, message):
        self.size = len(message["scene"].encode())
        self.scene = json.loads(message["scene"])
        self.stop = message["stop"]
        self.sweep = self.scene["sweep"]
        self.panels = [panel for stack in self.scene["stacks"] for panel in stack]

    def now(self, text):
        return text[self.stop] if isinstance(text, list) else text

    @property
    def verdict(self):
        return self.now(self.scene["verdict"])

    @property
    def caption(self):
        return self.now(self.scene["caption"])

    @property
    def readouts(self):
        return {readout["label"]: self.now(readout["text"]) for readout in self.scene["readouts"]}

    def number(self, label):
        """A readout as a number; "83.3%" is 83.3."""
        return float(self.readouts[label].replace(",", "").replace("−", "-").removesuffix("%"))

    def traces(self, panel=0):
        """A panel's Plotly traces, with what moves filled in."""
        traces = json.loads(json.dumps(self.panels[panel]["data"]))
        for move in self.panels[panel]["moves"]:
            *path, last = move["path"].split(".")
            inner = traces[move["trace"]]
            for key in path:
                inner = inner.setdefault(key, {})
            ends = (move.get(end) or defaultdict(lambda: None) for end in ("start", "end"))
            part = slice(*(end[self.stop] for end in ends))
            inner[last] = move["each"][self.stop] if "each" in move else move["all"][part]
        return traces
