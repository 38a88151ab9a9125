import re
from dataclasses import replace

from playwright.sync_api import expect

from accounts.models import Player
from game.models import Game
from game.rules import STOCK_RULES, arrange
from tests.browser.axe import assert_accessible
from tests.browser.layouts import TALLEST, laid_out
from tests.decks import easy_deck, easy_line

TALK = re.compile(r"score|points|\btime\b|clock|rank|leaderboard|\d:\d\d", re.IGNORECASE)
OVERLAPS = """() => {
    const boxes = css => [...document.querySelectorAll(css)].map(e => e.getBoundingClientRect());
    return boxes(".tip > *, .comforts button").filter(a =>
        a.left < 0 || a.right > innerWidth || boxes(".pile > .card, .status dd").some(b =>
            a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)).length;
}"""


def saving(page):
    return page.expect_response(lambda reply: reply.status == 204)


def test_the_tip_covers_no_card_and_goes_for_good_once_answered(seat):
    page = seat.arrange(TALLEST, tipped=False, speed="off").page
    tip = page.get_by_role("complementary", name="Tip")
    expect(tip).to_be_visible()
    assert_accessible(page)
    for width, height in [(320, 568), (390, 844), (667, 375), (844, 390), (820, 1180), (1024, 768)]:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(OVERLAPS) == 0, (width, height)
    assert page.request.get(tip.get_by_role("link").get_attribute("href")).ok
    with saving(page):
        seat.press("Use one tap")
    expect(tip).to_have_count(0)
    expect(seat.open().page.locator("html")).to_have_attribute("data-one-tap", "yes")
    expect(tip).to_have_count(0)


def test_relaxed_says_nothing_of_score_time_or_rank_and_gives_the_settings_back(seat):
    page = seat.deal(easy_deck()).page
    seat.game.player.choose(show_clock=False)
    html, body = seat.open().page.locator("html"), page.locator("body")
    with saving(page):
        seat.press("Relaxed")
    expect(html).to_have_attribute("data-cards", "large")
    seat.play(easy_line(easy_deck())[0])
    for button, way_out in [("Hint", "Cancel"), ("Menu", "Close"), ("Pause", "Resume")]:
        seat.press(button)
        assert not TALK.findall(body.inner_text())
        seat.press(way_out)
    seat.send_until_it_can_finish(easy_line(easy_deck())[1:]).press("Auto-finish")
    expect(page.locator(".result")).to_be_visible()
    assert not TALK.findall(body.inner_text() + page.get_by_role("log").text_content())
    page.goto(f"/games/{seat['game']}/review/")
    assert not TALK.findall(body.inner_text())

    with saving(seat.open().page):
        seat.press("Relaxed")
    expect(html).to_have_attribute("data-cards", "normal")
    expect(page.locator(".result dt:visible")).to_have_text(["Score", "Moves"])
    expect(page.locator("#standing")).to_be_visible()
    Player.objects.get().choose(show_score=False)
    assert not TALK.findall(seat.open().page.locator(".result").inner_text())


def test_a_level_asks_before_it_ends_a_game_and_a_stake_is_named_before_it_is_taken(seat):
    page = seat.open().press("Medium").page
    expect(page.get_by_role("button", name="Medium")).to_have_attribute("aria-pressed", "true")
    seat.play("draw")
    seat.press("Hard").press("Cancel").expect(rule="d1p3", moves=1)
    seat.press("Settings")
    with saving(page):
        page.locator("#settings-form").get_by_label("Cumulative Vegas").check()
    seat.press("Close").press("Menu").press("Give up").press("Give up")
    page.locator(".result").get_by_role("button", name="New deal").click()
    expect(page.get_by_text("Each deal costs $52")).to_be_visible()
    seat.press("Deal").expect(rule="d1p1", total=-52)
    seat.press("Hard")
    expect(page.get_by_text("stake stays in your running total")).to_be_visible()
    seat.press("Deal").expect(rule="d3p3", scoring="standard")


def test_safe_cards_fly_home_in_turn_and_the_last_card_stays_marked(seat):
    page = seat.arrange(laid_out("9C | AH", "AS | 7H", "8S", waste="2H AD")).page
    page.evaluate("document.documentElement.style = '--move-time: 600000ms'")
    page.keyboard.press("c")
    seat.expect(moves=3)
    delays = "cards => cards.map(card => card.getAnimations()[0].effect.getTiming().delay)"
    first, second, third = page.locator(".finale .card").evaluate_all(delays)
    assert first < second < third
    page.evaluate("document.getAnimations().forEach(animation => animation.finish())")
    expect(page.locator(".finale")).to_have_count(0)
    seat.play("7H:t3", "draw", by="keyboard")
    expect(page.locator(".last-moved")).to_have_attribute("data-card", "7H")
    expect(seat.open().page.locator(".last-moved")).to_have_attribute("data-card", "7H")


def test_a_redeal_names_its_cost_before_and_after(seat):
    position = arrange(STOCK_RULES["d1"], ["KS | QS"], stock="KC", waste="KH QH")
    page = seat.arrange(replace(position, standard_score=130)).page
    seat.play("draw")
    look = "pile => getComputedStyle(pile, '::before').content"
    assert seat.pile("stock").evaluate(look) == '"−100"'
    expect(page.get_by_role("log")).to_contain_text("A redeal costs 100 points.")
    page.evaluate("""new MutationObserver(changes => {
        window.shown = changes[0].addedNodes[0]?.textContent ?? window.shown;
    }).observe(document.body, {childList: true})""")
    seat.play("redeal")
    assert page.evaluate("shown") == "−100"


def test_every_way_out_says_that_a_game_is_one_click_from_won(seat):
    page = seat.deal(easy_deck()).send_until_it_can_finish(easy_line(easy_deck())).page
    for presses in (["Medium"], ["Menu", "Give up"], ["Menu", "Restart"], ["New deal"]):
        page.keyboard.press("Escape")
        for name in presses:
            seat.press(name)
        expect(page.get_by_role("dialog").get_by_text("one click from won")).to_be_visible()
    seat.press("Finish it").expect(status="won")
    assert Game.objects.count() == 1


def test_settings_that_cannot_be_loaded_say_so_and_come_with_the_connection(seat):
    page = seat.open().page
    page.context.set_offline(True)
    page.get_by_role("button", name="Settings").click()
    expect(page.get_by_text("Settings could not be loaded")).to_be_visible()
    expect(page.get_by_text("Loading…")).to_be_hidden()
    page.context.set_offline(False)
    expect(page.get_by_label("Green")).to_be_visible()


def test_sound_comes_back_after_the_system_has_stopped_it(seat):
    page = seat.arrange(laid_out("9C | 7H"), sound=True).page
    page.evaluate("""() => {
        const Real = AudioContext;
        window.AudioContext = function () { return (window.audio = new Real()); };
    }""")
    seat.play("draw")
    page.evaluate("audio.suspend()")
    seat.play("draw")
    page.wait_for_function("() => audio.state === 'running'")
