from importlib import import_module

from django.apps import AppConfig


class MatchesConfig(AppConfig):
    name = "leaderboard.matches"

    def ready(self) -> None:
        import_module("leaderboard.matches.receivers")
        import_module("leaderboard.matches.challenges.kind")
