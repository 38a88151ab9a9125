"""Where a good player would put a card that has several places. Only face-up cards decide."""

from game.rules.cards import Card, builds_on, rank_of, suit_of
from game.rules.moves import (
    DRAW,
    REDEAL,
    Move,
    column_of,
    fits_column,
    fits_foundation,
    legal_moves,
    split_move,
)
from game.rules.position import Position


def best_places_first(position: Position) -> list[Move]:
    """The legal moves, with each card's in the order in which one tap tries them."""
    moves = legal_moves(position)
    cards = [move[:2] for move in moves]
    if len(set(cards)) == len(cards):  # As in most positions.
        return moves
    return sorted(moves, key=lambda move: _drawbacks(position, move))


def _drawbacks(position: Position, move: Move) -> tuple[int, ...]:
    if move in (DRAW, REDEAL):
        return (3,)
    card, target = split_move(move)
    if target is None:
        return (2 if _is_wanted_in_a_column(position, card) else 0,)
    column = position.columns[target]
    if not column.up:
        return (1,)
    # Cover the card that is further from going home, and then the column that hides less.
    parent = column.up[-1]
    return 1, position.height(suit_of(parent)) - rank_of(parent), len(column.down)


def _is_wanted_in_a_column(position: Position, card: Card) -> bool:
    """Whether it would give a run that hides a card its only way out."""
    source = column_of(position, card)
    if source is not None and len(position.columns[source].up) > 1:
        return False  # It lies on a parent already, so another would change nothing.
    others = [column for index, column in enumerate(position.columns) if index != source]
    return any(
        column.down
        and builds_on(column.up[0], card)
        and not (len(column.up) == 1 and fits_foundation(position, column.up[0]))
        and not any(fits_column(column.up[0], other) for other in others)
        for column in others
    )
