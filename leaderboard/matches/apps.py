from importlib import import_module

from django.apps import AppConfig

from game.templatetags import slots


class MatchesConfig(AppConfig):
    name = "leaderboard.matches"

    def ready(self) -> None:
        for module in ("receivers", "merging", "removing", "exporting", "challenges.kind"):
            import_module(f"{self.name}.{module}")
        for slot in ("news", "challenge", "replay", "result-lead", "result-next", "result-link"):
            slots.fill(slot, f"matches/slots/_{slot.replace('-', '_')}.html")
