from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import rules
from game.rules import CARDS, STOCK_RULES, IllegalMove, MalformedMove, Position, arrange
from game.rules.view import players_view
from tests.decks import seeded_deck, wander

D1, D3 = STOCK_RULES["d1"], STOCK_RULES["d3"]
EVERY_MOVE = ["draw", "redeal"] + [
    f"{card}:{pile}" for card in CARDS for pile in ("f", "t1", "t2", "t3", "t4", "t5", "t6", "t7")
]


@st.composite
def walks(draw):
    seed = draw(st.integers(0, 10**6))
    start = rules.deal(seeded_deck(seed), draw(st.sampled_from(list(STOCK_RULES.values()))))
    return [start, *(position for _, position in wander(start, seed, 150))]


def test_a_deck_is_dealt_row_by_row_and_then_drawn_in_order():
    position = rules.deal(CARDS, D1)
    assert position.columns[0] == ((), ("AC",))
    assert position.columns[1] == (("2C",), ("8C",))
    assert position.columns[6] == (("7C", "KC", "5D", "9D", "QD", "AH"), ("2H",))
    assert rules.play(position, "draw").waste == ("3H",)


@given(walks())
def test_there_are_always_52_cards(walk):
    for position in walk:
        cards = [card for down, up in position.columns for card in down + up]
        cards += position.stock + position.waste
        cards += [c for c in CARDS if rules.RANKS.index(c[0]) < position.height(c[1])]
        assert Counter(cards) == Counter(CARDS)


@given(walks())
def test_play_accepts_exactly_the_legal_list(walk):
    def accepts(position, move):
        try:
            rules.play(position, move)
        except IllegalMove:
            return False
        return True

    for position in walk[::15]:
        accepted = [move for move in EVERY_MOVE if accepts(position, move)]
        assert sorted(accepted) == sorted(rules.legal_moves(position))


@given(walks())
def test_a_position_survives_being_stored(walk):
    assert [Position.from_text(position.to_text()) for position in walk] == walk


@given(walks())
def test_the_waste_always_shows_its_top_card_and_no_view_holds_an_unseen_one(walk):
    for position in walk:
        view = players_view(position)
        assert view.waste == position.waste[-position.rule.draw :]
        assert not [card for card in position.unseen_cards if f"'{card}" in repr(view)]


def test_a_run_moves_without_the_face_down_card_under_it():
    position = rules.play(arrange(D1, ["KD KC | QH JS", "KS"], stock="KH QS"), "QH:t2")
    assert position.columns[:2] == ((("KD",), ("KC",)), ((), ("KS", "QH", "JS")))


def test_a_refusal_does_not_say_where_a_hidden_card_is():
    position = rules.play(rules.deal(seeded_deck(1), D3), "draw")
    reasons = set()
    for card in position.unseen_cards:
        with pytest.raises(IllegalMove) as refusal:
            rules.play(position, f"{card}:f")
        reasons.add(str(refusal.value))
    assert reasons == {"That card is not free to move."}


def test_a_short_last_packet_does_not_wrap_and_a_redeal_does_not_draw():
    start = arrange(D3, [], stock="KC KD KH KS")
    drawn = rules.replay(start, ["draw", "draw"])
    assert (drawn.stock, drawn.waste) == ((), ("KC", "KD", "KH", "KS"))
    again = rules.play(drawn, "redeal")
    assert (again.stock, again.waste) == (start.stock, ())


@pytest.mark.parametrize(("key", "redeals"), [("d1p1", 0), ("d1p3", 2), ("d3p3", 2)])
def test_n_passes_allow_one_redeal_fewer(key, redeals):
    position = arrange(STOCK_RULES[key], [], waste="KS")
    position = rules.replay(position, ["redeal", "draw"] * redeals)
    with pytest.raises(IllegalMove, match="No passes left"):
        rules.play(position, "redeal")


@pytest.mark.parametrize("text", ["", "7H", "7h:f", "10H:f", "7H:t8", "7H:t0", "7H:fH", "7H:f\n"])
def test_text_that_is_no_move_is_malformed(text):
    with pytest.raises(MalformedMove):
        rules.play(rules.deal(CARDS, D1), text)


@pytest.mark.parametrize(
    ("cards", "fault"),
    [
        ([c.replace("8H", "7H") for c in CARDS], "two 7H, no 8H"),
        (CARDS[:-1], "51 cards, not 52, no KS"),
        ([*CARDS[:-1], "ZZ"], "'ZZ' is not a card"),
    ],
)
def test_a_wrong_deck_names_its_fault(cards, fault):
    with pytest.raises(rules.InvalidDeck) as refusal:
        rules.make_deck(cards)
    assert str(refusal.value) == fault
