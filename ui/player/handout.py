"""Scenes as one HTML file that needs no server and no network."""

from collections.abc import Sequence
from html import escape
from importlib import resources
from pathlib import Path
from string import Template

import orjson

from ui.language import language, tr

_HERE = Path(__file__).parent


def handout(
    title: str, question: str, scenes: Sequence[tuple[str, int]], notes: Sequence[str]
) -> bytes:
    """Each of `scenes` is its JSON and the stop to open at. All text is shown literally."""
    messages = [
        {"id": str(at), "scene": _without_pointer(scene), "stop": stop}
        for at, (scene, stop) in enumerate(scenes)
    ]
    about = tr("Made with ML Playground. Changing settings, or points in a chart, needs the app.")
    html, css, script, page = (
        (_HERE / name).read_text("utf-8")
        for name in ("player.html", "player.css", "player.js", "handout.html")
    )
    plotly = (resources.files("plotly") / "package_data" / "plotly.min.js").read_text("utf-8")
    document = Template(page).substitute(
        language=language.get(),
        title=escape(title),
        question=escape(question),
        style=css,
        players=f"<section>{html}</section>" * len(scenes),
        notes="".join(f"<p>{escape(note)}</p>" for note in dict.fromkeys([*notes, about])),
        messages=orjson.dumps(messages).decode().replace("<", r"\u003c"),
        plotly=plotly,
        script=script,
    )
    return document.encode()


def _without_pointer(json: str) -> str:
    """Clicks and drags are answered by Python."""
    scene = orjson.loads(json)
    for panel in (panel for stack in scene["stacks"] for panel in stack):
        panel["clicks"] = None
        for trace in panel["data"]:
            trace.pop("meta", None)
    return orjson.dumps(scene).decode()
