from datetime import timedelta

import pytest

from game.models import Game
from leaderboard.models import Win
from tests.decks import easy_deck, easy_line
from tests.table import Board

pytestmark = pytest.mark.usefixtures("games_verified")


@pytest.fixture
def sending(table):
    table.sign_in("ada").deal(easy_deck())
    table.game.player.choose(safe_cards=True)
    return table


def test_the_setting_is_off_at_first(table):
    table.deal(easy_deck())
    assert table.play("draw").moves == 1


def test_safe_cards_follow_a_move_as_ordinary_moves_that_mark_nothing(sending):
    assert sending.open().moves == 0
    board = sending.play("draw")
    assert (board.moves, board.score, board.help) == (1 + 29, 29 * 10 + 21 * 5, "unassisted")
    assert board.spoken.startswith("Drew 8 of clubs. Sent home: Ace of")


def test_undo_takes_them_back_with_the_move_that_set_them_off_and_redo_plays_all_again(sending):
    boards = [sending.board, sending.play("draw"), sending.play("draw")]
    assert [sending.act("undo").piles for _ in range(2)] == [boards[1].piles, boards[0].piles]
    assert [sending.act("redo").piles for _ in range(2)] == [boards[1].piles, boards[2].piles]
    assert sending.board.moves == boards[2].moves


def test_the_one_off_action_is_one_undo_and_is_offered_only_with_a_safe_card(table):
    dealt = table.deal(easy_deck())
    assert (table.act("safe").moves, table.board.help) == (28, "unassisted")
    assert "safe" not in table.board.actions
    assert table.act("safe").http_status == 422
    assert table.act("undo").piles == dealt.piles


def test_a_card_that_is_taken_back_is_not_sent_straight_home(sending):
    sending.play(*["draw"] * 23)
    assert sending.board.piles["fC"] == ["KC"]
    assert sending.play("KC:t1").piles["t1"] == ["KC"]


def test_they_can_win_a_game_that_ranks_reviews_move_by_move_and_is_not_too_fast(sending):
    Game.objects.update(dealt_at=sending.game.dealt_at - timedelta(seconds=1))
    board = sending.play(*["draw"] * 24)
    assert (board.status, board.moves, Win.objects.get().is_too_fast) == ("won", 24 + 52, False)
    assert Board(sending.client.get(f"/games/{board.game}/review/?move=2")).score == 15


def test_moves_that_arrive_in_one_burst_after_a_time_offline_are_not_too_fast(table):
    table.sign_in("ada").deal(easy_deck())
    Game.objects.update(dealt_at=table.game.dealt_at - timedelta(seconds=30))
    table.play_to_the_end(easy_line(easy_deck()))
    assert not Win.objects.get().is_too_fast
