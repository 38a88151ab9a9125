"""Leaves out the tests that need ../shared when it is missing, and says so in the summary."""

from collections import Counter

import pytest

from tests import outside_data

LEFT_OUT = pytest.StashKey[list[str]]()


@pytest.hookimpl(trylast=True)  # After -k, so that only tests that were asked for count.
def pytest_collection_modifyitems(config, items):
    if outside_data.DATA_DIR.is_dir():
        return
    left_out = [item for item in items if item.get_closest_marker("outside_data")]
    config.hook.pytest_deselected(items=left_out)
    items[:] = [item for item in items if item not in left_out]
    config.stash[LEFT_OUT] = [item.location[0] for item in left_out]
    if hasattr(config, "workeroutput"):  # An xdist worker prints no summary of its own.
        config.workeroutput["left_out"] = config.stash[LEFT_OUT]


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node):
    if files := getattr(node, "workeroutput", {}).get("left_out"):
        node.config.stash[LEFT_OUT] = files


def pytest_terminal_summary(terminalreporter, config):
    for file, count in Counter(config.stash.get(LEFT_OUT, [])).items():
        line = f"LEFT OUT, as there is no ../shared/data: {count} of the tests in {file}"
        terminalreporter.write_line(line, yellow=True)
