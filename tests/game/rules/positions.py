"""Small random positions, late enough in a game for a plain search to finish."""

from dataclasses import replace
from random import Random

from game.rules import RANKS, STOCK_RULES, SUITS, Column, arrange
from game.rules.cards import builds_on

# Every card that could be played is buried in the waste, so the unseen ones cannot matter.
DEAD_WITH_A_STOCK = arrange(
    STOCK_RULES["d1p1"],
    ["KS", "KC", "KH", "KD", "JS | TS", "JC | TC", "JH | TH"],
    stock="JD",
    waste="9C 9D 9H 9S QC QD QH QS TD",
)


def late_position(seed, *, hidden, lowest=7):
    random = Random(seed)
    cards = [rank + suit for suit in SUITS for rank in RANKS[random.randint(lowest, lowest + 3) :]]
    random.shuffle(cards)
    columns = []
    for _ in range(random.randint(4, 7) if hidden else random.randint(1, 4)):
        down = [cards.pop() for _ in range(random.randint(0, hidden)) if len(cards) > 1]
        up = [cards.pop()] if cards else []
        while up and (fits := [c for c in cards if builds_on(c, up[-1])]) and random.random() < 0.7:
            cards.remove(fits[0])
            up.append(fits[0])
        columns.append(f"{' '.join(down)} | {' '.join(up)}")
    rule, cut = random.choice(list(STOCK_RULES.values())), random.randint(0, len(cards))
    return arrange(
        rule,
        columns,
        stock=" ".join(cards[:cut]),
        waste=" ".join(cards[cut:]),
        redeals=random.randrange(rule.passes or 4),
    )


def with_cards_swapped(position, swaps):
    def swap(pile):
        return tuple(swaps.get(card, card) for card in pile)

    columns = tuple(Column(swap(down), up) for down, up in position.columns)
    return replace(position, columns=columns, stock=swap(position.stock))


def with_unseen_cards_shuffled(position, random):
    unseen = sorted(position.unseen_cards)
    shuffled = random.sample(unseen, len(unseen))
    return with_cards_swapped(position, dict(zip(unseen, shuffled, strict=True)))
