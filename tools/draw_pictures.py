"""Draws the link previews' pictures and the app's icons, from the page's own gloves and colours.

Needs Chromium and pngquant. The pictures have no words, so they suit every language and title.
"""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator

from page_source import PAGE
from playwright.sync_api import sync_playwright

BLUE, RED, PURPLE, GREEN = "#4562f5", "#ee4060", "#6b4fd8", "#2fbf8f"
_INKED = 'stroke="var(--ink)" stroke-width="10" stroke-linejoin="round" stroke-linecap="round"'


def ground(left: str, right: str | None = None) -> str:
    split = f'<path fill="var(--{right})" d="M670 0H1200V630H530z"/>' if right else ""
    return f"""
        <pattern id="dots" width="24" height="24" patternUnits="userSpaceOnUse">
          <circle cx="12" cy="12" r="3.5" fill="var(--dots)"/></pattern>
        <path fill="var(--{left})" d="M0 0H1200V630H0z"/>{split}
        <path fill="url(#dots)" d="M0 0H1200V630H0z"/>"""


def placed(drawing: str, x: float, y: float, scale: float = 1, turn: float = 0) -> str:
    return f'<g transform="translate({x} {y}) rotate({turn}) scale({scale})">{drawing}</g>'


def glove(move: str, sleeve: str, *, left_handed: bool = False) -> str:
    """Upright, around the middle of its palm."""
    flip = "scale(-1 1)" if left_handed else ""
    style = f"--sleeve: {sleeve}; --pen: 4.2"
    return f'<use href="#{move}" style="{style}" transform="{flip} translate(-82 -105)"/>'


def burst(colour: str = "paper") -> str:
    pen = 'stroke="var(--ink)" stroke-width="3" stroke-linejoin="round"'
    return f'<use href="#burst" fill="var(--{colour})" {pen}/>'


def card(width: int, height: int, fill: str = "var(--card)", corner: int = 28) -> str:
    box = f'x="{-width / 2}" width="{width}" height="{height}" rx="{corner}" {_INKED}'
    return (
        f'<rect {box} y="{12 - height / 2}" fill="var(--ink)"/>'
        f'<rect {box} y="{-height / 2}" fill="{fill}"/>'
    )


def sign(text: str, size: int, fill: str = "var(--ink)") -> str:
    style = f'font-size="{size}" font-weight="800" text-anchor="middle" fill="{fill}"'
    return f'<text y="{size * 0.34}" {style}>{text}</text>'


def lobby() -> Iterator[str]:
    yield ground("near-wash")
    yield placed(burst(), 600, 360, 3.6)
    yield placed(glove("rock", BLUE), 265, 375, 2.5, -18)
    yield placed(glove("scissors", GREEN), 935, 375, 2.5, 18)
    yield placed(glove("paper", RED), 605, 330, 2.6)


def invite() -> Iterator[str]:
    yield ground("near-wash", "far-wash")
    yield placed(burst(), 600, 315, 2.9)
    yield placed(glove("rock", BLUE), 385, 330, 3.1, 82)
    yield placed(glove("rock", RED, left_handed=True), 815, 330, 3.1, -82)


def hand() -> Iterator[str]:
    yield ground("scissors")
    yield placed(burst(), 600, 300, 3.9)
    for turn, colour in ((-27, BLUE), (27, RED), (0, PURPLE)):
        back = card(240, 330, colour) + placed(sign("?", 230, "#fff"), 0, -25)
        yield placed(placed(back, 0, -370), 600, 600, 1, turn)
    yield placed(glove("rock", BLUE), 605, 470, 2.1)


