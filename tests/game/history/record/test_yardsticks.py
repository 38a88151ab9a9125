import pytest

from game.history.record import ledger
from game.history.record.yardsticks import yardsticks
from game.learn.odds.figures import read_odds
from tests.game.history.record.records import HELPED, LOST, PRACTICE, WON, player_with

pytestmark = pytest.mark.django_db


def test_each_kind_of_shuffle_is_held_against_its_own_odds_and_chosen_deals_against_none():
    results = [game | {"kind": "random"} for game in (WON, HELPED, LOST, LOST, PRACTICE)]
    results += [WON | {"kind": kind} for kind in ("winnable", "graded", "chosen", "study")]
    player = player_with(*(game | {"rule": "d3"} for game in results))
    winnable, random = yardsticks(ledger.record_of(player).period())
    odds = read_odds().by_rule["d3"]
    assert random[1:] == pytest.approx(("random", 4, 50, 25, odds.hint_percent, odds.won_percent))
    hints_share = 100 * odds.hint_percent / odds.won_percent
    assert winnable[1:] == pytest.approx(("winnable", 1, 100, 100, hints_share, 100))
