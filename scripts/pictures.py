"""Redraw the home page's cards and the README's screenshot from the running app."""

import base64
import io
import sys

from PIL import Image
from playwright.sync_api import sync_playwright

from pages import PAGES
from scripts.browser import PROJECTOR, ROOT, launch, serving, visit
from ui.palette import GREY

# The panel without its text and axes, in colours that suit both themes.
_BARE = """([at, grey]) => {
    const plot = document.querySelectorAll(".player-plot")[at];
    const ink = getComputedStyle(plot).color;
    const figure = JSON.stringify({data: plot.data, layout: plot.layout}).replaceAll(ink, grey);
    const {data, layout} = JSON.parse(figure);
    for (const axes of [layout, layout.scene ?? {}])
        for (const name of ["xaxis", "yaxis", "zaxis"]) if (axes[name]) axes[name].visible = false;
    const margin = {l: 2, r: 2, t: 2, b: 2};
    Object.assign(layout, {showlegend: false, plot_bgcolor: "rgba(0,0,0,0)", margin});
    const shapes = data.filter((trace) => trace.mode !== "text");
    return Plotly.toImage({data: shapes, layout}, {width: 560, height: 260, scale: 2});
}"""


def main(only: list[str]) -> None:
    with serving() as address, sync_playwright() as playwright:
        browser = launch(playwright)
        if browser is None:
            raise SystemExit("Install Chromium or Chrome first.")
        page = browser.new_page(viewport=PROJECTOR)
        for entry in PAGES:
            if entry.lesson and entry.path in (only or [entry.path]):
                visit(page, f"{address}/{entry.path}")
                png = page.evaluate(_BARE, [entry.card_panel, GREY]).partition(",")[2]
                picture = Image.open(io.BytesIO(base64.b64decode(png)))
                picture.crop(picture.getbbox()).save(entry.folder / "card.webp", quality=80)
        if not only:
            visit(page, f"{address}/overfitting")
            page.screenshot(path=ROOT / "docs" / "screenshot.png")


if __name__ == "__main__":
    main(sys.argv[1:])
