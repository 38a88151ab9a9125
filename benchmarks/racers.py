"""Puts the load benchmark's players into races, and polls for them as their tables would."""

import html
import math
import re
import time
from random import Random

from tools.visitor import Reply, Visitor

FULL_RACE = 8


class Watcher:
    """A table's lanes. Their address and their pace are read from the page."""

    def __init__(self, player: Visitor, table: str, seed: int) -> None:
        found = re.search(r'id="progress" hx-get="(.*?)" hx-trigger="every (\d+)ms"', table)
        assert found, "This table shows no race."
        self.address, self.period = html.unescape(found[1]), int(found[2]) / 1000
        self.visitor = Visitor(f"//{player.connection.host}:{player.connection.port}", like=player)
        self.offset, self.seen = Random(seed).random() * self.period, ""
        self.statuses: list[int] = []

    def watch(self, start: float, until: float) -> None:
        for turn in range(math.ceil((until - start - self.offset) / self.period)):
            time.sleep(max(start + self.offset + turn * self.period - time.perf_counter(), 0))
            reply = self.visitor.get(f"{self.address}&seen={self.seen}")
            self.statuses.append(reply.status)
            if seen := re.search(r'name="seen" value="(\w+)"', reply.text):
                self.seen = seen[1]
        self.visitor.connection.close()


def start_races(players: list[Visitor]) -> list[Watcher]:
    """As few races as will hold them, since a full race's poll costs most."""
    count = math.ceil(len(players) / FULL_RACE)
    fields = [players[first::count] for first in range(count)]
    paths = [_start(*field) for field in fields]
    while 'data-state="waiting"' in fields[-1][0].get(paths[-1]).text:
        time.sleep(0.2)
    watchers: list[Watcher] = []
    for path, field in zip(paths, fields, strict=True):
        for player in field:
            player.connection.close()  # The server may have dropped it meanwhile.
            _done(player.post(f"{path}play/"))
            watchers.append(Watcher(player, player.get().text, seed=len(watchers)))
    return watchers


def _start(host: Visitor, *rivals: Visitor) -> str:
    path = _done(host.post("/matches/", kind="race", rule="d1", name="Host")).location
    for number, rival in enumerate(rivals):
        _done(rival.post(f"{path}join/", name=f"Rival {number}"))
    _done(host.post(f"{path}start/"))
    return path


def _done(reply: Reply) -> Reply:
    assert reply.status == 303, f"{reply.status}: {reply.text[:300]}"
    return reply
