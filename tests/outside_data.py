"""Cases from other programs, kept in a `shared` folder beside the checkout when there is one."""

import json
from pathlib import Path

import pytest

DATA_DIR = Path(__file__).resolve().parents[2] / "shared" / "data"

# Marked tests are left out of the run, not skipped, when the folder is missing: see left_out.py.
needs_outside_data = pytest.mark.outside_data


def read_cases(name):
    return [json.loads(line) for line in (DATA_DIR / name).read_text().splitlines()]
