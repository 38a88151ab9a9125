"""A game in progress: dealing, a player's actions, the log, help and Vegas runs."""

from game.play.actions import MAX_ACTIONS, OTHER_ACTIONS, Kind, act, available_actions, why_not

__all__ = ["MAX_ACTIONS", "OTHER_ACTIONS", "Kind", "act", "available_actions", "why_not"]
