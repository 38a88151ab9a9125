"""Hints: a move, and why, from the cards that the player has seen and nothing else."""

from dataclasses import dataclass, replace
from typing import cast

from game.rules import (
    DRAW,
    REDEAL,
    Card,
    Column,
    Move,
    Position,
    has_no_moves_left,
    legal_moves,
    split_move,
)
from game.rules.cards import KING, builds_on, rank_of, suit_of
from game.rules.moves import column_of, fits_column, to_column, to_foundation
from game.rules.reasons import HintReason, Purpose
from game.rules.wording import say
from game.solver.advice.aims import advise, new_advice
from game.solver.runtime.slots import hold_slot
from game.solver.search.cardsets import NAMES, NO_CARD, NUMBERS
from game.solver.search.layout import write_piles
from game.solver.search.memory import Memory


@dataclass(frozen=True, init=False)
class Hint:
    move: Move | None  # None when nothing useful is left.
    reason: str  # A few words for the player, with no capital or full stop.

    def __init__(self, move: Move | None, reason: HintReason | str) -> None:
        vars(self).update(move=move, reason=say(reason), why=reason)

    @property
    def why(self) -> HintReason | str:
        """The reason as it was given. It is no field, as a hint is its move and its text."""
        return cast(HintReason | str, vars(self)["why"])


_NOTHING = HintReason(Purpose.NOTHING_LEFT)


def hint(position: Position) -> Hint:
    """One position always gets one hint. Raises SolverBusy."""
    seen = _as_seen(position)
    has_unseen_stock = bool(seen.stock) and not seen.redeals
    if seen.is_won or has_no_moves_left(seen):
        return Hint(None, _NOTHING)
    with hold_slot() as slot:
        memory, advice = slot.kept(Memory), slot.kept(new_advice)
        write_piles(memory.piles, seen)
        advice.options.unseen = sum(1 << NUMBERS[card] for card in seen.unseen_cards)
        advise(advice, memory.search)
        aim, to_home, transfer = advice.card, bool(advice.to_home), advice.transfer
    if aim == NO_CARD:
        if has_unseen_stock:
            return _turn_stock(seen, Purpose.SHOWS_NEW_CARDS)
        return Hint(None, _NOTHING)
    card = NAMES[aim]
    if card in seen.stock or card in seen.waste[:-1]:
        return _turn_stock(seen, Purpose.LEADS_TO_CARD, card)
    if transfer in (NO_CARD, aim):
        return _move(seen, card, to_home, _purpose(seen, card, to_home))
    is_home = rank_of(NAMES[transfer]) <= seen.height(suit_of(NAMES[transfer]))
    purpose = Purpose.COMES_BACK_TO_MAKE_WAY if is_home else Purpose.MAKES_WAY
    return _move(seen, NAMES[transfer], not is_home, HintReason(purpose, (card,)))


def _as_seen(position: Position) -> Position:
    """The position with its unseen cards sorted, so that nothing below can know where they are."""
    unseen = position.unseen_cards
    stand_ins = iter(sorted(unseen))

    def hide(pile: tuple[Card, ...]) -> tuple[Card, ...]:
        return tuple(next(stand_ins) if card in unseen else card for card in pile)

    columns = tuple(Column(hide(down), up) for down, up in position.columns)
    return replace(position, columns=columns, stock=hide(position.stock))


def _turn_stock(position: Position, purpose: Purpose, *cards: Card) -> Hint:
    move = DRAW if position.stock else REDEAL
    return Hint(move, HintReason(purpose, cards, passed_over=_tempting_card(position)))


def _tempting_card(position: Position) -> Card | None:
    """A card that could go home, leave the waste or uncover another at once."""
    covering = [column.up[0] for column in position.columns if column.down]
    for move in legal_moves(position):
        if move not in (DRAW, REDEAL):
            card, target = split_move(move)
            if target is None or card in (*covering, *position.waste[-1:]):
                return card
    return None


def _move(position: Position, card: Card, to_home: bool, reason: HintReason) -> Hint:
    if not to_home:
        return Hint(_to_best_column(position, card), reason)
    source = column_of(position, card)
    if source is None or (up := position.columns[source].up)[-1] == card:
        return Hint(to_foundation(card), reason)
    hop = _to_best_column(position, up[up.index(card) + 1])
    return Hint(hop, HintReason(Purpose.FREES_CARD_FOR_HOME, (card,)))


def _to_best_column(position: Position, card: Card) -> Move:
    """Of two twins, cover the one that is further from going home."""
    fitting = [i for i, column in enumerate(position.columns) if fits_column(card, column)]
    if rank_of(card) != KING:
        fitting.sort(key=lambda index: position.height(suit_of(position.columns[index].up[-1])))
    return to_column(card, fitting[0])


def _purpose(position: Position, card: Card, to_home: bool) -> HintReason:
    for column in position.columns:
        if column.up[:1] == (card,):
            return HintReason(Purpose.UNCOVERS_CARD if column.down else Purpose.EMPTIES_COLUMN)
    if to_home:
        for pile in (position.waste, *(column.up for column in position.columns)):
            if card in pile[1:]:
                return HintReason(Purpose.FREES_CARD, (pile[pile.index(card) - 1],))
        return HintReason(Purpose.BUILDS_FOUNDATION)
    if any(column.down and builds_on(column.up[0], card) for column in position.columns):
        # With both twins in reach, the next hint may give the place to either.
        in_reach = [*position.waste[-1:], *(up for c in position.columns for up in c.up[:1])]
        takers = tuple(taker for taker in in_reach if builds_on(taker, card))
        return HintReason(Purpose.MAKES_PLACE, takers)
    return HintReason(Purpose.STARTS_COLUMN if rank_of(card) == KING else Purpose.BRINGS_INTO_PLAY)
