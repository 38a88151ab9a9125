import re

import pytest

from benchmarks.shuffles import seeded_decks


@pytest.mark.parametrize("rule", ["d1", "d3"])
def test_following_hints_ends_though_safe_cards_go_home_in_between(table, rule):
    table.deal(seeded_decks(1, seed=7)[0], rule)
    table.game.player.choose(safe_cards=True)
    met = set()
    while table.board.status == "playing" and (board := table.act("hint")).hint:
        assert not re.search(r"column \d", board.text)
        position = table.game.position
        assert (position.layout, position.unseen_cards) not in met
        met.add((position.layout, position.unseen_cards))
        table.play(board.hint)
    assert table.board.status == "won" or "nothing useful left" in table.board.text
    assert table.game.moves > len(met)  # Some cards did go home by themselves.
