import pytest

from tests.matches.playing import Entrant


@pytest.fixture
def ann(games_verified):
    return Entrant("Ann")


@pytest.fixture
def bob(games_verified):
    return Entrant("Bob")
