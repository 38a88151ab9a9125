from datetime import date, timedelta

import pytest

from accounts import days
from tests.game.curation.sites import at, select


@pytest.mark.parametrize(
    ("zone", "today"),
    [
        ("America/Los_Angeles", "2027-01-30"),
        ("Asia/Calcutta", "2027-01-31"),
        ("Etc/GMT+8", "2027-01-30"),
        *((bad, "2027-01-31") for bad in ["", "America", "Mars/Olympus", "../UTC", "a" * 999]),
    ],
    ids=lambda value: value[:20],
)
def test_today_is_the_browsers_date_and_utcs_without_a_real_zone(rf, zone, today):
    request = rf.get("/", headers={"Cookie": f"zone={zone}"})
    with at("2027-01-31 02:00"):
        assert days.ZoneMiddleware(lambda _: days.today())(request).isoformat() == today
    assert days.zone_name() == "UTC"


def test_a_game_keeps_the_zone_that_it_was_dealt_in_and_the_daily_page_shows_its_date(table):
    table.client.cookies["zone"] = "Pacific/Auckland"
    with at("2027-01-31 11:00"):
        table.deal()
        [shown] = select(table.client.get("/daily/"), "[data-today]")
    assert (table.game.zone, shown.attributes["data-today"]) == ("Pacific/Auckland", "2027-02-01")


def test_a_day_on_which_the_clocks_change_has_its_true_length():
    day, london = date(2027, 3, 28), days.zone_named("Europe/London")
    assert days.end_of(day, london) - days.end_of(day - days.DAY, london) == timedelta(hours=23)
