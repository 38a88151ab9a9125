"""The command line that every benchmark has."""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import closing
from pathlib import Path

from benchmarks.harness.commits import CHECKOUT, UnknownCommit, export
from benchmarks.harness.figures import heading, row
from benchmarks.harness.turns import measure_in


def count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0.")
    return int(text)


def run(parser: ArgumentParser, **small: object) -> None:
    """Print what the running script's `measure(options)` yields. --small sets these defaults."""
    script = sys.modules["__main__"]
    assert script.__spec__, "Run this with python -m."
    parser.description = script.__doc__
    parser.add_argument("--against", metavar="COMMIT", help="also measure this commit, in turns")
    parser.add_argument("--small", action="store_true", help="a quick run, with rough figures")
    if parser.parse_args().small:
        parser.set_defaults(**small)
    options = parser.parse_args(namespace=Namespace(is_other_commit=False))

    if options.against is None:
        print(heading(None), flush=True)
        with closing(script.measure(options)) as figures:
            for figure in filter(None, figures):
                print(row(figure), flush=True)
        return
    cache = Path(os.environ.get("BENCHMARK_CACHE_DIR", CHECKOUT / ".benchmark_cache"))
    try:
        tree = export(options.against, cache)
    except UnknownCommit as error:
        parser.error(str(error))
    _compare(script.__spec__.name, options, tree)


def _compare(benchmark: str, options: Namespace, tree: Path) -> None:
    their_options = Namespace(**vars(options) | {"is_other_commit": True})
    print(heading(options.against), flush=True)
    with (
        closing(measure_in(CHECKOUT, benchmark, options)) as here,
        closing(measure_in(tree, benchmark, their_options)) as there,
    ):
        for ours, theirs in zip(here, there, strict=True):
            if (ours and ours.name) != (theirs and theirs.name):
                sys.exit(f"The trees are out of step: {ours!r} beside {theirs!r}")
            if ours:
                print(row(ours, theirs), flush=True)
