import pytest
from django.db import transaction

from accounts.models import Player
from accounts.signals import guest_joining
from game.history import verification
from game.models import Game
from game.play import vegas
from tests.decks import easy_deck
from tests.table import Table

CUMULATIVE = {"rule": "d1p1", "scoring": "cumulative"}


@pytest.fixture
def member(db):
    return Table().sign_in("ada")


def merge(guest_table):
    guest, player = guest_table.game.player, Player.objects.get(user__username="ada")
    with transaction.atomic():
        guest_joining.send(Player, guest=guest, player=player)
        guest.delete()
    assert not list(verification.mismatches())
    return player


def test_an_untouched_guest_deal_gives_way_to_the_users_game(table, member):
    theirs = member.deal(easy_deck()).game
    member.play("draw")
    table.deal(easy_deck())
    merge(table)
    assert (member.open().game, member.board.help) == (theirs, "unassisted")


def test_when_both_games_are_started_the_users_is_set_aside_and_can_be_resumed(table, member):
    theirs = member.deal().game
    member.play("draw")
    guests = table.deal().game
    table.play("draw", "draw")
    merge(table)
    assert member.open().game == guests
    member.client.post(f"/games/{theirs}/resume/")
    assert (member.open().game, member.board.status, member.board.moves) == (theirs, "playing", 1)


def test_a_guests_win_on_a_deal_that_the_user_had_met_becomes_assisted(table, member):
    first = member.win().game
    second = table.win().game
    merge(table)
    assert [Game.objects.get(pk=pk).mark for pk in (first, second)] == ["unassisted", "assisted"]


def test_a_deal_scouted_as_a_guest_marks_the_users_game_in_progress(table, member):
    theirs = member.deal(easy_deck()).game
    member.play("draw")
    table.win()
    merge(table)
    assert (member.open().game, member.board.help) == (theirs, "assisted")


def test_a_guests_vegas_winnings_never_join_the_users_run(table, member):
    member.deal(**CUMULATIVE)
    table.win(**CUMULATIVE)
    assert vegas.running_total(merge(table)) == -52


def test_a_guests_run_goes_on_when_the_user_has_none(table, member):
    member.deal()
    table.win(**CUMULATIVE)
    assert vegas.running_total(merge(table)) == 208
