import pytest
from playwright.sync_api import expect

from game import rules
from game.rules import STOCK_RULES, arrange
from tests.browser.axe import assert_accessible
from tests.decks import easy_deck, seeded_deck
from tests.game.spoiled import RULE, lost_deck, spoiled_game


def spoil(seat):
    deck, moves, good = spoiled_game()
    seat.deal(deck, RULE, STOCK_RULES[RULE].scorings[0]).game.player.choose(warned=True)
    seat.page.emulate_media(reduced_motion="reduce")
    seat.play(*moves, by="keyboard")
    return good


def test_the_first_help_warns_once_and_cancelling_marks_nothing(seat):
    seat.deal(seeded_deck(1)).play("draw", "draw")
    dialog = seat.press("Undo").page.get_by_role("dialog")
    expect(dialog).to_contain_text("takes it off the leaderboard")
    assert_accessible(seat.page)
    seat.press("Cancel").expect(help="unassisted", moves=2)
    seat.press("Undo").press("Undo").expect(help="assisted", moves=1)
    expect(seat.page.locator(".mark")).to_have_text("assisted")

    seat.deal(seeded_deck(2)).play("draw")
    seat.page.keyboard.press("Control+z")
    seat.expect(help="assisted", moves=0)


def test_a_hint_shows_that_it_is_working_then_highlights_a_move_and_says_why(seat):
    seat.deal(easy_deck()).game.player.choose(warned=True)
    release = seat.open().hold_requests()
    seat.page.keyboard.press("h")
    expect(seat.page.get_by_text("Thinking…")).to_be_visible()
    release()
    seat.expect_message("uncovers a card")
    move = seat["hint"]
    expect(seat.card(move[:2])).to_contain_class("hinted")
    expect(seat.page.locator(".pile.hinted")).to_have_count(1)
    seat.play(move)
    expect(seat.page.locator(".hinted")).to_have_count(0)


def test_a_spoiled_game_is_rewound_and_won(seat):
    good = spoil(seat)
    seat.press("Solver").press("Show next move").expect(verdict="lost")
    expect(seat.board).to_contain_text("cannot be won from here")
    assert_accessible(seat.page)
    seat.press("Rewind").expect(moves=good)
    seat.page.keyboard.press("s")
    seat.expect(verdict="won")
    shown, *rest = seat.game.plan.split()[good:]
    seat.play(shown, by="keyboard")
    seat.send_until_it_can_finish(rest).press("Auto-finish")
    seat.expect(status="won", help="assisted")


@pytest.mark.own_browser
def test_play_it_out_offers_the_last_winnable_position_and_can_be_paused_and_skipped(seat):
    good = spoil(seat)
    seat.press("Solver").press("Play it out").expect(verdict="lost", help="assisted")
    seat.page.clock.install()
    seat.press("Rewind and play it out").expect(help="practice")
    seat.page.wait_for_function("moves => board.dataset.moves > moves", arg=good + 2)

    held_at = int(seat.press("Pause")["moves"])
    seat.page.clock.run_for(5000)
    assert int(seat.settle()["moves"]) == held_at
    seat.press("Continue").page.wait_for_function("n => board.dataset.moves > n", arg=held_at)
    seat.press("Skip to the end").expect(status="practice")
    expect(seat.board).to_contain_text("neither a win nor a loss")


def test_rewind_and_play_it_out_says_so_when_the_deal_was_never_winnable(seat):
    seat.deal(lost_deck(), RULE).game.player.choose(warned=True)
    seat.open().play("draw")
    seat.press("Solver").press("Play it out").press("Rewind and play it out")
    seat.expect_message("could not be won, even from the start")
    expect(seat.page.locator(".playout")).to_be_hidden()


@pytest.mark.own_browser
def test_play_it_out_waits_while_a_dialog_is_open(seat):
    seat.deal(easy_deck()).game.player.choose(warned=True)
    seat.open().page.clock.install()
    held_at = seat.press("Solver").press("Play it out").press("New deal")["moves"]
    seat.page.clock.run_for(5000)
    assert seat.settle()["moves"] == held_at


def test_no_moves_left_offers_a_way_on_and_can_be_dismissed(seat):
    columns = ["JS | KS", "QS | KC", "QH | KH", "QD | KD", "JH 9H | TH", "JD 9D | TD", "QC 7H | 8H"]
    stuck = arrange(STOCK_RULES["d1"], columns)
    assert rules.has_no_moves_left(stuck)
    seat.deal(seeded_deck(1)).play("draw")
    seat.game.player.games.update(stored_position=stuck.to_text())
    offer = seat.open().page.get_by_role("region", name="What next")
    expect(offer.locator(".row button")).to_have_text(["Undo", "Restart", "New deal"])
    seat.press("Dismiss")
    expect(offer).to_be_hidden()
