from datetime import timedelta

import pytest
from django.utils import timezone


@pytest.fixture
def wait(monkeypatch):
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])

    def advance(seconds):
        now[0] += timedelta(seconds=seconds)

    return advance


def seconds_on_the_clock(table):
    return table.game.elapsed_ms_at(timezone.now()) / 1000


def test_the_clock_starts_at_the_first_move_and_survives_a_reload(table, wait):
    table.deal()
    wait(60)
    table.play("draw")
    wait(7)
    table.open()
    assert seconds_on_the_clock(table) == 7


def test_pause_stops_the_clock_and_any_move_restarts_it(table, wait):
    table.deal()
    table.play("draw")
    wait(5)
    assert table.act("pause").help == "unassisted"
    wait(100)
    assert seconds_on_the_clock(table) == 5
    table.play("draw")
    wait(3)
    assert seconds_on_the_clock(table) == 8
    assert not table.game.is_paused


@pytest.mark.parametrize("action", ["undo", "resume", "next"])
def test_nothing_can_be_done_with_the_clock_stopped(table, wait, action):
    table.deal()
    table.play("draw")
    table.act("pause")
    table.act(action)
    wait(4)
    assert seconds_on_the_clock(table) == 4


def test_a_silence_counts_for_five_minutes_at_most(table, wait):
    table.deal()
    table.play("draw")
    wait(3600)
    table.play("draw")
    table.act("giveup")
    wait(50)
    assert seconds_on_the_clock(table) == 300
