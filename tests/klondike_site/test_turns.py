import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from django.db import connection

from game import play
from game.views import turns


@pytest.mark.parametrize("action", ["move", *play.OTHER_ACTIONS])
def test_only_quick_actions_on_sqlite_take_a_turn(table, monkeypatch, action):
    table.deal()
    held, act = [], play.act

    def watched(*args, **kwargs):
        held.append(turns._turn.locked())
        return act(*args, **kwargs)

    monkeypatch.setattr(play, "act", watched)
    table.act(action, move="draw")
    assert held == [connection.vendor == "sqlite" and action in ("move", "undo", "redo")]
    assert not turns._turn.locked()


def test_a_move_waits_for_the_one_before_it(monkeypatch):
    monkeypatch.setattr(turns, "connection", SimpleNamespace(vendor="sqlite"))
    monkeypatch.setattr(turns, "PATIENCE_SECONDS", 60)
    played = threading.Event()

    def move():
        with turns.in_turn("move"):
            played.set()

    with ThreadPoolExecutor(1) as pool:
        with turns.in_turn("move"):
            pool.submit(move)
            assert not played.wait(0.1)
        assert played.wait(60)


def test_a_stuck_move_does_not_stop_the_next(table, monkeypatch):
    monkeypatch.setattr(turns, "PATIENCE_SECONDS", 0.01)
    table.deal()
    with turns._turn:
        assert table.play("draw").moves == 1
        assert turns._turn.locked()


def test_a_failed_request_gives_its_turn_back(table):
    path = f"/games/{table.deal().game}/actions/"
    assert table.client.post(path, {"action": "move", "version": "x"}).status_code == 400
    assert not turns._turn.locked()
