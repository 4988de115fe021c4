"""What a visitor does and sees in the browser."""

from scripts.browser import settle


def slider(page):
    return page.locator("[data-player] input[type=range]").first


def picture(page):
    """The pixels of the first scene's panels."""
    return page.locator(".player-stage").first.screenshot()


def words(page):
    player = page.locator("[data-player]").first
    return [player.locator(part).inner_text() for part in (".player-verdict", ".player-readouts")]


def pixel(page, x, y, *, panel=0):
    """Where a point in a panel's data coordinates is on the screen."""
    return (
        page.locator(".player-plot")
        .nth(panel)
        .evaluate(
            """(plot, [x, y]) => {
            const {xaxis, yaxis} = plot._fullLayout, box = plot.getBoundingClientRect();
            const zoom = box.width / plot.offsetWidth;
            const along = (axis, value) => zoom * (axis._offset + axis.c2p(value));
            return [box.left + along(xaxis, x), box.top + along(yaxis, y)];
        }""",
            [x, y],
        )
    )


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=12)
    page.mouse.up()
    settle(page)


def upload(page, data, name="mine.csv"):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    with page.expect_response(lambda response: "upload_file" in response.url):
        page.locator("input[type=file]").first.set_input_files(file)
    settle(page)


def saved(page, button):
    """The bytes that a button downloads."""
    with page.expect_download() as download:
        button.click()
    return download.value.path().read_bytes()
