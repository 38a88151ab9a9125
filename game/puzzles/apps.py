from django.apps import AppConfig

from game.templatetags import slots


class PuzzlesConfig(AppConfig):
    name = "game.puzzles"

    def ready(self) -> None:
        from game.puzzles import receivers  # noqa: F401

        slots.fill("history", "puzzles/_history_slot.html")
        slots.fill("history-without-games", "puzzles/_history_without_games_slot.html")
