import pytest

from game.rules import STOCK_RULES


@pytest.fixture(params=STOCK_RULES)
def rule(request):
    return STOCK_RULES[request.param]
