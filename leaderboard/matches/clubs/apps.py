from importlib import import_module

from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "leaderboard.matches.clubs"

    def ready(self) -> None:
        for module in ("kind", "receivers"):
            import_module(f"{self.name}.{module}")
