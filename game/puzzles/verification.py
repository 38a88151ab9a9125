"""Checks each puzzle against the game that it came from. It does not judge the moves again."""

from collections.abc import Iterator

from django.core.exceptions import ObjectDoesNotExist

from game import rules
from game.coach.layouts import as_seen
from game.play import log
from game.puzzles.models import Puzzle


def mismatches() -> Iterator[str]:
    puzzles = Puzzle.objects.filter(player__deleted_at=None).select_related("game__deal")
    for puzzle in puzzles.iterator(chunk_size=50):
        try:
            faults = list(_faults(puzzle))
        except (LookupError, TypeError, ValueError, ObjectDoesNotExist):
            faults = ["does not replay"]
        yield from (f"puzzle {puzzle.pk}: it {fault}" for fault in faults)


def _faults(puzzle: Puzzle) -> Iterator[str]:
    rules.replay(puzzle.position, puzzle.mistake.way)
    rules.play(puzzle.position, puzzle.mistake.played)
    if puzzle.is_solved and not puzzle.answered_at:
        yield "is solved, but has no answer"
    game, before = puzzle.game, puzzle.number - 1
    if game and (as_seen(log.position_after(game, before)), game.line[before]) != (
        puzzle.position,
        puzzle.mistake.played,
    ):
        yield "is not from its game"
