"""The site's own settings, in a scratch folder. Set DATABASE_URL to test on PostgreSQL."""

import atexit
import os
import shutil
import tempfile

from tools.server import SOLVER_CACHE

_scratch = tempfile.mkdtemp(prefix="klondike-test-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)
os.environ["KLONDIKE_DATA_DIR"] = _scratch
os.environ["KLONDIKE_RATE_LIMITS"] = "off"
os.environ.setdefault("NUMBA_CACHE_DIR", str(SOLVER_CACHE))
# For the many commands and servers that the tests start.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

from tests.server_settings import *  # noqa: E402, F403
from tests.server_settings import DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:  # A file, so that threads and servers can share it.
    DATABASES["default"]["TEST"] = {"NAME": f"{_scratch}/test.sqlite3"}
