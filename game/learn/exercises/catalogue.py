"""Every exercise, by its key."""

import re

from game.learn.exercises.exercise import Exercise
from game.learn.exercises.lessons import LESSONS
from game.learn.exercises.packets import LEVELS, SEEDS, puzzle
from game.learn.exercises.tutorial import SCENES


def find_exercise(key: str) -> Exercise | None:
    if match := re.fullmatch(r"packets-(\d)-(\d{1,3})", key):
        level, seed = map(int, match.groups())
        return puzzle(level, seed) if level in LEVELS and seed < SEEDS else None
    return LESSONS.get(key) or SCENES.get(key)
