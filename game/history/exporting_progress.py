"""A player's daily deals and collections, for their download."""

from typing import Any

from django.dispatch import receiver

from accounts import days
from accounts.models import Player
from accounts.signals import data_requested
from game.curation import catalogue, streaks


@receiver(data_requested)
def progress_sections(*, player: Player, **signal: Any) -> dict[str, Any]:
    record = streaks.record_of(player)
    begun = catalogue.listed_collections(player).filter(won__gt=0)
    return {
        "daily_deals": {
            "streak": record.streak(days.today()),
            "longest_streak": record.longest_streak,
            "finished_months": [f"{month:%Y-%m}" for month in record.finished_months],
        },
        "daily_wins": (
            {"day": win.day, "rule": win.rule, "game": win.game_id, "kept_streak": win.keeps_streak}
            for win in record.wins
        ),
        "collections": begun.values("title", "rule", "size", "won").iterator(),
    }
