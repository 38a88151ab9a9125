"""`make test` takes a short walk. `make test-machine` takes long ones, and SEED=n another."""

import os

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

WALKS = int(os.environ.get("MACHINE_WALKS", 2))


def walk(machine):
    options = settings(
        max_examples=WALKS,
        stateful_step_count=50 if WALKS > 2 else 15,
        derandomize=False,
        phases=[Phase.generate],  # Each step opens many pages, so shrinking would take hours.
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(os.environ.get("SEED", "0"))(machine), settings=options)
