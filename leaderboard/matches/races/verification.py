"""What verify_games checks of a race, beyond what it does of every match."""

from collections.abc import Iterator

from game import rules
from leaderboard.matches.models import Match
from leaderboard.matches.races import timeline
from leaderboard.matches.races.models import LASTS, Race


def faults(match: Match) -> Iterator[str]:
    if match.opens_at and match.closes_at > match.opens_at + LASTS:
        yield "it lasts too long"
    if not (race := Race.objects.filter(pk=match.pk).first()):
        yield "its race is missing"
    elif race.strength and not _replays(match, race):
        yield "the computer's counts differ from its moves"


def _replays(match: Match, race: Race) -> bool:
    dealt = match.deals.get().deal.start(match.mode.rule)
    try:
        times = [moment.at_ms for moment in timeline.read(race.computers_timeline)]
        positions = rules.positions_along(dealt, race.computers_line.split())
        due = timeline.write(zip(times, positions, strict=True), match.mode.scoring)
    except (ValueError, TypeError):
        return False
    return due == race.computers_timeline and times == sorted(times)
