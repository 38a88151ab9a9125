"""What verify_games checks of a round, beyond what it checks of every match."""

from collections.abc import Iterator

from leaderboard.matches.clubs.models import MOST_MEMBERS, Club, Round
from leaderboard.matches.models import Match


def faults(match: Match) -> Iterator[str]:
    if not (own := Round.objects.filter(match=match).select_related("club").first()):
        yield "it is no club's round"
        return
    if not match.is_sealed:
        yield "a round must be sealed"
    if match.entrants.present().filter(player__user=None).exists():
        yield "a guest has entered it"
    before = own.club.rounds.filter(number=own.number - 1).select_related("match").first()
    if own.number > 1 and not before:
        yield "the round before it is missing"
    if before and not (match.opens_at and before.match.closes_at <= match.opens_at):
        yield "it opened before the last round had closed"
    if own.number == 1:  # Once for each club.
        yield from _club_faults(own.club)


def _club_faults(club: Club) -> Iterator[str]:
    members = dict(club.members.values_list("player", "player__user"))
    if (members or club.organiser_id) and club.organiser_id not in members:
        yield "its club's organiser is not a member"
    if None in members.values():
        yield "its club has a member with no account"
    if len(members) > MOST_MEMBERS:
        yield "its club has too many members"
