from game.coach import Fault
from game.coach.puzzles import Mark, answer_length, find_trap, has_one_answer, mark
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
    assert answer_length(*posed(Fault.CARD_PASSED), ("draw",)) == 1
    position, mistake = posed(Fault.CARD_COVERED)
    assert answer_length(position, mistake, ("draw", "draw", "draw")) is None
    assert answer_length(position, mistake, ("draw", "draw", "draw", "2H:f", "3H:f")) == 4


def test_a_shuffle_gives_a_puzzle_with_a_reason_or_none():
    position, trap = find_trap(shuffle(1))
    assert (trap.played, trap.better, trap.why.fault) == ("JS:t4", ("JC:t4",), Fault.NEEDLESS_GAP)
    assert has_one_answer(position, trap)
    assert find_trap(shuffle(1), unlike=Fault.NEEDLESS_GAP) is None
