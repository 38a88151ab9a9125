"""The cards that block each other for good, with every card known.

A card leaves its place for a foundation or for one of its two parents. Take a set of cards in which
each has a lower card of its suit, and each free parent, beneath a card of the set. None of them can
be the first to move, so none ever does. Kings need no parent, and are left out.
"""

from typing import NamedTuple

from game.rules import CARDS, Card, Position
from game.rules.cards import KING, builds_on, rank_of, suit_of


class Block(NamedTuple):
    card: Card
    parents: tuple[Card, ...]  # Those that are buried. If it is only one, `twin` holds the other.
    twin: Card | None
    lower: Card  # Buried too, and must go home before it.
    hides: tuple[Card, ...]  # The cards beneath it that the blockade waits for.


def blockade(position: Position) -> tuple[Block, ...]:
    """A smallest such set, or nothing: most lost positions have no proof as short as this."""
    beneath: dict[Card, tuple[Card, ...]] = {}
    for down, up in position.columns:
        pile = (*down, *up[:1])
        beneath |= {card: pile[:at] for at, card in enumerate(pile) if rank_of(card) != KING}
    holds = {up[at - 1]: up[at] for _, up in position.columns for at in range(1, len(up))}

    def blocks(cards: set[Card]) -> dict[Card, Block]:
        while True:
            buried = {card for lid in cards for card in beneath[lid]}
            found = {c: block for c in sorted(cards) if (block := _block(c, buried, holds))}
            if len(found) == len(cards):
                return found
            cards = set(found)

    stuck = blocks(set(beneath))
    for card in list(stuck):
        stuck = blocks(set(stuck) - {card}) or stuck
    wanted = {card for block in stuck.values() for card in (*block.parents, block.lower)}
    return tuple(
        block._replace(hides=tuple(card for card in beneath[block.card] if card in wanted))
        for block in stuck.values()
    )


def _block(card: Card, buried: set[Card], holds: dict[Card, Card]) -> Block | None:
    parents = [parent for parent in CARDS if builds_on(card, parent)]
    free = [parent for parent in parents if parent not in buried]
    lower = _buried_lower(card, buried)
    if lower is None or len(free) == len(parents):
        return None
    twin = holds.get(free[0]) if free else None
    # A twin that cannot go home keeps the one free parent, as it has no other to hop to.
    if free and not (twin and _buried_lower(twin, buried)):
        return None
    return Block(card, tuple(parent for parent in parents if parent in buried), twin, lower, ())


def _buried_lower(card: Card, buried: set[Card]) -> Card | None:
    lower = (c for c in buried if suit_of(c) == suit_of(card) and rank_of(c) < rank_of(card))
    return min(lower, key=rank_of, default=None)
