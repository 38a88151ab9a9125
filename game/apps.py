from django.apps import AppConfig


class GameConfig(AppConfig):
    name = "game"

    def ready(self) -> None:
        from game.history import exporting, merging, removing  # noqa: F401 (for their receivers)
