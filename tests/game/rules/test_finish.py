from collections import Counter, deque
from dataclasses import replace

from game import rules
from game.rules import STOCK_RULES, arrange
from tests.game.rules.positions import late_position


def fewest_redeals_by_plain_search(start):
    queue, seen = deque([start]), set()
    while queue:
        position = queue.popleft()
        if position.is_won:
            return position.redeals - start.redeals
        if position.layout not in seen:
            seen.add(position.layout)
            for move in rules.legal_moves(position):
                if ":t" not in move:
                    add = queue.append if move == "redeal" else queue.appendleft
                    add(rules.play(position, move))
    return None


def test_it_is_offered_exactly_when_it_wins_and_uses_the_fewest_redeals():
    outcomes = Counter()
    for seed in range(250):
        position = late_position(seed, hidden=0, lowest=8)
        line, fewest = rules.finishing_line(position), fewest_redeals_by_plain_search(position)
        outcomes[fewest] += 1
        if fewest is None:
            assert line is None
        else:
            assert rules.replay(position, line).is_won
            assert line.count("redeal") == fewest
            assert not [move for move in line if ":t" in move]
    assert min(outcomes[None], outcomes[0], outcomes[1], outcomes[2]) >= 5


def test_it_is_not_offered_over_a_face_down_card():
    assert rules.finishing_line(arrange(STOCK_RULES["d1"], ["KS | QS"])) is None


def test_it_is_not_offered_when_a_draw_3_packet_would_stall_it():
    assert rules.finishing_line(arrange(STOCK_RULES["d3"], [], stock="JS QS KS")) is None
    assert rules.finishing_line(arrange(STOCK_RULES["d1"], [], stock="JS QS KS"))


def test_its_cost_is_the_points_that_its_redeals_take():
    position = replace(arrange(STOCK_RULES["d1"], [], waste="QS KS"), standard_score=300)
    assert rules.finishing_cost(position) == 100
    assert rules.finishing_cost(replace(position, standard_score=30)) == 30
    assert rules.finishing_cost(arrange(STOCK_RULES["d1"], [], waste="KS QS")) == 0
