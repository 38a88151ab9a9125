"""Starts games: on a fresh shuffle, on a deal that exists, or part of the way along one."""

from collections.abc import Sequence
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts import rate_limits
from accounts.models import Player
from game import rules
from game.curation import shuffling
from game.models import Action, Deal, Game
from game.play import log, vegas
from game.refusals import Stale
from game.rules import STOCK_RULES, Move, Scoring, StockRule
from game.solver import Verdict

# A reload shows the finished game again. A visit later than this gets a fresh deal.
RESULT_STAYS_FOR = timedelta(hours=1)
NO_GAME = UUID(int=0)  # As `leaving`: the table is expected to be empty.


def game_on_table(player: Player) -> Game | None:
    return player.games.select_related("deal").filter(on_table=True).first()


def current_game(*, player: Player) -> Game:
    """The game to show, dealt now if there is none. Only the player can stake Vegas money."""
    game, next_deal = game_on_table(player), player.preferences
    if game and not (game.ended_at and timezone.now() - game.ended_at > RESULT_STAYS_FOR):
        return game
    if game and next_deal.scoring == Scoring.CUMULATIVE:
        return game
    try:
        return start_shuffled(
            player=player,
            rule=STOCK_RULES[next_deal.rule],
            scoring=Scoring(next_deal.scoring),
            kind=next_deal.kind,
            leaving=game.pk if game else NO_GAME,
        )
    except Stale:  # Another tab was first.
        return player.games.select_related("deal").get(on_table=True)


def start_shuffled(
    *,
    player: Player,
    rule: StockRule,
    scoring: Scoring,
    kind: str,
    grade: str = "",
    leaving: UUID | None = None,
) -> Game:
    """A Winnable or Random deal that is shuffled for this game alone. Only the first has grades."""
    rate_limits.NEW_GAMES.spend(player.pk)
    winnable = shuffling.winnable(rule, grade) if kind == Game.Kind.WINNABLE else None
    with transaction.atomic():
        if winnable:
            deal = winnable.store()
        else:
            deal = Deal.objects.create(deck=" ".join(rules.shuffled_deck()))
        dealt_as = Game.Kind.GRADED if winnable and grade else kind
        game = _start(player, deal, rule, scoring, dealt_as, leaving)
        player.choose(rule=rule.key, scoring=scoring.value, kind=kind)
    return game


def start_chosen(
    *,
    player: Player,
    deal: Deal,
    rule: StockRule,
    scoring: Scoring,
    opening: Sequence[Move] = (),
    leaving: UUID | None = None,
) -> Game:
    """A game on a deal that exists, with the `opening` moves already made."""
    rate_limits.NEW_GAMES.spend(player.pk)
    with transaction.atomic():
        return _start(player, deal, rule, scoring, Game.Kind.CHOSEN, leaving, opening)


def restart(game: Game, *, opening: Sequence[Move] = (), leaving: UUID | None = None) -> Game:
    return start_chosen(
        player=game.player,
        deal=game.deal,
        rule=game.stock_rule,
        scoring=Scoring(game.scoring),
        opening=opening,
        leaving=leaving,
    )


def playable_deal(player: Player | None, code: str) -> Deal | None:
    """The deal with this code, if it is open to all or this player has played it."""
    allowed = Q(visibility__in=Deal.OPEN)
    if player:
        allowed |= Q(pk__in=player.games.values("deal"))
    return Deal.objects.filter(allowed, code=code).first()


@transaction.atomic
def resume(*, player: Player, game: Game) -> None:
    """Bring back a game that was set aside at sign-in. The one on the table is set aside."""
    player.lock()
    player.games.filter(on_table=True).update(on_table=False)
    player.games.filter(pk=game.pk).update(on_table=True)


def _start(
    player: Player,
    deal: Deal,
    rule: StockRule,
    scoring: Scoring,
    kind: str,
    leaving: UUID | None,
    opening: Sequence[Move] = (),
) -> Game:
    player.lock()
    run = vegas.open_run(player) if scoring is Scoring.CUMULATIVE else None
    _clear_table(player, leaving)
    if run:  # A run's deals are played one at a time, or a bad one could be left out of a total.
        _give_up(run.games.all())
    _give_up(player.games.filter(deal=deal))  # Else this game could scout for one set aside.

    game = Game(
        player=player,
        deal=deal,
        rule=rule.key,
        scoring=scoring.value,
        kind=kind,
        is_proved=deal.solutions.filter(rule=rule.key, verdict=Verdict.WON).exists(),
        met_before=player.games.filter(deal=deal).exists(),
        run=run,
    )
    game.total_before, game.ranked_total_before = vegas.totals_before(game)
    log.begin(game)
    inherited = [
        log.advance(game, Action.Kind.INHERIT, game.dealt_at, played=[move]) for move in opening
    ]
    game.save(force_insert=True)
    Action.objects.bulk_create(inherited)
    if game.met_before:
        player.choose(warned=True)
    return game


def _clear_table(player: Player, leaving: UUID | None) -> None:
    """End the game on the table. `leaving` is the one that the player was asked about."""
    on_table = player.games.filter(on_table=True)
    if leaving and leaving != (on_table.values_list("pk", flat=True).first() or NO_GAME):
        raise Stale
    _give_up(on_table)
    on_table.update(on_table=False)


def _give_up(games: QuerySet[Game]) -> None:
    for game in games.filter(status=Game.Status.PLAYING).select_for_update():
        log.record(game, Action.Kind.GIVEUP)
