"""The state machine's steps for daily deals: journeys, streaks and days made up."""

from datetime import date, timedelta
from functools import cached_property
from zoneinfo import ZoneInfo

from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule

from game.models import Daily
from tests.machine.browser import nodes

DAY = timedelta(days=1)
browsers = st.integers(0, 1)
zones = st.sampled_from(["America/Los_Angeles", "Pacific/Auckland", "UTC"])


def zone_of(browser):
    cookie = browser.client.cookies.get("zone")
    return ZoneInfo(cookie.value if cookie else "UTC")


def date_in(zone, moment):
    return moment.astimezone(zone).date()


class DailySteps:
    """It goes before Site among a machine's bases."""

    @rule(who=browsers, zone=zones)
    def travel(self, who, zone):
        browser = self._use(who)
        before = self._daily_figures(browser)
        browser.client.cookies["zone"] = zone
        after = self._daily_figures(browser)
        assert after["longest"] == before["longest"]
        if before["is_kept"]:
            assert after["streak"] == before["streak"], "A change of zone cost a streak."

    @rule(who=browsers, zone=zones, hours=st.sampled_from([24, 13, 0]))
    def come_back_for_the_daily(self, who, zone, hours):
        self.let_hours_pass(hours)
        self.travel(who, zone)
        self.open_daily(who, 0, moves=99)

    @rule(who=browsers, back=st.integers(1, 2))
    def make_up_a_day(self, who, back):
        browser = self._use(who)
        self._open_deal(browser, f"/daily/{date_in(zone_of(browser), self.now) - back * DAY}/")
        self._perhaps_play(who, moves=99)

    @invariant()
    def the_calendar_shows_the_models_days(self):
        browser, won, kept = self.acted, set(), {}
        dailies = {(d.deal.deck, d.rule): d.day for d in Daily.objects.select_related("deal")}
        for game in browser.person.games.values():
            day = dailies.get((game.deck, game.rule))
            if day and game.status == "won" and not game.is_study:
                won.add((day, game.rule))
                zone, dealt, ended = self._times[game.id]
                if date_in(zone, dealt) <= day <= date_in(zone, ended):
                    kept.setdefault(day, []).append((zone, dealt))
        runs, last = [], None
        for day in sorted(kept):
            begun = min(dealt for _, dealt in kept[day])
            goes_on = last and (day == last + DAY or _is_in_time(kept, last, begun))
            runs, last = [*runs[:-1], runs[-1] + 1] if goes_on else [*runs, 1], day
        today = date_in(zone_of(browser), self.now)
        stands = last and (today <= last + DAY or _is_in_time(kept, last, self.now))
        assert self._daily_figures(browser) == {
            "today": today,
            "is_kept": today in kept,
            "streak": runs[-1] if stands else 0,
            "longest": max(runs, default=0),
            "dailies": len(won),
        }

    @cached_property
    def _times(self):
        """By game: its zone, when it was dealt, and its last action."""
        return {}

    def _dealt(self, browser, board, **known):
        self._times[board.game] = [zone_of(browser), self.now, self.now]
        return super()._dealt(browser, board, **known)

    def _played(self, person, game, action, board):
        self._times[game.id][-1] = self.now
        super()._played(person, game, action, board)

    def _daily_figures(self, browser):
        page = browser.get("/daily/")
        figures = {n.attributes["data-stat"]: int(n.text()) for n in nodes(page, "[data-stat]")}
        return figures | {
            "today": date.fromisoformat(nodes(page, "[data-today]")[0].attributes["data-today"]),
            "is_kept": bool(nodes(page, ".calendar .kept[aria-current]")),
        }


def _is_in_time(kept, last, moment):
    """Whether the day after the last had not ended, in a zone where that was won."""
    return any(date_in(zone, moment) <= last + DAY for zone, _ in kept[last])
