"""One attempt, what is off in it, and what becomes of the game that was on the table."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.models import Game
from tests.matches.playing import Page


def test_each_entrant_has_one_attempt_at_the_same_deal(ann, bob):
    match = ann.make(rule="d3")
    assert ann.page(match).rows == [("Ann", 0)]
    assert bob.ask(match, "play").status_code == 422
    first = bob.take(match)
    assert ann.take(match).piles == first.piles
    assert bob.take(match).game == first.game
    bob.bring_home(2)
    assert bob.restart().http_status == 422
    bob.act("giveup")
    page = Page(bob.ask(match, "play"))
    assert (page.http_status, page.state) == (422, "open")
    assert page.rows == [("Bob", 2), ("Ann", 0)]


@pytest.mark.parametrize("undo", ["", "on"])
def test_hints_and_the_solver_are_off_and_undo_is_the_hosts_choice(ann, undo):
    match = ann.make(rule="d1", undo=undo)
    ann.take(match)
    with CaptureQueriesContext(connection) as queries:
        ann.play("draw")
    assert sum(query["sql"].lstrip().startswith("SELECT") for query in queries) <= 3
    for action in ("hint", "next", "rewind", "playout"):
        assert action not in ann.board.actions
        assert (ann.act(action).http_status, ann.board.help) == (422, "unassisted")
    assert ("undo" in ann.board.actions) == bool(undo)
    assert ann.act("undo").http_status == (200 if undo else 422)
    assert ("Used Undo" in ann.page(match).notes["Ann"]) == bool(undo)


@pytest.mark.parametrize("moves", [["draw"], []])
def test_a_match_sets_a_cumulative_game_aside_and_stays_out_of_its_run(ann, moves):
    own = ann.deal(rule="d3p3", scoring="cumulative").game
    ann.play(*moves)
    match = ann.make(rule="d3p3", scoring="cumulative")
    assert (ann.take(match).score, ann.board.total) == (-52, None)
    ann.act("giveup")
    assert f"/games/{own}/resume/" in ann.page(match).element.html
    ann.client.post(f"/games/{own}/resume/")
    assert (ann.open().game, ann.board.moves, ann.board.total) == (own, len(moves), -52)


def test_a_new_deal_spends_an_attempt_only_once_it_is_started(ann):
    match = ann.make(rule="d1")
    attempt = ann.take(match).game
    ann.deal()
    assert ann.take(match).game == attempt
    ann.play("draw")
    ann.deal()
    assert Game.objects.get(pk=attempt).status == "lost"
    assert ann.ask(match, "play").status_code == 422
