"""Record the README's animation from the running app: python -m docs.record"""

import io
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.driver import centre_of, choose, chromium, new_page, press, serve, settle


def main() -> None:
    frames: list[Image.Image] = []
    durations: list[int] = []
    with serve() as server, chromium() as browser:
        page = new_page(browser)

        def snap(milliseconds: int) -> None:
            frames.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
            durations.append(milliseconds)

        def drag(label: str, *offsets: tuple[float, float], frames: int = 22) -> None:
            """From the middle of a control, through these offsets in pixels."""
            corners = np.array(centre_of(page.get_by_label(label, exact=True))) + offsets
            times, known = np.linspace(0, 1, frames), np.linspace(0, 1, len(corners))
            page.mouse.move(*corners[0])
            page.mouse.down()
            page.wait_for_timeout(400)
            for x, y in zip(*(np.interp(times, known, axis) for axis in corners.T), strict=True):
                page.mouse.move(x, y)
                snap(100)
            page.mouse.up()
            settle(page)

        def click(name: str) -> None:
            press(page, name)
            settle(page)
            snap(700)

        page.goto(server.url)
        settle(page)
        page.wait_for_timeout(1500)
        snap(1200)
        drag("Learning rate", (130, 0), (-200, 0), (245, 0), frames=24)
        drag("Start of the descent", (0, 0), (20, -230), (190, -190))
        page.goto(f'{server.url}/?v=2&rows=15&features=["size"]&held_out=0&errors=squares')
        settle(page)
        click("Fit by hand")
        drag("Right end of the line", (0, 0), (0, -200), frames=14)
        drag("Left end of the line", (0, 0), (0, -75), frames=10)
        click("Move the houses")
        drag("Chosen house", (0, 0), (150, 120), (0, 0))
        page.goto(server.url)
        choose(page, "Data", "King County sales")
        settle(page)
        snap(1200)
        page.get_by_text("Improve it in one click").click()
        while not page.get_by_role("button", name="Use this model").count():
            if page.get_by_text("typical error →").count():
                snap(400)
        click("Use this model")
        snap(2000)
        page.get_by_text("See what it learnt").click()
        settle(page)
        snap(3000)
    both = Image.fromarray(np.vstack([np.asarray(frames[index]) for index in (0, 20, 60, -2, -1)]))
    palette = both.quantize(255, Image.Quantize.MEDIANCUT)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    target = Path(__file__).with_name("playground.gif")
    first.save(target, save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main()
