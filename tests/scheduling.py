"""Keeps two xdist workers busy to the end, with the solver compiled by only one of them."""

import os
from pathlib import Path

import pytest
from filelock import FileLock

from game import solver


def _is_in(item, *folders):
    return not set(folders).isdisjoint(item.nodeid.split("::")[0].split("/"))


def _is_worker(config):
    return hasattr(config, "workerinput")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    """One worker starts on the solver, and so compiles it, while the other tests the rules.

    The slow files come next, so that the quick ones can even out the finish.
    """
    yield
    if not _is_worker(config):
        return
    solver_files = [item.path for item in items if _is_in(item, "solver")]
    opener = max(solver_files, key=solver_files.count, default=None)

    def turn(item):
        is_slow = _is_in(item, "browser", "processes")
        return item.path != opener, not _is_in(item, "rules"), not is_slow

    items.sort(key=turn)


def pytest_runtest_setup(item):
    if _is_worker(item.config) and not _is_in(item, "rules") and not solver.is_compiled():
        with FileLock(Path(os.environ["NUMBA_CACHE_DIR"]) / "compiling.lock"):
            solver.warm_up()
