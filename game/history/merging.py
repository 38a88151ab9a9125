"""Makes a guest's games a user's, when the guest signs in."""

from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import guest_joining
from game.history import removing
from game.models import Action, Game, Mark
from game.play import log, vegas
from game.signals import games_merged

SET_ASIDE = "Your account had another game in progress. You can resume it from Statistics."


@receiver(guest_joining)
def merge_games(*, guest: Player, player: Player, **signal: Any) -> str | None:
    in_play = Game.objects.filter(player__in=[guest, player], status=Game.Status.PLAYING)
    on_table = {game.player_id: game for game in in_play.select_for_update() if game.on_table}
    guests, users = on_table.get(guest.pk), on_table.get(player.pk)
    _settle_table(guest, player, guests, users)

    # Runs never join: a guest could otherwise try deals for free and bring in only the good ones.
    if player.vegas_runs.filter(is_open=True).exists():
        guest.vegas_runs.update(is_open=False)
    guest.vegas_runs.update(player=player)
    guest.games.update(player=player)

    _mark_repeats(player)
    games_merged.send(Game, guest=guest, player=player)
    set_aside = users and player.games.filter(
        pk=users.pk, on_table=False, status=Game.Status.PLAYING
    )
    return SET_ASIDE if set_aside else None


def on_deals_met_before(games: QuerySet[Game]) -> QuerySet[Game]:
    """Those whose player had another game on the same deal before they ended."""
    others = Game.objects.filter(player=OuterRef("player"), deal=OuterRef("deal")).exclude(
        pk=OuterRef("pk")
    )
    return games.filter(
        Exists(others.filter(dealt_at__lt=OuterRef("ended_at"))) | Exists(others) & Q(ended_at=None)
    )


def _settle_table(guest: Player, player: Player, guests: Game | None, users: Game | None) -> None:
    """Keep the game that is being played here. The other, if started, is set aside and not lost."""
    if users and (guests is None or not guests.is_started):
        if guests and guests.mark == Mark.UNASSISTED:
            # Dealt only because this browser opened the table.
            removing.delete_games(Game.objects.filter(pk=guests.pk))
        elif guests:
            log.record(guests, Action.Kind.GIVEUP)
        guest.games.update(on_table=False)
    elif guest.games.filter(on_table=True).exists():
        if users and not users.is_started:
            log.record(users, Action.Kind.GIVEUP)
        player.games.filter(on_table=True).update(on_table=False)


def _mark_repeats(player: Player) -> None:
    repeats = on_deals_met_before(player.games.filter(met_before=False))
    for game in list(repeats):
        mark = Mark.ASSISTED if game.mark == Mark.UNASSISTED else game.mark
        Game.objects.filter(pk=game.pk).update(met_before=True, mark=mark)
        if game.run_id:
            for later in Game.objects.filter(run=game.run_id, dealt_at__gt=game.dealt_at):
                _, later.ranked_total_before = vegas.totals_before(later)
                later.save(update_fields=["ranked_total_before"])
