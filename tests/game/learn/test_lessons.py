from dataclasses import replace

import pytest

from game import solver
from game.learn.exercises.exercise import attempt_at
from game.learn.exercises.lessons import DEAD_END, LESSONS
from game.learn.shifts import shifted_passes
from game.rules import STOCK_RULES, has_no_moves_left, legal_moves, play, replay
from game.solver import Verdict

each_lesson = pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)


def verdict(position):
    return solver.decide(position, budget_ms=10_000)


def any_play_wins(position):
    """Tries every legal move, with none of the solver's pruning. Column order changes nothing."""
    seen, pending = set(), [position]
    while pending:
        here = pending.pop()
        if here.is_won:
            return True
        layout = (tuple(sorted(here.columns)), here.stock, here.waste, here.redeals_left)
        if layout not in seen:
            seen.add(layout)
            pending += [play(here, move) for move in reversed(legal_moves(here))]
    return False


@each_lesson
def test_the_advised_move_leads_to_a_win(lesson):
    after = play(lesson.start, lesson.advised)
    assert replay(after, solver.solve(after, budget_ms=10_000).line).is_won


@each_lesson
def test_the_tempting_move_is_proved_lost(lesson):
    assert verdict(play(lesson.start, lesson.tempting)) is Verdict.LOST


# The "empty" lesson leaves too many harmless moves to try them all quickly.
@pytest.mark.parametrize("key", [key for key in LESSONS if key != "empty"])
def test_trying_every_move_agrees_that_the_tempting_one_loses(key):
    lesson = LESSONS[key]
    assert not any_play_wins(play(lesson.start, lesson.tempting))


def test_trying_every_move_finds_a_win_where_there_is_one():
    assert any_play_wins(LESSONS["hidden"].start)


def test_the_dead_end_is_lost():
    assert verdict(DEAD_END) is Verdict.LOST
    assert has_no_moves_left(DEAD_END)


def test_waiting_loses_the_three_pass_lesson_only_for_want_of_a_fourth_pass():
    lesson = LESSONS["passes"]
    unlimited = replace(play(lesson.start, lesson.tempting), rule=STOCK_RULES["d3"])
    assert verdict(unlimited) is Verdict.WON


@pytest.mark.parametrize(
    ("key", "line"),
    [
        ("empty", "JD:t2 TS:t1 TC:t2"),
        ("king", "KS:t7 QD:t7"),
        ("stock", "JD:t1 draw TC:t1 9H:t1"),
        ("take_back", "9C:t1 8D:t1"),
        ("skip", "draw draw 6S:f redeal draw draw 7S:f"),
        ("passes", "8H:f draw draw redeal draw draw 7S:f"),
    ],
)
def test_the_moves_that_an_explanation_promises_are_legal_and_win(key, line):
    assert verdict(replay(LESSONS[key].start, line.split())) is Verdict.WON


@each_lesson
def test_each_of_the_two_moves_gets_its_own_explanation(lesson):
    right = lesson.judge(attempt_at(lesson, [lesson.advised]))
    wrong = lesson.judge(attempt_at(lesson, [lesson.tempting]))
    assert (right.state, wrong.state) == ("right", "wrong")
    assert lesson.why_it_wins in right.text
    assert lesson.why_it_loses in wrong.text


def test_a_harmless_move_is_called_neither_right_nor_wrong():
    lesson = LESSONS["hidden"]
    assert lesson.judge(attempt_at(lesson, ["draw"])).heading == "Still winnable"


def test_a_later_mistake_is_not_blamed_on_the_tempting_move():
    lesson = LESSONS["passes"]
    feedback = lesson.judge(attempt_at(lesson, ["8H:f", "draw", "draw", "7D:t5"]))
    assert feedback.state == "wrong"
    assert lesson.why_it_loses not in feedback.text


@each_lesson
def test_following_show_me_wins(lesson):
    attempt = attempt_at(lesson, [])
    while (move := lesson.next_move(attempt)) and len(attempt.moves) < 150:
        attempt = attempt_at(lesson, [*attempt.moves, move])
    assert lesson.judge(attempt).state == "won"


@each_lesson
def test_only_a_stock_that_has_been_seen_is_laid_open(lesson):
    strips = lesson.judge(attempt_at(lesson, [])).strips
    shown = {each.card for strip in strips for packet in strip.packets for each in packet}
    assert not shown & lesson.start.unseen_cards
    assert bool(shown) == (lesson.start.rule.draw == 3)


def test_taking_one_or_two_cards_changes_the_later_packets_and_three_does_not():
    none, one, two, three = shifted_passes()
    later = [[each.card for each in packet] for packet in none.packets[1:]]
    assert one.tops[:3] == [bottom for bottom, _, _ in later]
    assert two.tops[:3] == [middle for _, middle, _ in later]
    assert three.tops == [top for _, _, top in later]
