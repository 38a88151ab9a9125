"""As test_site.py does, with the same variables."""

import os

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.machine.clubs import Clubs
from tests.matches.conftest import easy_deals  # noqa: F401

WALKS = int(os.environ.get("MACHINE_WALKS", 2))


@pytest.mark.django_db(transaction=True)
@pytest.mark.usefixtures("easy_deals")
def test_clubs_agree_with_the_model_whatever_members_do():
    options = settings(
        max_examples=WALKS,
        stateful_step_count=50 if WALKS > 2 else 15,
        derandomize=False,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(os.environ.get("SEED", "0"))(Clubs), settings=options)
