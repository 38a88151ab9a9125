"""What a request for a Winnable deal costs, beside one for a Random deal."""

from argparse import ArgumentParser, Namespace
from statistics import median

from benchmarks.harness import (
    Figure,
    Measuring,
    count,
    run,
    scratch_server,
)
from game.rules import STOCK_RULES
from tools.visitor import Visitor


def measure(options: Namespace) -> Measuring:
    with scratch_server(workers=2) as server:
        yield None
        visitor = Visitor(server.url)
        visitor.get()
        for key in STOCK_RULES:
            replies = []
            for kind in ["random", "winnable"] * options.rounds:
                replies.append(visitor.post("/games/", rule=key, kind=kind))
                yield None
            assert {reply.status for reply in replies} == {200}
            random, winnable = (median(reply.ms for reply in replies[n::2]) for n in (0, 1))
            yield Figure(f"`{key}`: a Random deal", random, "ms")
            yield Figure(f"`{key}`: a Winnable deal", winnable, "ms")
            yield Figure(f"`{key}`: Winnable ÷ Random", winnable / random)


if __name__ == "__main__":
    parser = ArgumentParser()
    parser.add_argument("--rounds", type=count, default=100)
    run(parser, rounds=3)
