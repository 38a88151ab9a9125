from game.coach import Fault
from game.coach.puzzles import Mark, find_puzzle, has_one_answer, is_answer, mark
from game.rules import replay
from tests.game.coach.traps import TRAPS, judged, shuffle


def posed(fault):
    return TRAPS[fault].position, judged(fault)


def test_a_mistake_with_two_good_answers_is_no_puzzle():
    assert has_one_answer(*posed(Fault.PLACE_TAKEN))
    assert not has_one_answer(*posed(Fault.WRONG_KING))


def test_an_answer_is_marked_by_where_it_leads_and_not_by_its_route():
    position, mistake = posed(Fault.PLACE_TAKEN)
    assert mark(position, mistake, ("draw", "draw", "JS:t1")).mark is Mark.RIGHT
    round_again = (*["draw"] * 7, "redeal", *["draw"] * 6)
    assert mark(position, mistake, (*round_again, "JC:t1")).mark is Mark.WRONG


def test_a_draw_is_an_answer_only_if_it_gives_something_up():
    assert is_answer(*posed(Fault.CARD_PASSED), ("draw",))
    position, mistake = posed(Fault.CARD_COVERED)
    ends = [is_answer(position, mistake, mistake.better[:moves]) for moves in (1, 2, 3, 4)]
    assert ends == [False, False, False, True]


def test_a_shuffle_gives_a_puzzle_with_a_reason_or_none():
    opening, trap = find_puzzle(shuffle(1))
    assert (trap.played, trap.better, trap.why.fault) == ("JS:t4", ("JC:t4",), Fault.NEEDLESS_GAP)
    assert has_one_answer(replay(shuffle(1), opening), trap)
    assert find_puzzle(shuffle(8)) is None
