"""A solver with no ideas in it, and positions small enough for it."""

from dataclasses import replace

from game.rules import CARDS, SUITS, Column, Position, legal_moves, play
from game.rules.cards import builds_on, rank_of, suit_of


def can_be_won(start, limit):
    """Try every legal move in every position. None if there are more than `limit` positions."""
    seen, pending = set(), [start]
    while pending and len(seen) < limit:
        position = pending.pop()
        if position.is_won:
            return True
        key = frozenset(position.columns), position.stock, position.waste, position.redeals_left
        if key not in seen:
            seen.add(key)
            following = (play(position, move) for move in legal_moves(position))
            pending += sorted(following, key=lambda after: after.cards_home)
    return None if pending else False


def late_position(rule, random):
    """Uneven foundations, cramped columns, and a stock at any point of any pass."""
    heights = [random.randint(5, 10) for _ in SUITS]
    cards = [card for card in CARDS if rank_of(card) > heights[SUITS.index(suit_of(card))]]
    random.shuffle(cards)
    row = [cards.pop() for _ in range(random.randint(2, 8))]
    piles = [[] for _ in range(7)]
    used = random.choice((2, 3, 7, 7))
    for index, card in enumerate(cards):
        piles[index if index < used else random.randrange(min(used, 3))].append(card)
    columns = []
    for pile in piles:
        down, up = pile[:-1], pile[-1:]
        while down and builds_on(up[0], down[-1]):
            up.insert(0, down.pop())
        columns.append(Column(tuple(down), tuple(up)))
    cut = random.randint(0, len(row))
    position = Position(rule, tuple(columns), tuple(row[cut:]), tuple(row[:cut]), tuple(heights))
    return replace(position, redeals=random.randrange(rule.passes or 2))


def wander(position, random, moves):
    """The position after some legal moves chosen at random, take-backs and all."""
    for _ in range(moves):
        if choices := legal_moves(position):
            position = play(position, random.choice(choices))
    return position
