"""The solver's speed on seeded shuffles, in processor time, with building and replaying the line.

A prototype at ../shared/baseline_solver.py, if there is one, solves each deal in the same run.
"""

import importlib.util
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

import numba

from benchmarks.shuffles import parse_options, seeded_decks
from game.rules import STOCK_RULES, Deck, StockRule, deal
from game.solver import Verdict, solve, warm_up, winnable_deal
from game.solver.search.dealer import quick_win

BASELINE = Path(__file__).resolve().parents[2] / "shared" / "baseline_solver.py"
BUDGET_MS = 1000
DEALER_REQUESTS = 200

Solver = Callable[[Deck, StockRule], tuple[Verdict, int]]


class Run(NamedTuple):
    verdict: Verdict
    moves: int
    ms: float


def our_solver(deck: Deck, rule: StockRule) -> tuple[Verdict, int]:
    result = solve(deal(deck, rule), budget_ms=BUDGET_MS)
    return result.verdict, len(result.line)


def load_baseline() -> Solver | None:
    spec = importlib.util.spec_from_file_location(BASELINE.stem, BASELINE)
    if not (BASELINE.exists() and spec and spec.loader):
        return None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    solver = module.Solver()

    def baseline(deck: Deck, rule: StockRule) -> tuple[Verdict, int]:
        position = module.deal(" ".join(deck), rule.draw, rule.passes)
        verdict, moves, _ = solver.solve(position, BUDGET_MS / 1000)
        return Verdict(verdict), len(moves)

    for deck in seeded_decks(10):  # Some of these are won, so every kernel gets compiled.
        baseline(deck, STOCK_RULES["d1"])
    return baseline


def timed(solver: Solver, deck: Deck, rule: StockRule) -> Run:
    began = time.thread_time()
    verdict, moves = solver(deck, rule)
    return Run(verdict, moves, 1000 * (time.thread_time() - began))


def speed_row(rule: StockRule, name: str, runs: list[Run]) -> str:
    decided = [run.ms for run in runs if run.verdict is not Verdict.UNKNOWN]
    lines = [run.moves for run in runs if run.verdict is Verdict.WON]
    shares = (sum(ms <= limit for ms in decided) / len(runs) for limit in (10, 100, BUDGET_MS))
    return (
        f"| `{rule.key}` | {name} | {' | '.join(f'{share:.1%}' for share in shares)} "
        f"| {len(lines)} | {len(decided) - len(lines)} | {median(lines):g} "
        f"| {median(run.ms for run in runs):.2f} | {sum(run.ms for run in runs) / 1000:.2f} |"
    )


def ratio_row(rule: StockRule, ours: list[Run], theirs: list[Run]) -> str:
    pairs = [(a.verdict, b.verdict) for a, b in zip(ours, theirs, strict=True)]
    our_ms, their_ms = [run.ms for run in ours], [run.ms for run in theirs]
    return (
        f"| `{rule.key}` | {median(our_ms) / median(their_ms):.2f} "
        f"| {sum(our_ms) / sum(their_ms):.2f} | {pairs.count((Verdict.WON, Verdict.LOST))} "
        f"| {pairs.count((Verdict.LOST, Verdict.WON))} |"
    )


def dealer_row(rule: StockRule, decks: list[Deck], runs: list[Run], seed: int) -> str:
    """An undecided shuffle counts as winnable, so the share passed over is an upper bound."""
    winnable = [d for d, run in zip(decks, runs, strict=True) if run.verdict is not Verdict.LOST]
    passed_over = sum(quick_win(deck, rule) is None for deck in winnable) / len(winnable)
    random, waits = Random(seed), []
    for _ in range(DEALER_REQUESTS):
        began = time.thread_time()
        winnable_deal(rule, random)
        waits.append(1000 * (time.thread_time() - began))
    return f"| `{rule.key}` | {passed_over:.1%} | {median(waits):.1f} | {max(waits):.0f} |"


def print_table(heading: str, rows: list[str]) -> None:
    print(f"| {heading} |", "| --- " * (heading.count("|") + 1) + "|", *rows, "", sep="\n")


def main() -> None:
    options = parse_options(__doc__)
    decks = seeded_decks(options.deals, options.seed)
    warm_up()
    with tempfile.TemporaryDirectory() as scratch:
        numba.config.CACHE_DIR = numba.config.CACHE_DIR or scratch  # type: ignore[attr-defined]
        baseline = load_baseline()
    speeds, ratios, dealers = [], [], []
    for rule in (STOCK_RULES[key] for key in options.rules):
        ours, theirs = [], []
        for deck in decks:
            ours.append(timed(our_solver, deck, rule))
            if baseline:
                theirs.append(timed(baseline, deck, rule))
        speeds.append(speed_row(rule, "ours", ours))
        if baseline:
            speeds.append(speed_row(rule, "baseline", theirs))
            ratios.append(ratio_row(rule, ours, theirs))
        dealers.append(dealer_row(rule, decks, ours, options.seed))
    print_table(
        "Rule | Solver | Decided in 10 ms | 100 ms | 1 s | Won | Lost | Median line | Median ms"
        " | Total s",
        speeds,
    )
    if baseline:
        print_table(
            "Rule | Median / baseline's | Total / baseline's | We win, it says lost"
            " | It wins, we say lost",
            ratios,
        )
    print_table("Rule | Winnable shuffles passed over | Median deal, ms | Slowest, ms", dealers)


if __name__ == "__main__":
    main()
