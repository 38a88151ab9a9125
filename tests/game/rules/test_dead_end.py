from collections import Counter
from random import Random

import pytest

from game import rules
from game.rules import STOCK_RULES, arrange
from tests.decks import seeded_deck, wander
from tests.game.rules.positions import (
    DEAD_WITH_A_STOCK,
    late_position,
    with_cards_swapped,
    with_unseen_cards_shuffled,
)


def plain_search_finds_no_progress(start, limit=3000):
    """Tries every legal sequence, card by card. None if there are too many."""

    def counts(position):
        hidden = sum(len(column.down) for column in position.columns)
        return hidden, len(position.stock + position.waste)

    pending, seen = [start], set()
    while pending and len(seen) < limit:
        position = pending.pop()
        for move in rules.legal_moves(position):
            after = rules.play(position, move)
            if counts(after) != counts(start) or after.cards_home > start.cards_home:
                return False
            key = (tuple(sorted(after.columns)), after.waste, after.redeals_left)
            if key not in seen:
                seen.add(key)
                pending.append(after)
    return None if pending else True


def is_certainly_dead(position):
    """Also with each unseen card in turn at the foot of an unseen stock, where draws reach it."""
    tables = [position]
    if position.stock and not position.redeals:
        last = position.stock[0]
        tables += [with_cards_swapped(position, {last: c, c: last}) for c in position.unseen_cards]
    answers = []
    for table in tables:
        answers.append(plain_search_finds_no_progress(table))
        if answers[-1] is False:
            return False
    return None if None in answers else True


@pytest.fixture(scope="module")
def positions():
    found = [late_position(seed, hidden=4, lowest=3) for seed in range(500)]
    for seed in range(150):
        start = rules.deal(seeded_deck(seed), list(STOCK_RULES.values())[seed % 5])
        found.append([start, *(after for _, after in wander(start, seed, 250))][-1])
    return [*found, DEAD_WITH_A_STOCK]


def test_it_shows_exactly_when_a_plain_search_is_certain_from_the_seen_cards(positions):
    outcomes = Counter()
    for position in positions:
        if (expected := is_certainly_dead(position)) is not None:
            assert rules.has_no_moves_left(position) == expected, position.to_text()
            outcomes[expected] += 1
    assert min(outcomes[True], outcomes[False]) > 50
    assert rules.has_no_moves_left(DEAD_WITH_A_STOCK)


def test_tables_that_look_the_same_get_the_same_notice(positions):
    random = Random(0)
    for position in positions:
        alike = [position, *(with_unseen_cards_shuffled(position, random) for _ in range(8))]
        assert len(set(map(rules.has_no_moves_left, alike))) == 1, position.to_text()


def test_a_take_back_that_lets_a_card_turn_is_a_move():
    columns = [
        "8S",
        "9D | JH",
        "JS TD 9C",
        "TH TC QC | KH QS JD TS",
        "QD KC 9S 7C | JC",
        "7S | 8C",
        "QH KS | KD",
    ]
    position = arrange(STOCK_RULES["d3p3"], columns)
    assert rules.replay(position, ["9H:t4", "8C:t4"]).columns[5] == ((), ("7S",))
    assert not rules.has_no_moves_left(position)


def test_a_part_run_move_that_frees_a_card_for_home_is_a_move():
    columns = ["9D KS QC | QD", "8D TD QH | 9S", "JS 8S KD JC | JD TC 9H", "KH | QS JH TS"]
    position = arrange(STOCK_RULES["d1p1"], columns, waste="8H KC TH")
    assert rules.replay(position, ["9H:t4", "TC:f"]).cards_home > position.cards_home
    assert not rules.has_no_moves_left(position)


@pytest.mark.parametrize(
    ("key", "pile", "is_dead"),
    [
        ("d1", {"stock": "8S 9S TS", "redeals": 1}, False),
        ("d3", {"stock": "8S 9S TS", "redeals": 1}, True),
        ("d3", {"stock": "TS 9S 8S", "redeals": 1}, False),
        ("d3", {"stock": "8S 9S TS"}, False),  # Unseen, so the 8 may be the one to come up.
        ("d3", {"waste": "8S 9S TS"}, True),  # The fan has shown all three.
        ("d1", {"waste": "8S 9S TS"}, False),
        ("d1p1", {"waste": "8S 9S TS"}, True),
    ],
)
def test_only_stock_cards_that_packets_and_passes_can_reach_count(key, pile, is_dead):
    columns = [
        "JS | KS",
        "QS | KC",
        "QH JH | KH",
        "QD JD | KD",
        "TH 8H | 9H",
        "TD 8D | 9D",
        "QC 6H | 7H",
    ]
    position = arrange(STOCK_RULES[key], columns, **pile)
    assert rules.has_no_moves_left(position) == is_dead
