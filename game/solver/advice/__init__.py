"""What the search can tell a player: a hint, how easy a deal is, and where a game was lost."""

from game.solver.advice.aims import Advice, advise

__all__ = ["Advice", "advise"]
