import base64
import gzip
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit
from xml.etree import ElementTree

import pytest
from playwright.sync_api import sync_playwright

from game.rules.cards import CARDS, rank_of, suit_of
from game.words import SUIT_NAMES
from tools.deck.__main__ import drawings

STATIC = Path(__file__).parents[1] / "static"
STYLESHEETS = ["site.css", "components.css", "cards.css"]
SPRITE = ElementTree.parse(STATIC / "cards/deck.svg").getroot()


def gzipped_size(path):
    return len(gzip.compress(path.read_bytes()))


def tokens(stylesheet, selector, theme="light"):
    """The colours that one selector's first rule defines."""
    css = (STATIC / "css" / stylesheet).read_text()
    rule = re.search(re.escape(selector) + r" \{(.*?)\}", css, re.DOTALL)[1]
    found = re.findall(r"--([\w-]+): (?:light-dark\()?(#\w+)(?:, (#\w+))?", rule)
    return {name: dark if theme == "dark" and dark else light for name, light, dark in found}


def luminance(colour):
    digits = colour[1:] if len(colour) == 7 else "".join(digit * 2 for digit in colour[1:])
    channels = [byte / 255 for byte in bytes.fromhex(digits)]
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    darker, lighter = sorted([luminance(one), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def test_the_committed_cards_are_what_the_generator_draws():
    assert {path.name: path.read_text() for path in (STATIC / "cards").iterdir()} == drawings()


def test_the_deck_and_the_styles_keep_to_their_weight():
    assert gzipped_size(STATIC / "cards/deck.svg") <= 22_000
    assert sum(gzipped_size(STATIC / "css" / name) for name in STYLESHEETS) <= 7_000


def test_the_sprite_has_every_card_and_every_part_once():
    ids = [element.get("id") for element in SPRITE.iterfind(".//*[@id]")]
    used = {element.get("href")[1:] for element in SPRITE.iterfind(".//*[@href]")}
    assert sorted(ids) == sorted([*CARDS, *used])


@pytest.mark.parametrize("sprite", ["cards/deck.svg", "icons/ui.svg"])
def test_sprites_use_nothing_that_the_content_policy_or_a_browser_would_drop(sprite):
    assert not re.search(r"style|url\(|<text|filter", (STATIC / sprite).read_text())


def test_a_number_card_has_as_many_pips_as_its_rank():
    for card in CARDS:
        if rank_of(card) <= 10:
            classic = SPRITE.find(f".//*[@id='{card}']")[0]
            pips = classic.findall(f".//*[@href='#{SUIT_NAMES[suit_of(card)]}']")
            in_corners = 3
            assert len(pips) - in_corners == rank_of(card), card


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_text_and_controls_have_enough_contrast(theme):
    colours = tokens("site.css", ":root", theme)
    for ground in ["page", "surface", "sunken", "good-wash", "gold-wash", "danger-wash"]:
        for text in ["text", "muted", "accent", "gold-text", "good", "danger"]:
            assert contrast(colours[text], colours[ground]) >= 4.5, (text, ground)
        for edge in ["line-strong", "focus"]:
            assert contrast(colours[edge], colours[ground]) >= 3, (edge, ground)
    for felt in ["green", "blue", "wine", "slate"]:
        for ground in tokens("site.css", f"[data-felt={felt}]", theme).values():
            for text in ["on-felt", "on-felt-muted"]:
                assert contrast(colours[text], ground) >= 4.5, (text, felt)


@pytest.mark.parametrize("size", [":root", "[data-cards=large]"])
@pytest.mark.parametrize(("deck", "apart"), [(None, 3), ("[data-deck=four]", 2)])
def test_suits_read_on_paper_and_red_differs_from_black_in_greyscale(size, deck, apart):
    colours = tokens("cards.css", size) | tokens("cards.css", deck or size)
    assert len({colours[suit] for suit in SUIT_NAMES.values()}) == (4 if deck else 2)
    for suit in SUIT_NAMES.values():
        assert contrast(colours[suit], colours["paper"]) >= 4.5, suit
    for red in ["hearts", "diamonds"]:
        for black in ["clubs", "spades"]:
            assert contrast(colours[red], colours[black]) >= apart, (red, black)


# For each card in a screenshot, the box round the ink in one region, in hundredths of its width.
INK_BOXES = """async ([png, [left, top, right, bottom]]) => {
    const image = new Image();
    image.src = `data:image/png;base64,${png}`;
    await image.decode();
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const pixels = canvas.getImageData(0, 0, image.width, image.height).data;
    return [...document.querySelectorAll(".card")].map(card => {
        const box = card.getBoundingClientRect(), xs = [], ys = [];
        const pixel = (start, units) => Math.round(2 * (start + units * box.width / 100));
        for (let x = left; x < right; x++) for (let y = top; y < bottom; y++) {
            const green = pixels[4 * (pixel(box.y, y) * image.width + pixel(box.x, x)) + 1];
            if (green < 140) { xs.push(x); ys.push(y); }
        }
        return [Math.min(...xs), Math.min(...ys), Math.max(...xs) + 1, Math.max(...ys) + 1];
    });
}"""


def ink_boxes(*regions, width, size="normal", style=""):
    """Draws the deck in Chromium, and gives a box for each card for each region."""
    html = f'<!doctype html><html data-cards="{size}"><link rel="stylesheet" href="/css/cards.css">'
    layout = f"display: flex; flex-wrap: wrap; gap: 4px; --card-width: {width}px"
    html += f'<body style="{layout}; {style}">'
    for card in CARDS:
        html += f'<div class="card"><svg viewBox="0 0 100 140"><use href="/cards/deck.svg#{card}"/>'
        html += "</svg></div>"

    def serve(route):
        path = urlsplit(route.request.url).path[1:]
        if path:
            route.fulfill(path=STATIC / path)
        else:
            route.fulfill(body=html, content_type="text/html")

    def measure():
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(device_scale_factor=2)
            page.route("**/*", serve)
            page.goto("http://localhost/")
            png = base64.b64encode(page.screenshot(full_page=True)).decode()
            return [page.evaluate(INK_BOXES, [png, region]) for region in regions]

    # Playwright's event loop gets its own thread, apart from Django and the other browser tests.
    with ThreadPoolExecutor() as thread:
        return thread.submit(measure).result()


@pytest.mark.parametrize(("width", "size"), [(50, "normal"), (100, "large")])
def test_the_bold_face_shows_a_big_rank_and_the_suit_in_a_column_and_in_a_fan(width, size):
    boxes = ink_boxes((2, 3, 50, 41), (50, 3, 97, 50), (2, 42, 36, 69), width=width, size=size)
    for card, rank, corner_suit, lower_suit in zip(CARDS, *boxes, strict=True):
        assert rank[3] - rank[1] >= 32, f"{card}: under 16 px tall on a card 50 px wide"
        assert rank[2] <= 36, card
        assert max(rank[3], corner_suit[3]) <= 40, card
        assert min(corner_suit[3] - corner_suit[1], lower_suit[3] - lower_suit[1]) >= 22, card


def test_the_huge_face_shows_a_bigger_rank_and_the_suit_in_a_column_and_in_a_fan():
    regions = (2, 3, 52, 70), (52, 3, 97, 70), (2, 70, 49, 137)
    boxes = ink_boxes(
        *regions, width=100, size="large", style="--huge-face: inline; --fallback-face: none"
    )
    for card, rank, corner_suit, lower_suit in zip(CARDS, *boxes, strict=True):
        assert rank[3] - rank[1] >= 52, f"{card}: under 26 px tall on a card 50 px wide"
        assert rank[2] <= 50, card
        assert max(rank[3], corner_suit[3]) <= 0.46 * 140, card
        assert min(corner_suit[3] - corner_suit[1], lower_suit[3] - lower_suit[1]) >= 36, card


def test_the_classic_face_shows_rank_and_suit_in_its_top_strip():
    boxes = ink_boxes((2, 3, 21, 29), (80, 3, 97, 24), width=80)
    for card, rank, suit in zip(CARDS, *boxes, strict=True):
        assert 20 <= rank[3] - rank[1] <= 24, card
        assert 14 <= suit[3] - suit[1] <= 18, card
