"""Answers the polls of a race's page, and of the tables that its games are on."""

import re
from collections.abc import Callable
from datetime import timedelta

from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe
from django_htmx.http import HTMX_STOP_POLLING

from leaderboard.matches.races.lanes import best_first, lanes_html
from leaderboard.matches.races.progress import Progress, progress_of

EVERY_MS = 1_500  # With the time that a reply takes, a move shows within two seconds.
WAITS_FOR_AGAIN = timedelta(minutes=10)  # From the close. A page left open then stops asking.

_ADDRESS = re.compile(r"/matches/([a-z0-9]+)/progress/")
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
}
_NEWS = '<input type="hidden" name="seen" value="{}" data-closed="{}" data-again="{}">'


@require_safe
def poll(request: HttpRequest, code: str) -> HttpResponse:
    """The lanes, unless they are as `seen`. A page whose `stage` has passed is told so."""
    if not (progress := progress_of(code)):
        raise Http404("There is no race with that code.")
    asked = request.GET
    if asked.get("stage", progress.stage) != progress.stage:
        return HttpResponse(status=204, headers=_HEADERS | {"HX-Trigger": "race-moved-on"})
    is_over = timezone.now() > progress.closes_at + WAITS_FOR_AGAIN
    shows_lanes = "stage" not in asked or "own" in asked
    if not is_over and (not shows_lanes or asked.get("seen") == progress.stamp):
        return HttpResponse(status=204, headers=_HEADERS)
    own = asked.get("own", "")
    own_id = int(own) if own.isdecimal() and len(own) < 20 else 0
    html = progress_html(progress, own_id, is_ranked="stage" in asked)
    return HttpResponse(html, status=HTMX_STOP_POLLING if is_over else 200, headers=_HEADERS)


def progress_html(progress: Progress, own_id: int, *, is_ranked: bool = False) -> SafeString:
    """Beside the table the lanes keep their places, so that a glance finds each."""
    lanes = best_first(progress.lanes) if is_ranked else progress.lanes
    news = format_html(_NEWS, progress.stamp, int(progress.is_closed), int(progress.has_again))
    return lanes_html(lanes, own_id, progress.minutes_left) + news


class PollMiddleware:
    """Answers a poll early. It needs no player, and the rest of the way would treble its cost."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method == "GET" and (found := _ADDRESS.fullmatch(request.path_info)):
            return poll(request, found[1])
        return self.get_response(request)
