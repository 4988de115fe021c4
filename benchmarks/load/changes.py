"""What a learner does next: any control of the page, to any other value."""

from random import Random
from typing import Any

from streamlit.proto.WidgetStates_pb2 import WidgetState

from benchmarks.load.tab import Tab

_SIDEBAR = 1  # the first number of an element's place
_OWN_FILE = "My "  # such an option would only ask for a file


def random_change(tab: Tab, random: Random) -> WidgetState:
    """A change to a setting in the sidebar, to a slider, or to the open view."""
    controls = []
    for place, (kind, widget) in tab.elements.items():
        if place[0] == _SIDEBAR or kind in ("slider", "tab_container"):
            field, values, start = _choices(tab, place, kind, widget)
            if getattr(widget, "id", "") and not getattr(widget, "disabled", False) and values:
                now = tab.values.get(widget.id) or WidgetState(id=widget.id, **{field: start})
                states = [WidgetState(id=widget.id, **{field: value}) for value in values]
                controls.append([state for state in states if state != now])
    return random.choice(random.choice([states for states in controls if states]))


def _choices(
    tab: Tab, place: tuple[int, ...], kind: str, widget: Any
) -> tuple[str, list[Any], Any]:
    """The field that carries a widget's value, the values it can take, and its first."""
    match kind:
        case "button":
            return "trigger_value", [True], False
        case "checkbox":
            return "bool_value", [False, True], widget.default
        case "selectbox":
            values = [option for option in widget.options if not option.startswith(_OWN_FILE)]
            return "string_value", values, widget.options[widget.default]
        case "tab_container":
            labels = [
                inner.label
                for at, (its_kind, inner) in tab.elements.items()
                if its_kind == "tab" and at[:-1] == place
            ]
            return "string_value", labels, labels[widget.default_tab_index]
        case "button_group" | "slider" if widget.options:
            lists = [{"data": [getattr(option, "content", option)]} for option in widget.options]
            return "string_array_value", lists, lists[int(widget.default[0])]
        case "slider":
            numbers = [{"data": [value]} for value in _steps(widget)]
            return "double_array_value", numbers, {"data": widget.default}
        case "number_input":
            return "double_value", _steps(widget), widget.default
    return "", [], None


def _steps(widget: Any) -> list[float]:
    """A number's first hundred steps: nobody types a million."""
    count = min(int((widget.max - widget.min) / widget.step + 1e-9), 100)
    return [round(widget.min + at * widget.step, 10) for at in range(count + 1)]
