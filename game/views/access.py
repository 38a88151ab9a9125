"""Fetches a game and checks who may have it, in one step."""

from uuid import UUID

from django.http import Http404, HttpRequest

from accounts.identity import find_player
from accounts.prepared import Lookup
from game.models import Game
from game.play.log import with_undo_position

_with_deal = Game.objects.select_related("deal")
_game = Lookup(_with_deal, "id", "player")
_game_for_undo = Lookup(with_undo_position(_with_deal), "id", "player")


def own_game(request: HttpRequest, game_id: UUID, *, for_undo: bool = False) -> Game:
    """Someone else's game gets the same answer as one that does not exist."""
    fetch = _game_for_undo if for_undo else _game
    if (player := find_player(request)) and (game := fetch(game_id, player.pk)):
        game.player = player
        return game
    raise Http404("That is not one of your games.")
