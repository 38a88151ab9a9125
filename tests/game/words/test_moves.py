import pytest

from game.rules import STOCK_RULES, arrange, play
from game.words import name_move, tell_move


@pytest.mark.parametrize(
    ("columns", "piles", "move", "sentence"),
    [
        (
            [],
            {"stock": "KS KH KD KC"},
            "draw",
            "Drew King of diamonds, over King of hearts and King of spades.",
        ),
        (
            [],
            {"stock": "KS KH"},
            "draw",
            "Drew King of hearts, over King of spades. The stock is empty.",
        ),
        ([], {"stock": "KS"}, "draw", "Drew King of spades. The stock is empty."),
        ([], {"waste": "KS"}, "redeal", "Turned the waste over."),
        ([], {"waste": "KS"}, "KS:t2", "King of spades to column 2. The waste is empty."),
        (
            [],
            {"waste": "KH KS"},
            "KS:t2",
            "King of spades to column 2. The waste shows King of hearts.",
        ),
        (["KS"], {}, "KS:f", "King of spades to its foundation. Column 1 is empty."),
        (["KH | KS"], {}, "KS:t2", "King of spades to column 2. Turned up King of hearts."),
        (["KS QH", "KH"], {}, "QH:f", "Queen of hearts to its foundation."),
    ],
)
def test_a_move_is_told_with_what_it_brought_into_view(columns, piles, move, sentence):
    before = arrange(STOCK_RULES["d3"], columns, **piles)
    assert tell_move(before, move, play(before, move)) == sentence


@pytest.mark.parametrize(
    ("move", "name"),
    [
        ("QH:t2", "Queen of hearts onto the King of spades"),
        ("KH:t4", "King of hearts to an empty column"),
        ("QH:f", "Queen of hearts to its foundation"),
    ],
)
def test_a_move_in_a_position_is_named_by_its_cards(move, name):
    assert name_move(move, arrange(STOCK_RULES["d1"], ["QH", "KS", "KH"])) == name
