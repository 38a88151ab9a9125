"""The harness that measures beside another commit. What the figures are is not judged here."""

import os
import subprocess
import sys

import pytest

from benchmarks.harness.commits import CHECKOUT, export

pytestmark = pytest.mark.skipif(not (CHECKOUT / ".git").exists(), reason="not a git checkout")


def stats_against(commit, cache):
    return subprocess.run(
        [sys.executable, "-m", "benchmarks.stats", "--small", "--against", commit],
        cwd=CHECKOUT,
        env=os.environ | {"BENCHMARK_CACHE_DIR": str(cache)},
        capture_output=True,
        text=True,
    )


def test_a_figure_stands_beside_that_of_the_commits_own_product_with_their_ratio(tmp_path):
    tree = export("HEAD", tmp_path)
    assert (tree / "benchmarks").resolve() == CHECKOUT / "benchmarks"
    with (tree / "klondike_site" / "settings.py").open("a") as settings:
        settings.write('MIDDLEWARE.append("two_more_queries.middleware")\n')
    (tree / "two_more_queries.py").write_text(
        "from accounts.models import Player\n"
        "def middleware(view):\n"
        "    count = Player.objects.count\n"
        "    return lambda request: count() and count() and view(request)\n"
    )

    done = stats_against("HEAD", tmp_path)
    assert done.returncode == 0, done.stderr
    heading, _, _first_visit, queries, *_ = done.stdout.splitlines()
    assert heading == "| Figure | This tree | HEAD | Ratio |"
    name, ours, theirs, ratio = queries.strip("| ").split(" | ")
    assert (name, int(theirs)) == ("10 games: queries", int(ours) + 2)
    assert ratio == f"{int(ours) / int(theirs):.2f}"


def test_a_bad_commit_name_gets_a_clear_error(tmp_path):
    done = stats_against("no-such-commit", tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert "'no-such-commit' is not a commit of this repository." in done.stderr
    assert "Traceback" not in done.stderr
