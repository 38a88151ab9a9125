"""Runs a benchmark in a process of its own on one tree, a turn at a time."""

import subprocess
import sys
from argparse import Namespace
from contextlib import closing, suppress
from importlib import import_module
from multiprocessing.connection import Connection, Pipe
from pathlib import Path

from benchmarks.harness.figures import Measuring

FINISHED = "finished"


def measure_in(tree: Path, benchmark: str, options: Namespace) -> Measuring:
    """What the benchmark yields there. Its process is idle until the next item is asked for."""
    pipe, far_end = Pipe()
    with far_end:
        # Python looks in the working folder first, so that is where the product comes from.
        program = f"from {__name__} import take_turns; take_turns({far_end.fileno()})"
        process = subprocess.Popen(
            [sys.executable, "-c", program], cwd=tree, pass_fds=[far_end.fileno()]
        )
    with process, pipe:
        try:
            pipe.send((benchmark, options))
            while (item := pipe.recv()) != FINISHED:
                yield item
                pipe.send("your turn")
        except (EOFError, ConnectionError):
            sys.exit(f"{benchmark} failed in {tree}")


def take_turns(descriptor: int) -> None:
    # A closed pipe means that the other tree failed. Closing the benchmark stops its server.
    with Connection(descriptor) as pipe, suppress(KeyboardInterrupt):
        benchmark, options = pipe.recv()
        with closing(import_module(benchmark).measure(options)) as items:
            for item in items:
                try:
                    pipe.send(item)
                    pipe.recv()
                except (EOFError, ConnectionError):
                    return
        pipe.send(FINISHED)
