import pytest
from django.template.loader import render_to_string
from selectolax.lexbor import LexborHTMLParser

from game.play.answers import Answer
from game.views.board import board_of
from leaderboard import moderation
from tests.decks import easy_deck
from tests.leaderboard.made_up import made_up_win
from tests.leaderboard.playing import deal_shuffled, text_of, win_shuffled
from tests.table import published

pytestmark = pytest.mark.usefixtures("verified")


def told(table):
    context = {"board": board_of(table.game, Answer())}
    page = LexborHTMLParser(render_to_string("leaderboard/_standing_slot.html", context))
    for note in page.css(".board-time"):  # It depends on how long the test takes.
        note.decompose()
    text = text_of(page.html)
    return text.replace(" ,", ",").replace(" .", ".")


def test_a_win_is_told_its_ranks(ada):
    made_up_win("bob", 745)
    win_shuffled(ada)
    assert told(ada) == (
        "This win ranks 2nd of 2 on the all-time board, 2nd this week and 2nd today."
    )


def test_a_lesser_win_is_told_that_the_best_stands(ada):
    made_up_win("ada", 745)
    win_shuffled(ada)
    assert told(ada).startswith("Your best win is still 1st of 1 on the all-time board")


def test_a_guest_is_told_the_rank_that_signing_up_would_give(table):
    made_up_win("ada", 745)
    made_up_win("bob", 5)
    win_shuffled(table)
    assert told(table).startswith("This win would be 2nd of 3 on the all-time board.")
    assert "sign up" in told(table)


def test_a_chosen_deal_ranks_on_its_own_board_and_only_at_the_first_attempt(ada):
    ada.win()
    assert told(ada) == "This win ranks 1st of 1 on this deal’s board."
    ada.win()
    assert told(ada) == "You had met this deal before, and only a first attempt ranks."


def test_an_assisted_win_is_told_which_help_it_had_and_both_vegas_totals(ada):
    line = deal_shuffled(ada, "d1p1", "cumulative")
    ada.play("draw")
    ada.act("undo")
    ada.play_to_the_end(line)
    assert told(ada).startswith(
        "You used Undo, so this win is assisted and does not rank."
        " Your total is $208, but the leaderboard counts −$52."
    )


def test_a_game_is_told_nothing_until_it_is_lost_or_played_out(ada):
    deal_shuffled(ada)
    ada.play("draw")
    assert told(ada) == ""
    ada.act("giveup")
    assert told(ada) == "Only a win ranks on the leaderboard."
    deal_shuffled(ada)
    while ada.board.status == "playing":
        assert ada.act("playout").http_status == 200
    assert "this game is practice and does not rank" in told(ada)


def test_the_player_is_told_an_admins_reason(ada):
    game = win_shuffled(ada)
    moderation.hide_win(win=game.win, reason="<b>Too fast")
    assert told(ada) == "An admin has taken this win off the leaderboard: “<b>Too fast”"
    moderation.hide_player(player=game.player, reason="A program")
    assert told(ada) == "An admin has taken your wins off the leaderboard: “A program”"


@pytest.mark.parametrize(("clock_ms", "is_explained"), [(38_000, True), (54_100, False)])
def test_a_time_that_differs_from_the_clocks_is_explained(ada, clock_ms, is_explained):
    game = made_up_win(
        "ada", seconds=54.7, elapsed_ms=clock_ms, deal=published(easy_deck()), moves=0
    )
    context = {"board": {"game_id": game.pk, "status": "won"}}
    panel = render_to_string("leaderboard/_standing_slot.html", context)
    replay = ada.client.get(f"/leaderboard/replays/{game.pk}/").text
    for page in (panel, replay):
        assert ("time this win at 0:54.7, from the deal" in text_of(page)) == is_explained
