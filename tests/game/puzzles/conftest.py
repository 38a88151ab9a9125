import pytest

from tests.game.puzzles.solving import Solver


@pytest.fixture
def solver(table):
    return Solver(table.client)
