"""A day's three deals, with the visitor's streak and calendar."""

from datetime import date, timedelta

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import days
from accounts.identity import find_player
from accounts.rate_limits import client_address
from game.curation import dailies, streaks
from game.models import Daily
from game.views.deals.previews import NEW_DEALS, previews_of, seat_of

_DAY = timedelta(days=1)


@require_safe
@never_cache
def show_daily(request: HttpRequest, day: str = "") -> HttpResponse:
    today, first_day, player = days.today(), dailies.first_day(), find_player(request)
    shown = _read_day(day) if day else today
    if shown > days.newest_day():
        raise Http404("That day has not come yet.")
    if shown < first_day:
        raise Http404("The daily deals do not go back that far.")
    record = streaks.record_of(player)
    month = _read_day(f"{request.GET['month']}-01") if "month" in request.GET else shown
    month = min(max(month, first_day), today).replace(day=1)
    next_month = (month + 31 * _DAY).replace(day=1)
    context = {
        "day": shown,
        "today": today,
        "first_day": first_day,
        "tomorrow": days.end_of(today),
        "seconds_left": int((days.end_of(today) - timezone.now()).total_seconds()) + 1,
        "cards": [
            (
                daily.stock_rule,
                daily.deal.is_open and previews_of([daily.deal], player, daily.stock_rule)[0],
            )
            for daily in _dailies(request, shown)
        ],
        "seat": seat_of(player),
        "record": record,
        "streak": record.streak(today),
        "month": month,
        "weeks": record.weeks(month),
        "month_before": month - _DAY if month > first_day else None,
        "month_after": next_month if next_month <= today else None,
    }
    return render(request, "game/deals/daily.html", context)


def _read_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise Http404("There is no such date.") from None


def _dailies(request: HttpRequest, day: date) -> list[Daily]:
    def spend() -> None:
        if day < days.today():  # Today's are everyone's, so they cost no one.
            NEW_DEALS.spend(client_address(request))

    dailies.release_due()
    dailies.make_missing(day=day, before_making=spend)
    return dailies.dailies_of(day)
