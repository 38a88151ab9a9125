from django.apps import AppConfig


class GameConfig(AppConfig):
    name = "game"

    def ready(self) -> None:
        # For their receivers
        from game.curation import batches  # noqa: F401
        from game.history import copies, exporting, exporting_progress, merging, removing  # noqa: F401
        from game.history.analysis import receivers as analysis_receivers  # noqa: F401
        from game.history.analysis import turns  # noqa: F401
        from game.history.record import receivers  # noqa: F401
