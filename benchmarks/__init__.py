"""Measurements. Run each as `python -m benchmarks.NAME`; `--against COMMIT` compares with a commit.

This code also runs on that commit's product, so it uses only what 1.0.0 has, by 1.0.0's names.
"""

import os

from tools.server import SOLVER_CACHE

os.environ.setdefault("NUMBA_CACHE_DIR", str(SOLVER_CACHE))
