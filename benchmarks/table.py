"""The table's weight on a first visit, and the time from a gesture to the frame that shows it."""

import shutil
from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

from playwright.sync_api import Page, sync_playwright

from benchmarks.harness import (
    Figure,
    Measuring,
    count,
    percentile_95,
    run,
    scratch_server,
)

GESTURES_A_TURN = 10
LATENCIES_MS = (0, 200)
SETTLED = "#board:not([data-waiting]) .pile[tabindex]"
AT_REST = '() => document.getAnimations().every(each => each.playState !== "running")'

LOADED = """() => performance.getEntries().filter(entry => "encodedBodySize" in entry)
    .map(entry => [entry.name, entry.encodedBodySize])"""

# From the release, as the browser stamped it, to the end of the first frame with a card moved.
STOPWATCH = """() => {
    const cards = () => [...document.querySelectorAll(".pile")].map(p => p.children.length).join();
    window.waits = [];
    addEventListener("pointerup", event => {
        const before = cards(), painted = new MessageChannel();
        painted.port1.onmessage = () => waits.push(performance.now() - event.timeStamp);
        const look = () =>
            cards() === before ? requestAnimationFrame(look) : painted.port2.postMessage(0);
        requestAnimationFrame(look);
    }, {capture: true});
}"""


def weigh(page: Page) -> Counter[str]:
    """Compressed bytes by kind of file. A sprite is fetched once, however often it is used."""
    page.wait_for_load_state("networkidle")
    sizes: Counter[str] = Counter()
    for path, size in {urlsplit(url).path: size for url, size in page.evaluate(LOADED)}.items():
        sizes[Path(path).suffix or "page"] += size
    return sizes


def gesture_to_frame(page: Page, latency_ms: int, gestures: int) -> Measuring:
    """Drags a card whenever one can move, and turns the stock in between."""
    network = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", {**network, "latency": latency_ms})
    page.evaluate(STOPWATCH)
    page.wait_for_selector(SETTLED)
    for made in range(gestures):
        legal = (page.get_attribute("#board", "data-legal") or "").split()
        card, _, place = legal[0 if made % 2 else -1].partition(":")
        if place:
            pile = page.locator(f"[data-pile={f'f{card[1]}' if place == 'f' else place}]")
            page.locator(f"[data-card='{card}']").drag_to(pile, source_position={"x": 20, "y": 8})
        else:
            page.click("[data-pile=stock]")
        page.wait_for_function("made => waits.length > made", arg=made)
        page.wait_for_selector(SETTLED)
        if made % GESTURES_A_TURN == GESTURES_A_TURN - 1:
            page.wait_for_function(AT_REST)  # Else it would still be drawing in the other's turn.
            yield None
    waits: list[float] = page.evaluate("waits")
    name = f"Gesture to frame, {latency_ms} ms of added latency"
    yield Figure(f"{name}: median", median(waits), "ms")
    yield Figure(f"{name}: 95th percentile", percentile_95(waits), "ms")


def measure(options: Namespace) -> Measuring:
    with scratch_server() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for latency_ms in LATENCIES_MS:
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.goto(server.url)
            if not latency_ms:
                sizes = weigh(page)
                yield Figure("First visit, compressed", sizes.total() / 1000, "kB")
                for kind in ("page", ".js", ".css", ".svg"):
                    yield Figure(f"Of that, {kind}", sizes[kind] / 1000, "kB")
            yield from gesture_to_frame(page, latency_ms, options.gestures)
            page.close()


if __name__ == "__main__":
    parser = ArgumentParser()
    parser.add_argument("--gestures", type=count, default=60)
    run(parser, gestures=4)
