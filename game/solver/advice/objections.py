"""Why a hint passes over a tempting move. Where no reason can be shown, none is given."""

from typing import NamedTuple

from game.rules import DRAW, REDEAL, Card, Move, Position, legal_moves, play, split_move
from game.rules.cards import SUITS, is_red, rank_of
from game.rules.dead_end import reachable_stock_cards
from game.rules.moves import fits_column
from game.rules.reasons import Objection, PassedOver


class Choice(NamedTuple):
    """What the advice aims for, and how the other cards did."""

    aim: Card | None  # None for a draw that shows new cards.
    to_home: bool
    weighed: frozenset[Card]  # Those whose steps were tried on the samples,
    weaker: frozenset[Card]  # and of them, those that won fewer than the aim.


def passed_over(position: Position, move: Move, choice: Choice) -> PassedOver | None:
    """The most tempting move that `move` leaves unplayed, if a player would wonder why."""
    is_turn = move in (DRAW, REDEAL)
    for tempting in _tempting_moves(position):
        card, _ = split_move(tempting)
        if is_turn:
            return _objection(position, tempting, choice)
        if card != choice.aim and _uncovers(position, card):
            is_lost = all(not each.startswith(card) for each in legal_moves(play(position, move)))
            if card in choice.weaker and (is_lost or not _uncovers(position, choice.aim)):
                return PassedOver(card, Objection.WINS_LESS)
    return None


def _tempting_moves(position: Position) -> list[Move]:
    """Those that uncover a card, then those that go home or leave the waste."""
    moves = [(move, *split_move(move)) for move in legal_moves(position) if ":" in move]
    return [move for move, card, _ in moves if _uncovers(position, card)] + [
        move for move, card, target in moves if target is None or card in position.waste[-1:]
    ]


def _uncovers(position: Position, card: Card | None) -> bool:
    return any(column.down and column.up[0] == card for column in position.columns)


def _objection(position: Position, tempting: Move, choice: Choice) -> PassedOver:
    (card, target), rule, aim = split_move(tempting), position.rule, choice.aim
    if aim:
        after = play(position, tempting)
        if aim not in reachable_stock_cards(after):
            return PassedOver(card, Objection.SHIFTS_PACKETS)
        if not choice.to_home and _has_place(position, aim) and not _has_place(after, aim):
            return PassedOver(card, Objection.HOLDS_IT if target is None else Objection.TAKES_PLACE)
    if card in choice.weighed:
        is_weaker = card in choice.weaker
        return PassedOver(card, Objection.WINS_LESS if is_weaker else Objection.NO_BETTER)
    if rule.passes is None:
        if rule.draw > 1 and not aim and len(position.waste) % rule.draw == 0:
            return PassedOver(card, Objection.LOOK_FIRST)
        if rule.draw == 1 and card in position.waste:
            return PassedOver(card, Objection.NOT_NEEDED)
    if target is None and card not in position.waste and _may_hold_a_card(position, card):
        return PassedOver(card, Objection.MAY_HOLD_A_CARD)
    return PassedOver(card, Objection.NONE)


def _has_place(position: Position, card: Card) -> bool:
    return any(fits_column(card, column) for column in position.columns)


def _may_hold_a_card(position: Position, card: Card) -> bool:
    """Whether a card that would lie on this one is still far from its own foundation."""
    other_suits = (suit for suit in SUITS if is_red(f"A{suit}") != is_red(card))
    return any(position.height(suit) < rank_of(card) - 2 for suit in other_suits)
