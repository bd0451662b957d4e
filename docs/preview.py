"""Draws the picture that a messenger shows for a link, with the page's own cards: `make screenshots`."""

import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from pasyans.site.preview import PICTURE
from pasyans.site.release import PAGE_FOLDER
from tests.browser.chromium import launch
from tests.support.server import quiet_server

# What matters is in the middle, as some messengers cut a square out of it.
STYLE = """
body { display: block; width: 1200px; height: 630px; overflow: hidden; --card: 236px }
main { position: absolute; inset: 20px; border: 2px solid #f2cf7a88; border-radius: 18px; background: var(--felt) }
main { box-shadow: 0 0 0 40px var(--felt-dark) }
.picture { position: absolute; top: 40px; left: 460px; transform-origin: 50% 410% }
h1 { position: absolute; inset: 410px 0 auto; color: var(--cream); font: bold 88px/1 "Liberation Serif", serif }
h1, p { text-align: center }
p { position: absolute; inset: 508px 0 auto; color: var(--gold); font: 46px/1 "Liberation Serif", serif }
"""
DRAW = """async () => {
  const { cardPicture } = await import(new URL("widgets/cards.js", document.querySelector("script[src*=main]").src));
  const faces = ["AD", "KS", "QH", "JC", "AS"];
  const cards = faces.map((face) => cardPicture(face, { compact: false }));
  cards.forEach((card, place) => {
    Object.assign(card.style, { rotate: `${(place - 2) * 9}deg`, zIndex: 2 - Math.abs(place - 2) });
  });
  document.body.innerHTML = "<main><h1>Pasyans</h1><p>Пасьянс</p></main>";
  document.querySelector("main").append(...cards);
  await Promise.all([...document.images].map((image) => image.decode()));
}"""

with tempfile.TemporaryDirectory() as folder, quiet_server(Path(folder, "data")) as server, sync_playwright() as driver:
    page = launch(driver).new_page(viewport={"width": 1200, "height": 630}, locale="en", bypass_csp=True)
    page.goto(server.url)
    page.wait_for_selector(".choice")
    page.add_style_tag(content=STYLE)
    page.evaluate(DRAW)
    page.wait_for_load_state("networkidle")
    picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(
        PAGE_FOLDER / PICTURE, optimize=True
    )
