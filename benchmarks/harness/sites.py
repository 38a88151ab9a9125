"""Sites to measure, each in a scratch folder."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django

from tools.server import Server


@contextmanager
def scratch_server(workers: int = 1, **environment: str) -> Iterator[Server]:
    with (
        tempfile.TemporaryDirectory() as scratch,
        Server(Path(scratch), workers, **environment) as server,
    ):
        yield server


@contextmanager
def django_in_this_process() -> Iterator[Path]:
    """On SQLite, with nothing migrated yet. Import the models inside. Gives the data folder."""
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.pop("DATABASE_URL", None)
        os.environ["KLONDIKE_DATA_DIR"] = scratch
        os.environ["DJANGO_SETTINGS_MODULE"] = "klondike_site.settings"
        django.setup()
        yield Path(scratch)
