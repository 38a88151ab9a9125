"""The cards that block each other for good, with every card known.

A card leaves its place for a foundation or for one of its two parents. Take a set of cards in which
each has a lower card of its suit, and each free parent, beneath a card of the set. None of them can
be the first to move, so none ever does. At a dead end no such proof is needed: nothing can move.
"""

from enum import Enum, auto
from typing import NamedTuple

from game.rules import CARDS, Card, Position, has_no_moves_left
from game.rules.cards import KING, builds_on, make_card, rank_of, suit_of


class Where(Enum):
    FACE_DOWN = auto()
    COVERED = auto()
    STOCK = auto()
    HOME = auto()


class Need(NamedTuple):
    card: Card
    where: Where
    under: Card | None = None


class Block(NamedTuple):
    card: Card
    parents: tuple[Need, ...]  # A King has none.
    lower: Need  # It must go home first. The card itself, if that is next and is covered.
    hides: tuple[Card, ...] = ()  # The cards beneath it that the blockade waits for.


def blockade(position: Position) -> tuple[Block, ...]:
    """A few such cards, or nothing: before its dead end, a loss seldom has so short a proof."""
    blocks = _proved(position) or (_at_dead_end(position) if has_no_moves_left(position) else [])
    needs = [n for b in blocks for n in (*b.parents, b.lower) if n.where is Where.FACE_DOWN]
    return tuple(
        block._replace(hides=tuple(sorted({n.card for n in needs if n.under == block.card})))
        for block in blocks
    )


def _proved(position: Position) -> list[Block]:
    beneath: dict[Card, tuple[Card, ...]] = {}
    for down, up in position.columns:
        pile = (*down, *up[:1])
        beneath |= {card: pile[:at] for at, card in enumerate(pile) if rank_of(card) != KING}

    def stuck_among(cards: set[Card]) -> dict[Card, Block]:
        while True:
            buried = {card: lid for lid in sorted(cards) for card in beneath[lid]}
            found = {c: block for c in sorted(cards) if (block := _block(position, c, buried))}
            if len(found) == len(cards):
                return found
            cards = set(found)

    stuck = stuck_among(set(beneath))
    for card in list(stuck):
        stuck = stuck_among(set(stuck) - {card}) or stuck
    return list(stuck.values())


def _block(position: Position, card: Card, buried: dict[Card, Card]) -> Block | None:
    def need(wanted: Card) -> Need:
        is_buried = wanted in buried
        return (
            Need(wanted, Where.FACE_DOWN, buried[wanted]) if is_buried else _find(position, wanted)
        )

    lower, parents = _buried_lower(card, buried), _parents(card)
    free = [parent for parent in parents if parent not in buried]
    if lower is None or free == parents:
        return None
    # A twin that cannot go home keeps the one free parent, as it has no other to hop to.
    if free and not ((twin := _lying_on(position, free[0])) and _buried_lower(twin, buried)):
        return None
    return Block(card, tuple(map(need, parents)), need(lower))


def _buried_lower(card: Card, buried: dict[Card, Card]) -> Card | None:
    lower = (c for c in buried if suit_of(c) == suit_of(card) and rank_of(c) < rank_of(card))
    return min(lower, key=rank_of, default=None)


def _at_dead_end(position: Position) -> list[Block]:
    """The fewest columns that hide one another's parents, or else the one that hides most."""
    blocks = {}
    for down, up in sorted(position.columns, key=lambda column: -len(column.down)):
        if down:
            suit, parents = suit_of(up[0]), tuple(_find(position, p) for p in _parents(up[0]))
            lower = _find(position, make_card(position.height(suit) + 1, suit))
            blocks[up[0]] = Block(up[0], parents, lower)

    def hiders(block: Block) -> list[Card]:
        return [n.under for n in block.parents if n.under and n.where is Where.FACE_DOWN]

    def chain(first: Block) -> list[Block]:
        found = [first]
        for block in found:
            found += [
                blocks[lid] for lid in dict.fromkeys(hiders(block)) if blocks[lid] not in found
            ]
        return found

    chains = [chain(block) for block in blocks.values() if hiders(block)]
    return min(chains, key=len, default=list(blocks.values())[:1])


def _parents(card: Card) -> list[Card]:
    return [parent for parent in CARDS if builds_on(card, parent)]


def _lying_on(position: Position, card: Card) -> Card | None:
    return next((up[up.index(card) + 1] for _, up in position.columns if card in up[:-1]), None)


def _find(position: Position, card: Card) -> Need:
    for down, up in position.columns:
        if card in down:
            return Need(card, Where.FACE_DOWN, up[0])
    if cover := _lying_on(position, card):
        return Need(card, Where.COVERED, cover)
    return Need(card, Where.STOCK if card in position.stock + position.waste else Where.HOME)
