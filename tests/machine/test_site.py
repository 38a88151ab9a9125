import pytest

from tests.machine.days import DailySteps
from tests.machine.site import Site
from tests.machine.walking import walk


class SiteWithDays(DailySteps, Site):
    pass


@pytest.mark.django_db(transaction=True)
def test_the_site_agrees_with_the_model_whatever_players_do():
    walk(SiteWithDays)
