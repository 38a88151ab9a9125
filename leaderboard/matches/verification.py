"""Checks each match against its rules and its games' logs. No line shows a card."""

from collections.abc import Iterator

from game.models import Action, Deal
from game.play.marks import HELP
from leaderboard.matches import results
from leaderboard.matches.kinds import kind_of
from leaderboard.matches.models import Attempt, Match


def mismatches() -> Iterator[str]:
    """One line for each."""
    for match in Match.objects.order_by("pk").iterator():
        for fault in (*_match_faults(match), *kind_of(match).faults(match)):
            yield f"match {match.code}: {fault}"


def _match_faults(match: Match) -> Iterator[str]:
    deals = {turn.number: turn.deal for turn in match.deals.select_related("deal")}
    for number, deal in deals.items():
        is_kept = deal.sealed_until == match.closes_at and deal.state == Deal.Visibility.SECRET
        if match.is_sealed and not match.is_closed and not is_kept:
            yield f"deal {number} is not sealed"
    if match.entrants.present().count() > match.most_entrants:
        yield "it has too many entrants"
    attempts = results.with_games(Attempt.objects.filter(entrant__match=match))
    for attempt in attempts.select_related("entrant__player", "game__player"):
        for fault in (*_game_faults(attempt, deals.get(attempt.number)), *_copy_faults(attempt)):
            yield f"game {attempt.game_id}: {fault}"


def _game_faults(attempt: Attempt, deal: Deal | None) -> Iterator[str]:
    game, entrant, match = attempt.game, attempt.entrant, attempt.entrant.match
    # Part of the way through a sign-in, one of the two is still the guest's.
    owners = {each and (each.joining_id or each.pk) for each in (game.player, entrant.player)}
    if len(owners) > 1:
        yield "it is not its entrant's"
    if not deal or game.deal_id not in (deal.pk, deal.merged_into_id):
        yield "it is not on the match's deal"
    if game.match_code != match.code:
        if not (game.ended_at and match.opens_at and game.ended_at <= match.opens_at):
            yield "it was neither dealt in the match nor brought to it"
        return
    if (game.rule, game.scoring, game.allows_undo) != (
        match.rule,
        match.scoring,
        match.allows_undo,
    ):
        yield "its terms are not the match's"
    if not match.opens_at or game.dealt_at < match.opens_at:
        yield "it was dealt before the match opened"
    off = HELP - {Action.Kind.UNDO, Action.Kind.REDO} if match.allows_undo else HELP
    if game.actions.filter(kind__in=off).exists():
        yield "it had help that the match does not allow"


def _copy_faults(attempt: Attempt) -> Iterator[str]:
    if attempt.version != attempt.game.version:  # Then no page reads the copy.
        return
    try:
        due = results.from_logs([attempt])[attempt.pk]
    except (ValueError, KeyError):
        yield "its log cannot be read"
        return
    for name in results.STORED_FIELDS:
        if (stored := getattr(attempt, name)) != (expected := getattr(due, name)):
            yield f"{name} differs from its log ({stored}, not {expected})"
