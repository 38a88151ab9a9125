"""What a finished game did for its player's rank, or why it did nothing."""

from dataclasses import dataclass

from accounts.models import Player
from game.curation import catalogue
from game.models import Action, Deal, Game
from game.play.log import HELP
from game.rules import Scoring
from leaderboard import ranking
from leaderboard.boards import Board, Period, deal_board
from leaderboard.filters import Filters
from leaderboard.models import HiddenPlayer, Win
from leaderboard.recording import wins_earned

HELP_NAMES: dict[str, str] = {
    Action.Kind.NEXT: "Show next move",
    Action.Kind.PLAYOUT: "Play it out",
}


@dataclass(frozen=True, slots=True)
class Rank:
    where: str
    url: str  # Empty for the board of a deal that has no page yet.
    number: int
    out_of: int
    is_this_win: bool  # Otherwise another of the player's wins holds the place.


@dataclass(frozen=True, slots=True)
class Standing:
    why_not: str = ""
    ranks: tuple[Rank, ...] = ()
    is_guests: bool = False  # The ranks are those that the win would take.
    time_ms: int | None = None  # On the boards, if the table's clock shows another.


@dataclass(frozen=True, slots=True)
class Hidings:
    """What the admins have taken off the boards."""

    reason: str = ""  # For all of the player's wins.
    wins: tuple[Win, ...] = ()  # Hidden one by one.


def standing_of(game: Game) -> Standing:
    win = next(wins_earned(Game.objects.filter(pk=game.pk)), None)
    if win is None:
        return Standing(why_not=_why_unranked(game))
    time_ms = other_time_ms(win, game)
    if game.player.is_guest:
        where, url, board = _boards(game)[0]
        would_be = Rank(where, url, ranking.rank(board, win), ranking.size(board) + 1, True)
        return Standing(ranks=(would_be,), is_guests=True, time_ms=time_ms)
    if hidden := _why_hidden(game):
        return Standing(why_not=hidden)
    ranks = []
    for where, url, board in _boards(game):
        if row := ranking.row_of(board, game.player):
            page = f"&page={row.page_number}" if url and row.page_number > 1 else ""
            is_this_win = row.game_id == game.pk
            ranks.append(Rank(where, url + page, row.rank, ranking.size(board), is_this_win))
    return Standing(ranks=tuple(ranks), time_ms=time_ms)


def other_time_ms(win: Win, game: Game) -> int | None:
    """The win's time on the boards, unless the table's clock reads the same to the second."""
    return None if win.time_ms // 1000 == game.elapsed_ms // 1000 else win.time_ms


def hidings_of(player: Player, deal: Deal | None = None) -> Hidings:
    wins = player.wins.filter(deal=deal) if deal else player.wins.all()
    hiding = HiddenPlayer.objects.filter(player=player).first()
    return Hidings(
        hiding.reason if hiding else "", tuple(wins.exclude(hidden_reason="").order_by("-won_at"))
    )


def who_else_watches(game: Game) -> str:
    """Who can watch a finished game's replay by way of the leaderboard, shared or not."""
    if not any(wins_earned(Game.objects.filter(pk=game.pk))):
        return ""
    if game.player.is_guest:
        return "If you sign in, this win ranks, and then anyone can watch it from the leaderboard."
    if hidden := _why_hidden(game):
        return f"{hidden} Admins can still watch it."
    return "This win ranks, so anyone can watch it from the leaderboard, shared or not."


def _why_unranked(game: Game) -> str:
    if game.status == Game.Status.PRACTICE:
        return "You used Play it out, so this game is practice and does not rank."
    if game.status != Game.Status.WON:
        return "Only a win ranks on the leaderboard."
    if game.met_before:
        return "You had met this deal before, and only a first attempt ranks."
    first_help = game.actions.filter(kind__in=HELP).earliest("version")
    name = HELP_NAMES.get(first_help.kind, first_help.get_kind_display())
    return f"You used {name}, so this win is assisted and does not rank."


def _why_hidden(game: Game) -> str:
    if hiding := HiddenPlayer.objects.filter(player=game.player).first():
        return f"An admin has taken your wins off the leaderboard: “{hiding.reason}”"
    if win := Win.objects.filter(game=game).exclude(hidden_reason="").first():
        return f"An admin has taken this win off the leaderboard: “{win.hidden_reason}”"
    return ""


def _boards(game: Game) -> list[tuple[str, str, Board]]:
    """Those to tell the player about, the chief one first."""
    scoring, rule = Scoring(game.scoring), game.stock_rule
    if game.kind not in Game.MAIN_BOARD_KINDS:
        url = f"/deals/{game.deal.code}/?scoring={scoring}&rule={rule.key}"
        url = url if catalogue.deal_with_a_page(game.player, game.deal.code) else ""
        return [("on this deal’s board", url, deal_board(scoring, rule, game.deal_id))]
    words = {Period.ALL: "on the all-time board", Period.WEEK: "this week", Period.TODAY: "today"}
    filters = {where: Filters(scoring, rule, period) for period, where in words.items()}
    return [(where, chosen.url, chosen.board) for where, chosen in filters.items()]
