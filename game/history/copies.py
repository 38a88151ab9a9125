"""Moves the games on a merged copy to the deal that is kept: see game.curation.copies."""

from typing import Any

from django.db import transaction
from django.dispatch import receiver

from accounts.models import Player
from game.models import Deal, Game, Viewing
from game.play import meeting
from game.signals import deal_merged, games_changed

ROWS_A_STEP = 10


@receiver(deal_merged)
@transaction.atomic
def move_some_games(*, deal: Deal, **signal: Any) -> None:
    """One player's. If they played both deals, only the earlier game stays a first attempt."""
    assert deal.merged_into_id
    owner = deal.games.values_list("player")[:1] or deal.viewings.values_list("player")[:1]
    locked = Player.objects.filter(pk__in=[pk for (pk,) in owner]).select_for_update(no_key=True)
    if not (player := locked.first()):
        return
    games, viewings = (
        list(rows.filter(player=player).values_list("pk", flat=True)[:ROWS_A_STEP])
        for rows in (deal.games, deal.viewings)
    )
    Game.objects.filter(pk__in=games).update(deal=deal.merged_into_id)
    Viewing.objects.filter(pk__in=viewings).update(deal=deal.merged_into_id)
    meeting.mark_repeats(player, [deal.merged_into_id])
    games_changed.send(Game, player=player, game_ids=games)
