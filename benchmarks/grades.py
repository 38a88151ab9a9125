"""Whether grades hold for another player: how often the Hint wins deals of each grade.

It plays 50 deals of each grade, or --deals. With --calibrate it gives the thresholds for the
grades instead, which split the winnable deals that the plain player ever wins into three equal
parts, from 500 deals.
"""

from argparse import Namespace
from collections import Counter
from random import Random
from statistics import quantiles

from benchmarks.harness import (
    Figure,
    Measuring,
    django_in_this_process,
    run,
)
from benchmarks.shuffles import shuffles_parser
from game.rules import STOCK_RULES, StockRule, deal
from game.solver import hints_win, warm_up, winnable_deal


def thresholds(rule: StockRule, deals: int, random: Random) -> Measuring:
    from game.curation.grades import plain_wins

    wins = [plain_wins(winnable_deal(rule, random)[0], rule) for _ in range(deals)]
    if sum(map(bool, wins)) < 2:
        raise SystemExit(f"The plain player wins too few of these under {rule.key}. Raise --deals.")
    fair, gentle = quantiles(filter(None, wins), n=3)
    yield Figure(f"`{rule.key}`: threshold of Gentle", round(gentle))
    yield Figure(f"`{rule.key}`: threshold of Fair", round(fair))


def hints_wins(rule: StockRule, deals: int, random: Random) -> Measuring:
    from game.curation.grades import grade_of
    from game.models import Grade

    met, won = Counter[Grade](), Counter[Grade]()
    while min(met[grade] for grade in Grade) < deals:
        deck, _ = winnable_deal(rule, random)
        met[grade := grade_of(deck, rule)] += 1
        if met[grade] <= deals:
            won[grade] += hints_win(deal(deck, rule))
    for grade in Grade:
        name = f"`{rule.key}`, {grade.label}"
        yield Figure(f"{name}: won by the Hint", won[grade] / deals, "%")
        yield Figure(f"{name}: share of winnable deals", met[grade] / met.total(), "%")


def measure(options: Namespace) -> Measuring:
    with django_in_this_process():
        warm_up()
        for rule in (STOCK_RULES[key] for key in options.rules):
            if options.calibrate:  # On other shuffles than those that the grades are tried on.
                random = Random(f"calibrate {options.seed}")
                yield from thresholds(rule, options.deals or 500, random)
            else:
                yield from hints_wins(rule, options.deals or 50, Random(options.seed))


if __name__ == "__main__":
    parser = shuffles_parser(deals=None)
    parser.add_argument("--calibrate", action="store_true")
    run(parser, deals=5, rules=["d1"])
