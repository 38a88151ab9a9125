"""Two windows play one game through dropped requests, lost replies and reloads.

Each gesture must be in the log once, or have been reported. NETWORK_WALKS sets how many seeds run.
"""

import os
import re
from collections import Counter
from random import Random

import pytest

from tests.browser.playing import Seat
from tests.decks import seeded_deck

WALKS = int(os.environ.get("NETWORK_WALKS", "0"))
STEPS = 150 if WALKS else 40

# Notes every draw that joins a queue, and all that a page says, where a reload cannot lose them.
WITNESS = """
    const setItem = Storage.prototype.setItem;
    const note = (name, text) =>
        setItem.call(sessionStorage, name, `${sessionStorage[name] ?? ""}\\n${text}`);
    Storage.prototype.setItem = function (key, value) {
        if (key.startsWith("waiting "))
            for (const each of JSON.parse(value).gestures)
                if (each.action === "move") note("made", each.key);
        setItem.call(this, key, value);
    };
    new MutationObserver((changes) => {
        for (const { target, addedNodes } of changes)
            if (target.id === "announcements")
                for (const line of addedNodes) note("said", line.textContent);
    }).observe(document, { childList: true, subtree: true });
"""


@pytest.mark.own_browser
@pytest.mark.parametrize("seed", range(WALKS or 1))
def test_no_move_is_lost_or_doubled_without_a_word(seat, seed):
    hands, network = Random(seed), Random(seed)

    def deliver(route):
        fate = network.choice(["arrives", "arrives", "request lost", "reply lost"])
        if fate == "reply lost":
            route.fetch()
        return route.continue_() if fate == "arrives" else route.abort()

    context = seat.page.context
    context.add_init_script(WITNESS)
    seats = [seat.deal(seeded_deck(seed)), Seat(context.new_page()).open()]
    context.route("**/actions/", deliver)
    presses, window = 0, seat
    for _ in range(STEPS):
        step = hands.choices(["draw", "switch", "reload", "reconnect", "rest"], [12, 2, 1, 3, 1])[0]
        if step == "draw":
            window.page.keyboard.press("d")
            presses += 1
        elif step == "switch":
            window = seats[window is seat]
        elif step == "reload":
            window.page.reload()
        elif step == "reconnect":
            window.page.evaluate("dispatchEvent(new Event('online'))")
        else:
            window.page.wait_for_timeout(200)
    context.unroute_all(behavior="wait")
    for each in seats * 2:
        each.page.evaluate("dispatchEvent(new Event('online'))")
        each.settle()

    notes = [each.page.evaluate("({made: '', said: '', ...sessionStorage})") for each in seats]
    made = {key for note in notes for key in note["made"].split()}
    logged = Counter(seat.game.actions.filter(kind="move").values_list("gesture", flat=True))
    losses = [re.findall(r"Your last (\d*) ?moves? w\w+ not played", n["said"]) for n in notes]
    reported = [sum(int(count or 1) for count in counts) for counts in losses]
    assert presses / 2 < len(made) <= presses  # A press does nothing while the cards are covered.
    assert set(logged.values()) == {1}
    assert logged.keys() <= made
    # Two windows that hold the same gesture both report it.
    assert max(reported) <= len(made - logged.keys()) <= sum(reported)
    assert [each["moves"] for each in seats] == [str(len(logged))] * 2
