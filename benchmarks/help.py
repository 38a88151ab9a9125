"""Whether Show next move wins every Winnable deal, and how long each kind of help takes."""

from argparse import ArgumentParser, Namespace
from collections import defaultdict
from random import Random
from statistics import median

from benchmarks.harness import (
    Figure,
    Measuring,
    count,
    percentile_95,
    run,
    scratch_server,
)
from game.rules import STOCK_RULES
from tools.visitor import Reply, Visitor

MOST_MOVES = 400


def wins_by_next_move(visitor: Visitor, waits: dict[str, list[Reply]]) -> bool:
    for _ in range(MOST_MOVES):
        waits["Show next move, on the line"].append(visitor.act("next"))
        if "hint" not in visitor.board:
            break
        visitor.play(visitor.board["hint"])
        if visitor.board["status"] != "playing":
            break
    return visitor.board["status"] == "won"


def ask_after_wandering(visitor: Visitor, random: Random, waits: dict[str, list[Reply]]) -> None:
    """Random play soon leaves the stored line, and often loses the game."""

    def wander() -> None:
        for _ in range(random.randint(10, 60)):
            if legal := visitor.board["legal"].split():
                visitor.play(random.choice(legal))

    wander()
    waits["Hint"].append(visitor.act("hint"))
    waits["Show next move, off the line"].append(visitor.act("next"))
    wander()
    waits["Rewind"].append(visitor.act("rewind"))
    waits["Play it out, a move"].append(visitor.act("playout"))


def measure(options: Namespace) -> Measuring:
    waits: dict[str, list[Reply]] = defaultdict(list)
    random = Random(0)
    with scratch_server() as server:
        yield None
        visitor = Visitor(server.url)
        visitor.get()
        for key in STOCK_RULES:
            won = 0
            for _ in range(options.follow):
                visitor.post("/games/", rule=key, kind="winnable")
                won += wins_by_next_move(visitor, waits)
                yield None
            yield Figure(f"`{key}`: won by Show next move, of {options.follow}", won)
            for _ in range(options.wander):
                visitor.post("/games/", rule=key, kind="winnable")
                ask_after_wandering(visitor, random, waits)
                yield None

    for name, replies in waits.items():
        assert {reply.status for reply in replies} == {200}, name
        ms = [reply.ms for reply in replies]
        yield Figure(f"{name}: median", median(ms), "ms")
        yield Figure(f"{name}: 95th percentile", percentile_95(ms), "ms")


if __name__ == "__main__":
    parser = ArgumentParser()
    parser.add_argument("--follow", type=count, default=100, help="deals to win, for each rule")
    parser.add_argument("--wander", type=count, default=20, help="deals to spoil, for each rule")
    run(parser, follow=1, wander=1)
