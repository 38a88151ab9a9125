"""What the benchmarks share: their command line, their figures and their scratch sites."""

from benchmarks.harness.command import count, run
from benchmarks.harness.figures import Figure, Measuring, percentile_95
from benchmarks.harness.sites import django_in_this_process, scratch_server

__all__ = [
    "Figure",
    "Measuring",
    "count",
    "django_in_this_process",
    "percentile_95",
    "run",
    "scratch_server",
]
