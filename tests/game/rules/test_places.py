from dataclasses import replace

import pytest

from game.rules import legal_moves
from game.rules.places import best_places_first
from tests.browser.layouts import laid_out


@pytest.mark.parametrize(
    ("position", "card", "places"),
    [
        (laid_out("3S", waste="2H", home="AH"), "2H", "f t1"),
        (laid_out("4S", "KD | 2C", waste="3H", home="AH 2H"), "3H", "t1 f"),
        (laid_out("4S", "KD | 2C", "3D", waste="3H", home="AH 2H"), "3H", "f t1"),
        (laid_out("4S", "KD | 2C", waste="3H", home="AH 2H AC"), "3H", "f t1"),
        (laid_out("4S", "KD | 2C", "4C 3H", home="AH 2H"), "3H", "f t1"),
        (laid_out("3S", "3C", waste="2H", home="AS 2S"), "2H", "t2 t1"),
        (laid_out("KD | 8S", "8C", waste="7H"), "7H", "t2 t1"),
    ],
    ids=[
        "home first",
        "stays to free a run",
        "the run has another way",
        "the run can go home",
        "already on a parent",
        "spares a card that can go home",
        "spares a column that hides cards",
    ],
)
def test_a_cards_places_come_best_first(position, card, places):
    moves = best_places_first(position)
    assert [move[3:] for move in moves if move[:2] == card] == places.split()
    assert sorted(moves) == sorted(legal_moves(position))


def test_unseen_cards_change_nothing():
    position = laid_out("2D | 8S", "AD | 8C", "KD | 6C", waste="7H")
    other = laid_out("AS | 8S", "QH | 8C", "7D | 6C", waste="7H")
    assert best_places_first(position) == best_places_first(replace(other, stock=other.stock[::-1]))
