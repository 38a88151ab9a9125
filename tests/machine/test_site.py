"""`make test` takes a short walk. `make test-machine` takes long ones, and SEED=n another."""

import os

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.machine.days import DailySteps
from tests.machine.site import Site

WALKS = int(os.environ.get("MACHINE_WALKS", 2))


class SiteWithDays(DailySteps, Site):
    pass


@pytest.mark.django_db(transaction=True)
def test_the_site_agrees_with_the_model_whatever_players_do():
    options = settings(
        max_examples=WALKS,
        stateful_step_count=50 if WALKS > 2 else 15,
        derandomize=False,
        phases=[Phase.generate],  # Each step opens many pages, so shrinking would take hours.
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(os.environ.get("SEED", "0"))(SiteWithDays), settings=options)
