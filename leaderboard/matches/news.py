"""What a rival has done since a player last looked."""

from dataclasses import dataclass

from accounts.models import Player
from leaderboard.matches.models import Entrant, Match


@dataclass(frozen=True, slots=True)
class News:
    match: Match
    rival: Entrant
    is_my_turn: bool
    is_mine: bool  # The reader is the match's host.
    has_more: bool


def latest(player: Player) -> News | None:
    unread = player.entries.filter(news_from__isnull=False, news_from__player__deleted_at=None)
    unread = unread.select_related(
        "match", "news_from__player__user", "news_from__player__hidden_name"
    )
    if not (entries := list(unread.order_by("-joined_at")[:2])):
        return None
    entry = entries[0]
    assert entry.news_from
    return News(
        match=entry.match,
        rival=entry.news_from,
        is_my_turn=not entry.attempts.exists(),
        is_mine=entry.match.host_id == player.pk,
        has_more=len(entries) > 1,
    )


def clear(entrant: Entrant) -> None:
    """Only what was read: another rival may have finished meanwhile."""
    if read := entrant.news_from_id:
        Entrant.objects.filter(pk=entrant.pk, news_from=read).update(news_from=None)
