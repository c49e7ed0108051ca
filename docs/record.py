"""Record the README's animation from the running app: python -m docs.record"""

import io
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.driver import chromium, go_to, new_page, serve, settle


def main() -> None:
    frames: list[Image.Image] = []
    durations: list[int] = []
    with serve() as server, chromium() as browser:
        page = new_page(browser)

        def snap(milliseconds: int) -> None:
            frames.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
            durations.append(milliseconds)

        def drag(name: str, *shares: float) -> None:
            box = page.get_by_role("slider", name=name).bounding_box()
            assert box
            path = np.interp(np.linspace(0, 1, 36), np.linspace(0, 1, len(shares)), shares)
            for index, share in enumerate(path):
                page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
                if not index:
                    page.mouse.down()
                snap(110)
            page.mouse.up()
            settle(page)

        page.goto(server.url)
        settle(page)
        page.wait_for_timeout(1500)
        snap(1200)
        drag("Learning rate", 0.7, 0.15, 0.9, 0.86)
        drag("Iteration", 0, 0.03, 0.08, 0.99)
        go_to(page, "Compare")
        settle(page)
        page.wait_for_timeout(1500)
        snap(3000)
    both = Image.fromarray(np.vstack([np.asarray(frames[index]) for index in (0, 24, -1)]))
    palette = both.quantize(255, Image.Quantize.MEDIANCUT)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    target = Path(__file__).with_name("playground.gif")
    first.save(target, save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main()
