from benchmarks.shuffles import seeded_decks
from game.rules import DRAW, REDEAL, STOCK_RULES, arrange, deal, replay
from game.solver import follow_hints, hinted_step, hints_win
from tests.game.rules.positions import DEAD_WITH_A_STOCK

D1, D1P1 = STOCK_RULES["d1"], STOCK_RULES["d1p1"]


def test_a_step_holds_the_turns_of_the_stock_and_the_move_that_they_lead_to():
    position = arrange(D1, ["KS KC KH KD QS QC QD | QH"], waste="TH JH", redeals=1)
    assert hinted_step(position) == (REDEAL, DRAW, "TH:f")


def test_a_step_holds_the_take_back_that_it_needs():
    take_back, move = hinted_step(arrange(D1P1, ["JH | QH", "KH"]))
    assert take_back in ("KC:t3", "KS:t3")
    assert move == "QH:t3"


def test_a_step_ends_at_a_draw_that_shows_a_new_card():
    assert hinted_step(arrange(D1, ["QH", "KH"], stock="JH")) == (DRAW,)


def test_a_dead_end_has_no_step_and_is_the_end_of_its_game():
    assert hinted_step(DEAD_WITH_A_STOCK) == ()
    assert follow_hints(DEAD_WITH_A_STOCK) == ((), DEAD_WITH_A_STOCK)


def test_the_quick_verdict_is_that_of_the_whole_game():
    starts = [deal(deck, STOCK_RULES["d3"]) for deck in seeded_decks(5, seed=3)]
    games = [follow_hints(start) for start in starts]
    for start, game in zip(starts, games, strict=True):
        assert replay(start, game.moves) == game.end
        assert hints_win(start) == game.end.is_won
    assert {game.end.is_won for game in games} == {True, False}
