from importlib import import_module

from django.apps import AppConfig

from game.templatetags import slots


class LeaderboardConfig(AppConfig):
    name = "leaderboard"

    def ready(self) -> None:
        import_module("leaderboard.receivers")
        slots.fill("deal", "leaderboard/_deal_slot.html")
        slots.fill("history", "leaderboard/_hidings.html")
        slots.fill("history", "leaderboard/_own_page_slot.html")
        slots.fill("replay", "leaderboard/_replay_slot.html")
        slots.fill("watchers", "leaderboard/_watchers_slot.html")
