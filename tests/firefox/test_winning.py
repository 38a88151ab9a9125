"""Games in the Firefox on PATH, driven through its own Marionette. Run by `make test-firefox`."""

import shutil
import warnings

import pytest
from django.conf import settings
from marionette_driver import By, Wait
from marionette_driver.marionette import Marionette

from tests.browser.playing import GRIPS, IS_SETTLED
from tests.decks import easy_deck, easy_line
from tests.servers import sharing_the_test_database
from tests.table import published
from tools.server import Server
from tools.visitor import Visitor

WATCH_FOR_FAULTS = """() => {
    window.faults = [];
    for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"])
        addEventListener(kind, it => faults.push(`${it.message ?? it.reason ?? it.blockedURI}`));
}"""


@pytest.fixture(scope="module")
def server(django_db_setup, tmp_path_factory):
    data_dir = tmp_path_factory.mktemp("server")
    shared = {"KLONDIKE_SECRET_KEY": settings.SECRET_KEY, **sharing_the_test_database(data_dir)}
    with Server(data_dir, **shared) as running:
        yield running


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("FIREFOX TESTS NOT RUN: there is no firefox on PATH")
    log = tmp_path_factory.mktemp("firefox") / "gecko.log"
    # While it waits for Firefox to listen, the driver leaves each refused socket unclosed.
    with warnings.catch_warnings(action="ignore", category=ResourceWarning):
        browser = Marionette(bin=program, port=0, headless=True, gecko_log=str(log))
    try:
        browser.start_session()
        browser.set_window_rect(width=1366, height=768)
        yield browser
    finally:
        browser.cleanup()


def call(firefox, function, argument=None):
    return firefox.execute_script(f"return ({function})(arguments[0])", [argument], sandbox=None)


def wait_for(firefox, function, argument=None):
    Wait(firefox, timeout=20, interval=0.01).until(lambda _: call(firefox, function, argument))


def sit_down(firefox, url, deck):
    visitor = Visitor(url)
    visitor.get("/settings/")
    assert visitor.post("/games/", deal=published(deck).code, rule="d1").status == 200
    firefox.navigate(f"{url}/learn/")
    for name, value in visitor.cookies.items():
        firefox.add_cookie({"name": name, "value": value, "path": "/"})
    firefox.navigate(url)
    call(firefox, WATCH_FOR_FAULTS)
    wait_for(firefox, IS_SETTLED, "#board")
    return visitor.board["game"]


def play(firefox, move, by):
    code, _, place = move.partition(":")
    parts = [f'[data-card="{code}"]', f"[data-pile=f{code[1]}]"] if place else ["[data-pile=stock]"]
    if place:
        wait_for(firefox, "it => !document.querySelector(it).getAnimations().length", parts[0])
    points = [tuple(map(round, point)) for point in call(firefox, GRIPS, parts)]
    mouse = firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
    if place and by == "drag":
        mouse.pointer_move(*points[0]).pointer_down().pointer_move(*points[1], 50).pointer_up()
    else:
        for point in points:
            mouse.pointer_move(*point).click()
    mouse.perform()
    wait_for(firefox, IS_SETTLED, "#board")


@pytest.mark.parametrize("by", ["click", "drag"])
def test_a_whole_game_is_won_and_reviewed(firefox, server, transactional_db, by):
    game, line = sit_down(firefox, server.url, easy_deck()), easy_line(easy_deck())
    board = firefox.find_element(By.ID, "board")
    for number, move in enumerate(line, start=1):
        play(firefox, move, by)
        assert board.get_attribute("data-moves") == str(number), move
    assert board.get_attribute("data-status") == "won"
    assert board.get_attribute("data-help") == "unassisted"
    assert call(firefox, "() => faults") == []

    firefox.navigate(f"{server.url}/games/{game}/review/?move=5")
    wait_for(firefox, "() => !!document.querySelector('#verdict')")
    firefox.find_element(By.ID, "step-forward").click()
    assert firefox.find_element(By.ID, "board").get_attribute("data-moves") == "6"
