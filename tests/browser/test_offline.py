"""The table that the browser keeps for when there is no connection."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from accounts.models import User
from tests.browser.playing import Seat
from tests.decks import seeded_deck

PASSWORD = "a long way from any mast"
KEPT = """async () => {
    const kept = [JSON.stringify({...localStorage})];
    for (const name of await caches.keys())
        for (const reply of await (await caches.open(name)).matchAll())
            kept.push(reply.url || await reply.text());
    return kept.join();
}"""


@pytest.fixture
def seat(browser, browser_context_args, transactional_db):
    with browser.new_context(**browser_context_args | {"service_workers": "allow"}) as context:
        yield Seat(context.new_page())


def wait_until_kept(seat, text, *, is_kept=True):
    for _ in range(400):
        if (text in seat.page.evaluate(KEPT)) == is_kept:
            return
        seat.page.wait_for_timeout(50)
    pytest.fail(f"{text} is {'not' if is_kept else 'still'} kept")


def test_with_no_connection_the_last_table_opens_and_its_moves_are_sent_later(seat):
    seat.deal(seeded_deck(1)).play("draw")
    waste, context = seat.cards_in("waste"), seat.page.context
    wait_until_kept(seat, 'data-moves="1"')
    seat.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    context.route("**/*", lambda route: route.abort())  # The worker's requests too.
    context.set_offline(True)
    seat.page.reload()
    seat.expect_message("No connection. This is your last table")
    assert seat.cards_in("waste") == waste
    for _ in range(3):
        seat.gesture("draw")
    seat.page.close()

    seat = Seat(context.new_page())
    seat.page.goto("/")
    expect(seat.pile("waste")).to_have_attribute("data-count", "4")
    context.unroute_all()
    context.set_offline(False)
    assert seat.settle().game.line == ["draw"] * 4
    expect(seat.page.locator(".toast")).to_be_hidden()


def test_a_new_release_replaces_the_kept_files(seat):
    wait_until_kept(seat.open(), "data-game")
    seat.page.evaluate("""async () => {
        const cache = await caches.open("table");
        await cache.put("/static/js/old.js", await fetch("/healthz"));
        await cache.put("/", new Response("the old page"));
    }""")
    wait_until_kept(seat.open(), "/healthz", is_kept=False)
    kept = seat.page.evaluate(KEPT)
    assert "the old page" not in kept
    assert "/js/board/queue" in kept
    assert "/cards/deck" in kept


@pytest.mark.parametrize("ending", ["signed out", "ended elsewhere", "deleted", "met by a move"])
def test_nothing_is_kept_of_a_player_whose_session_has_ended(seat, ending):
    user = User.objects.create_user("Anna", password=PASSWORD)
    seat.post("/accounts/login/", username="Anna", password=PASSWORD)
    seat.deal(seeded_deck(1)).play("draw")
    game, page = seat["game"], seat.page
    wait_until_kept(seat.open(), game)
    if ending == "signed out":
        page.goto("/accounts/")
        page.get_by_role("button", name="Sign out").click()
        seat.settle()
    elif ending == "met by a move":
        Session.objects.all().delete()
        seat.gesture("draw")
        expect(page.get_by_role("dialog", name="Sign in again")).to_be_visible()
    else:
        page.goto("/learn/")
        (user if ending == "deleted" else Session.objects.all()).delete()
        page.reload()
    wait_until_kept(seat, game, is_kept=False)
