from dataclasses import replace

import pytest

from game.rules import STOCK_RULES, arrange, safe_moves

REST = "KC KD KH KS QC QD QH QS JC JD JH JS TC TD TH TS 9C 9D 9H 9S 8C 8D 8H 8S 7C 7D 7H 7S"


def position(buried, top="", rule="d1", **piles):
    """The cards not named are home. `top` is the one uncovered card that might join them."""
    return arrange(STOCK_RULES[rule], [f"{REST[3:]} {buried} | KC", top], **piles)


@pytest.mark.parametrize(
    ("buried", "is_safe"),
    [
        ("6H 6C 5C 6S 5S 6D 5D", True),
        ("6H 6C 5C 4C 6S 5S 4S 6D 5D 4D 3D", True),
        ("6H 6C 5C 4C 3C 6S 5S 6D 5D", False),  # The black 4 cannot go home, and may need it.
        ("6H 6C 5C 6S 5S 6D 5D 4D 3D 2D", False),  # A black 4 may have to come back for the red 3.
    ],
)
def test_a_card_is_safe_once_nothing_can_need_it(buried, is_safe):
    assert safe_moves(position(buried, "5H")) == ("5H:f",) * is_safe


def test_each_card_makes_way_for_the_next_and_one_that_turns_up_follows():
    table = position("6C 6S 6D", "6H | 5H", waste="5D")
    assert safe_moves(table) == ("5H:f", "5D:f", "6H:f")


@pytest.mark.parametrize(
    ("rule", "stock", "redeals", "goes"),
    [
        ("d1", "6D", 0, True),
        ("d3", "6D", 0, False),
        ("d3p3", "6D", 1, False),
        ("d3p3", "6D", 2, True),
        ("d3", "", 0, True),
    ],
)
def test_a_waste_card_stays_if_taking_it_would_shift_the_packets(rule, stock, redeals, goes):
    table = position("6H 6C 6S" + " 6D" * (not stock), rule=rule, waste="5H", stock=stock)
    assert safe_moves(replace(table, redeals=redeals)) == ("5H:f",) * goes
