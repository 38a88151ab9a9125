"""Requests that put another game on the table."""

from collections.abc import Callable
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.identity import ensure_player
from game.forms import LeavingForm, NewGameForm, cleaned
from game.models import Game
from game.play import dealing
from game.play.answers import Answer
from game.refusals import Stale
from game.views.access import own_game
from game.views.table import is_htmx, table_response


@require_POST
def new_game(request: HttpRequest) -> HttpResponse:
    player = ensure_player(request)
    asked = cleaned(NewGameForm(request.POST, last=player.preferences))
    terms = {name: asked[name] for name in ("rule", "scoring", "leaving")}
    if not asked["deal"]:
        terms |= {"kind": asked["kind"], "grade": asked["grade"]}
        return started(request, lambda: dealing.start_shuffled(player=player, **terms))
    if not (deal := dealing.playable_deal(player, asked["deal"].lower())):
        raise Http404("There is no deal with that code.")
    return started(request, lambda: dealing.start_chosen(player=player, deal=deal, **terms))


@require_POST
def restart(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = own_game(request, game_id)
    leaving = cleaned(LeavingForm(request.POST))["leaving"]
    return started(request, lambda: dealing.restart(game, leaving=leaving))


@require_POST
def resume(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = own_game(request, game_id)
    dealing.resume(player=game.player, game=game)
    return _to_table()


def started(request: HttpRequest, start: Callable[[], Game]) -> HttpResponse:
    """Start a game and show it, or show the table as it is if another request was first."""
    try:
        game = start()
    except Stale as error:
        game = dealing.current_game(player=ensure_player(request))
        return table_response(request, game, Answer(message=str(error)), status=409)
    return (
        table_response(request, game, Answer(spoken="New deal."))
        if is_htmx(request)
        else _to_table()
    )


def _to_table() -> HttpResponse:
    return HttpResponseRedirect(reverse("table"), status=303)
