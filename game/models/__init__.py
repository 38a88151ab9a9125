from game.models.curation import Collection, CollectionEntry, Daily, Job
from game.models.deals import Deal, Grade, Solution
from game.models.games import Action, Game, Mark, Review, VegasRun, Viewing

__all__ = [
    "Action",
    "Collection",
    "CollectionEntry",
    "Daily",
    "Deal",
    "Game",
    "Grade",
    "Job",
    "Mark",
    "Review",
    "Solution",
    "VegasRun",
    "Viewing",
]
