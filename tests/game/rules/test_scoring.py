from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import rules
from game.rules import STOCK_RULES, Scoring, arrange
from tests.decks import seeded_deck, wander

D1, D3 = STOCK_RULES["d1"], STOCK_RULES["d3"]
TABLE = replace(arrange(D1, ["KD | QH", "KS", "KC"], waste="KH QD"), standard_score=50)


@pytest.mark.parametrize(
    ("moves", "points"),
    [
        ("QD:f", 10),
        ("QD:t2", 5),
        ("QH:t2", 5),
        ("QH:f", 15),
        ("KS:t4", 0),
        ("QD:f QD:t2", -5),
        ("redeal", -50),
    ],
)
def test_standard_points(moves, points):
    assert rules.replay(TABLE, moves.split()).standard_score == 50 + points


@pytest.mark.parametrize(
    ("rule", "scores"), [(D1, [400, 300, 200, 100]), (D3, [500, 500, 480, 460])]
)
def test_redeal_costs(rule, scores):
    position = replace(arrange(rule, [], waste="KS"), standard_score=500)
    along = list(rules.positions_along(position, ["redeal", "draw"] * 4))
    assert [step.standard_score for step in along[1::2]] == scores


@given(st.integers(0, 10**6), st.sampled_from(list(STOCK_RULES.values())))
def test_vegas_follows_the_cards_home_after_any_sequence(seed, rule):
    for _, position in wander(rules.deal(seeded_deck(seed), rule), seed, 200):
        assert rules.score(position, Scoring.VEGAS) == -52 + 5 * position.cards_home
        assert 0 <= position.standard_score <= 745


@pytest.mark.parametrize(("loop", "points"), [("KS:f KS:t2", -5), ("KS:t4 KS:t2", 0)])
def test_no_loop_of_moves_earns_standard_points(loop, points):
    after = rules.replay(TABLE, loop.split() * 3)
    assert after.layout == TABLE.layout
    assert after.standard_score == 50 + 3 * points


def test_cards_that_the_solver_plays_earn_no_vegas_money():
    before = rules.score(TABLE, Scoring.VEGAS)
    helped = rules.replay(TABLE, ["QD:f", "QH:f", "KS:f", "KS:t4"], by_solver=True)
    assert rules.score(helped, Scoring.VEGAS) == before
    assert rules.score(rules.play(helped, "KC:f"), Scoring.VEGAS) == before + 5
