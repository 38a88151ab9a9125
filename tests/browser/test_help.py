import pytest
from playwright.sync_api import expect

from game.play import vegas
from game.rules import STOCK_RULES
from tests.browser.axe import assert_accessible
from tests.browser.playing import Seat
from tests.decks import easy_deck, seeded_deck
from tests.game.spoiled import RULE, lost_deck, spoiled_game


def spoil(seat):
    deck, moves, good = spoiled_game()
    seat.deal(deck, RULE, STOCK_RULES[RULE].scorings[0]).game.player.choose(warned=True)
    seat.page.emulate_media(reduced_motion="reduce")
    seat.play(*moves, by="keyboard")
    return good


def play_it_out(seat):
    return seat.press("Solver").press("Play it out").press("Play it out")


def asked(seat):
    """What the open dialog shows."""
    return " ".join(seat.page.get_by_role("dialog").inner_text().split())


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
    seat.press("Go back to where you could still win").expect(moves=good)
    seat.page.keyboard.press("s")
    seat.expect(verdict="won")
    shown, *rest = seat.game.plan.split()[good:]
    seat.play(shown, by="keyboard")
    seat.send_until_it_can_finish(rest).press("Auto-finish")
    seat.expect(status="won", help="assisted")


@pytest.mark.own_browser
def test_play_it_out_offers_the_last_winnable_position_and_can_be_paused_and_skipped(seat):
    good = spoil(seat)
    play_it_out(seat).expect(verdict="lost", help="assisted")
    seat.page.clock.install()
    assert "this game is practice" in asked(seat.press("Rewind and play it out"))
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
    play_it_out(seat).press("Rewind and play it out").press("Rewind and play it out")
    seat.expect_message("could not be won, even from the start")
    expect(seat.page.locator(".playout")).to_be_hidden()


@pytest.mark.own_browser
def test_play_it_out_waits_while_a_dialog_is_open(seat):
    seat.deal(easy_deck()).game.player.choose(warned=True)
    seat.open().page.clock.install()
    held_at = play_it_out(seat).press("New deal")["moves"]
    seat.page.clock.run_for(5000)
    assert seat.settle()["moves"] == held_at


def test_play_it_out_does_not_follow_the_player_into_a_new_deal(seat):
    play_it_out(seat.deal(easy_deck())).press("New deal").press("Deal")
    expect(seat.page.locator(".playout")).to_be_hidden()
    seat.expect(help="unassisted", moves=0)


def test_practice_has_its_own_warning_until_the_game_is_practice(seat):
    seat.deal(easy_deck(), "d1p1", "vegas").press("Solver").press("Play it out")
    warning = asked(seat)
    assert all(words in warning for words in ("is practice", "no Vegas money", "leaderboard"))
    assert "assisted" not in warning
    seat.press("Cancel").press("Hint").press("Show a hint").expect(help="assisted")
    assert "leaderboard" not in asked(seat.press("Solver").press("Play it out"))
    seat.press("Play it out").press("Take over").expect(help="practice")
    assert asked(seat.press("Solver")).count("The game stays practice.") == 3
    seat.press("Play it out")
    expect(seat.page.locator(".playout")).to_be_visible()


def test_a_studys_dialogs_threaten_no_loss_stake_or_leaderboard(seat):
    seat.deal(easy_deck(), "d1p1", "cumulative").play("draw")
    seat.press("Menu").press("Give up").press("Give up")
    seat.post(f"/games/{seat['game']}/review/play-on/", move=1)
    seat.open().play("draw")
    ways = [["New deal"], ["Menu", "Give up"], ["Menu", "Restart"], ["Solver", "Play it out"]]
    for buttons in ways:
        for name in buttons:
            seat.press(name)
        text = asked(seat)
        assert "study" in text
        assert not [words for words in ("as lost", "leaderboard", "$", "money") if words in text]
        seat.press("Cancel")


def test_restart_always_names_its_mark_and_the_run_that_pays(seat):
    seat.deal(easy_deck(), "d1p1", "cumulative").press("Menu").press("Give up")
    seat.game.player.choose(warned=True)
    vegas.reset_total(player=seat.game.player)
    text = asked(seat.open().press("Restart"))
    assert "marked as assisted" in text
    assert "$52 from your present run" in text
    seat.press("Restart").expect(help="assisted", total=-52)


@pytest.mark.own_browser
def test_a_question_closes_when_another_tab_changes_what_is_at_stake(seat):
    seat.deal(easy_deck()).press("Menu").press("Restart")
    Seat(seat.page.context.new_page()).open().play("draw")
    expect(seat.page.get_by_role("dialog")).to_be_hidden()
