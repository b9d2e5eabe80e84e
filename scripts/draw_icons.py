"""Draws the home-screen icons from static/img/icon.svg, with the Chromium on PATH.

python -m scripts.draw_icons
"""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

IMAGES = Path(__file__).resolve().parents[1] / "static" / "img"
SIZES = (180, 192, 512)
# The felt runs to the edges, and the tile keeps to the middle: a phone crops the icon to a shape of its own.
_STYLE = "<style>body { margin: 0; background: #17503f } svg { display: block; margin: 13vw; width: 74vw }</style>"


def main() -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_content(_STYLE + (IMAGES / "icon.svg").read_text())
        for size in SIZES:
            page.set_viewport_size({"width": size, "height": size})
            page.screenshot(path=IMAGES / f"icon-{size}.png")


if __name__ == "__main__":
    main()
