from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from game import rules
from game.models import Game
from game.rules import STOCK_RULES
from tests.decks import seeded_deck, wander
from tests.leaks import mentioned
from tests.table import Table


def test_a_first_visit_shows_a_dealt_winnable_game(table):
    board = table.open()
    assert (board.status, board.help, board.score, board.moves) == ("playing", "unassisted", 0, 0)
    assert [len(board.piles[f"t{n}"]) for n in range(1, 8)] == [1, 2, 3, 4, 5, 6, 7]
    assert board.piles["t7"][:6] == ["down"] * 6
    assert board.piles["waste"] == board.piles["fS"] == []
    assert (table.game.rule, table.game.kind) == ("d1", "winnable")


def test_a_closed_browser_keeps_the_game_and_its_undo_history(table):
    table.deal(seeded_deck(1))
    before = table.play("draw", "draw")
    cookie = table.client.cookies["guest"]
    assert cookie["max-age"] > 300 * 86400
    assert cookie["httponly"]

    reopened = Table(Client())
    reopened.client.cookies["guest"] = cookie.value
    assert (reopened.open().game, reopened.board.piles) == (before.game, before.piles)
    assert reopened.act("undo").moves == 1


def test_a_finished_game_survives_a_reload_but_a_later_visit_is_dealt_afresh(table):
    won = table.win()
    assert table.open().game == won.game
    Game.objects.update(ended_at=timezone.now() - timedelta(hours=2))
    assert table.open().status == "playing"


@pytest.mark.parametrize("key", STOCK_RULES)
def test_no_reply_holds_an_unseen_card(table, key):
    deck, rule = seeded_deck(3), STOCK_RULES[key]
    table.deal(deck, key, rule.scorings[0])
    for step, (move, position) in enumerate(wander(rules.deal(deck, rule), 3, 40)):
        replies = [table.play(move)]
        assert sorted(table.board.legal) == sorted(rules.legal_moves(position))
        if step % 10 == 0:
            probe = min(position.unseen_cards)
            replies += [table.act("move", move=f"{probe}:f"), table.act("next"), table.open()]
        for reply in replies:
            assert not mentioned(position.unseen_cards, reply.html)
            assert table.game.deal.code not in reply.html


def test_draw_3_fans_the_top_three_of_the_whole_waste(table):
    table.deal(rule="d3")
    table.put(rules.arrange(STOCK_RULES["d3"], [], waste="KC KD KH", stock="KS"))
    assert table.play("draw").piles["waste"] == ["KD", "KH", "KS"]
    assert table.play("KS:f").piles["waste"] == ["KC", "KD", "KH"]


def test_no_moves_left_is_a_notice_and_marks_nothing(table):
    table.deal(seeded_deck(1))
    assert table.board.notice is None
    columns = ["JS | KS", "QS | KC", "QH | KH", "QD | KD", "JH 9H | TH", "JD 9D | TD", "QC 7H | 8H"]
    board = table.put(rules.arrange(STOCK_RULES["d1"], columns))
    assert (board.notice, board.status, board.help) == ("no-moves", "playing", "unassisted")


def test_the_page_has_a_strict_policy_and_is_never_cached(client, db):
    response = client.get("/")
    assert "default-src 'self'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]
    assert "no-store" in response["Cache-Control"]
    assert "csrftoken" in response.cookies
