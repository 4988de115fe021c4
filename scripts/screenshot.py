"""Photograph pages on a fresh server: python -m scripts.screenshot OUT "roc?lang=zh" pca …"""

import argparse
import re
from pathlib import Path

from playwright.sync_api import sync_playwright

from scripts.browser import PROJECTOR, launch, serving, settle, visit


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("views", nargs="+", help="paths, with any settings")
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--width", type=int, default=PROJECTOR["width"])
    parser.add_argument("--height", type=int, default=PROJECTOR["height"])
    parser.add_argument("--upload", type=Path, help="a table for views that ask for one")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    with serving() as address, sync_playwright() as playwright:
        browser = launch(playwright)
        if browser is None:
            raise SystemExit("Install Chromium or Chrome first.")
        page = browser.new_page(
            viewport={"width": options.width, "height": options.height},
            color_scheme="dark" if options.dark else "light",
        )
        page.on("pageerror", lambda error: print("page error:", error))
        page.on("console", lambda line: print(line.text) if line.type == "error" else None)
        for view in options.views:
            visit(page, f"{address}/{view}")
            if options.upload and (chooser := page.locator("input[type=file]")).count():
                chooser.first.set_input_files(options.upload)
                page.wait_for_timeout(1000)
                settle(page)
            name = re.sub(r"\W+", "-", view)[:80].strip("-") or "home"
            path = options.folder / f"{name}{'-dark' * options.dark}.png"
            page.screenshot(path=path)
            print(path)


if __name__ == "__main__":
    main()
