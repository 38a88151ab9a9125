"""An admin's say over the boards. Hiding deletes nothing, so it can always be undone."""

from django.db import transaction

from accounts.models import Player
from leaderboard import recording
from leaderboard.models import HiddenPlayer, Win


def hide_win(*, win: Win, reason: str) -> None:
    """The player's next best win takes each place that this one held."""
    _judge(win, hidden_reason=reason)


def approve_win(*, win: Win) -> None:
    """Show the win, and take it off the list to review."""
    _judge(win, hidden_reason="")


@transaction.atomic
def hide_player(*, player: Player, reason: str) -> None:
    """One row, however many wins they have: their places stay, and boards are read without them."""
    player.lock()
    HiddenPlayer.objects.update_or_create(player=player, defaults={"reason": reason})


@transaction.atomic
def show_player(*, player: Player) -> None:
    """Wins that were hidden one by one stay hidden."""
    player.lock()  # It fails for a deleted player, who must stay hidden.
    HiddenPlayer.objects.filter(player=player).delete()


def _judge(win: Win, *, hidden_reason: str) -> None:
    with recording.changing(win.player, [win]):
        Win.objects.filter(pk=win.pk).update(hidden_reason=hidden_reason, is_reviewed=True)
