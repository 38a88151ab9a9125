"""What an entrant asks of a race, beyond what every match offers."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.identity import ensure_player, find_player
from game.forms import cleaned
from game.refusals import Refused
from leaderboard.matches import entering
from leaderboard.matches.models import Match
from leaderboard.matches.races import running
from leaderboard.matches.races.computer import STRENGTHS
from leaderboard.matches.races.models import KEY
from leaderboard.matches.views.match import match_page, to_match, visible_match


class ComputerForm(forms.Form):
    strength = forms.ChoiceField(choices=[(key, each.label) for key, each in STRENGTHS.items()])


@require_POST
def race_computer(request: HttpRequest, code: str) -> HttpResponse:
    match, strength = _race(request, code), cleaned(ComputerForm(request.POST))["strength"]
    try:
        running.start_against_computer(match, ensure_player(request), strength)
    except Refused as error:
        return match_page(request, match, error)
    return to_match(match)


@require_POST
def host_is_here(request: HttpRequest, code: str) -> HttpResponse:
    match = _race(request, code)
    if player := find_player(request):
        running.note_host(match, player)
    return HttpResponse(status=204)


@require_POST
def leave(request: HttpRequest, code: str) -> HttpResponse:
    """Asked twice, the last to leave finds the race gone, which is what they wanted."""
    match, player = Match.objects.filter(code=code, kind=KEY).first(), find_player(request)
    if match and player:
        try:
            running.leave(match, player)
        except Refused as error:
            return match_page(request, match, error)
        except Match.DoesNotExist:
            pass
    return HttpResponseRedirect(reverse("matches"), status=303)


@require_POST
def again(request: HttpRequest, code: str) -> HttpResponse:
    """With `follow`, a page is only going after the others, and must make no race."""
    match, player = _race(request, code), ensure_player(request)
    if "follow" in request.POST and not running.next_race(match):
        return to_match(match)
    entering.JOINS.spend(player.pk)
    try:
        return to_match(running.again(match, player))
    except Refused as error:
        return match_page(request, match, error)


def _race(request: HttpRequest, code: str) -> Match:
    match = visible_match(request, code)
    if match.kind != KEY:
        raise Http404("That match is no race.")
    return match