def party() -> Iterator[str]:
    yield ground("paper")
    colours = (BLUE, RED, GREEN, "#fff", PURPLE)
    for n in range(26):
        scrap = f'<rect width="34" height="18" rx="5" fill="{colours[n % 5]}"/>'
        yield placed(scrap, 30 + n * 45, 30 + n * 83 % 190, 1, n * 47)
    crown = "M-80 50l-20-110 58 42L0-84l42 66 58-42-20 110z"
    yield placed(f'<path fill="var(--rock)" {_INKED} d="{crown}"/>', 600, 135, 1, -6)
    for move, sleeve, x, y, turn in (
        ("paper", GREEN, 150, 450, -20),
        ("rock", PURPLE, 1060, 440, 20),
        ("scissors", RED, 365, 385, -10),
        ("paper", RED, 840, 385, 10),
        ("rock", BLUE, 605, 350, 0),
    ):
        yield placed(glove(move, sleeve), x, y, 1.8 if turn else 2.2, turn)


def fight() -> Iterator[str]:
    yield ground("near-wash", "far-wash")
    yield placed(burst(), 330, 300, 2.8)
    yield placed(glove("scissors", BLUE), 270, 310, 2.8, 82)
    yield placed(glove("paper", RED, left_handed=True), 950, 330, 2.6, -96)
    play = f'<path fill="var(--ink)" {_INKED} d="M-22-36L38 0l-60 36z"/>'
    yield placed(card(170, 170, corner=85) + play, 600, 490)


def daily() -> Iterator[str]:
    yield ground("rock")
    yield placed(burst(), 600, 315, 4)
    yield placed(glove("scissors", BLUE), 205, 390, 2.3, 24)
    yield placed(glove("rock", PURPLE, left_handed=True), 1000, 380, 2.3, -24)
    rings = "".join(placed(card(26, 70, corner=13), x, -205) for x in (-100, 100))
    top = f'<path fill="{RED}" {_INKED} d="M-190-100v-72q0-28 28-28h324q28 0 28 28v72z"/>'
    leaf = card(380, 400) + top + rings + placed(sign("?", 300), 0, 50)
    yield placed(leaf, 600, 325, 1, -5)


def icon(glove_size: float, corner: int) -> str:
    """On a square of 100."""
    hand = glove("scissors", BLUE).replace("--pen: 4.2", "--pen: 6")
    return f"""
        <clipPath id="tile"><rect width="100" height="100" rx="{corner}"/></clipPath>
        <g clip-path="url(#tile)"><rect width="100" height="100" fill="var(--paper)"/>
        {placed(hand, 52, 53, glove_size)}</g>"""


def drawings() -> Iterator[tuple[str, str, tuple[int, int], str]]:
    """Each file's name, view box, size and content."""
    for scene in (lobby, invite, hand, party, fight, daily):
        yield f"previews/{scene.__name__}", "1200 630", (1200, 630), "".join(scene())
    for size in (192, 512):
        yield f"icons/{size}", "100 100", (size, size), icon(0.47, corner=23)
    # These two are cut to shape by the phone. Android may keep only the middle four fifths.
    yield "icons/maskable", "100 100", (512, 512), icon(0.37, corner=0)
    yield "icons/apple-touch", "100 100", (180, 180), icon(0.45, corner=0)


def main() -> None:
    chromium, pngquant = shutil.which("chromium"), shutil.which("pngquant")
    if not (chromium and pngquant):
        sys.exit("Drawing needs two programs: apt install chromium pngquant")
    shapes = re.findall(r"(?s)<defs>.*</defs>", (PAGE / "index.html").read_text("utf-8"))[0]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(color_scheme="light")
        page.goto((PAGE / "styles").as_uri())
        for name, box, (width, height), drawing in drawings():
            page.set_viewport_size({"width": width, "height": height})
            page.set_content(
                '<link rel="stylesheet" href="theme.css"><body style="background: none">'
                f'<svg style="display: block" viewBox="0 0 {box}">{shapes}{drawing}</svg>'
            )
            page.evaluate("document.fonts.ready")
            (path := PAGE / f"{name}.png").parent.mkdir(exist_ok=True)
            shrink = [pngquant, "--nofs", "--strip", "--speed", "1", "48", "-"]
            shot = page.screenshot(omit_background=True)
            path.write_bytes(subprocess.check_output(shrink, input=shot))


if __name__ == "__main__":
    main()
