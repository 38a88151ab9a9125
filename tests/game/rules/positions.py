"""Small random positions, late enough in a game for a plain search to finish."""

from random import Random

from game.rules import RANKS, STOCK_RULES, SUITS, arrange
from game.rules.cards import builds_on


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
