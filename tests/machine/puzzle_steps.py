"""Puzzles, for the state machine."""

from collections import Counter

from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule

from game.puzzles import verification
from game.puzzles.models import Puzzle
from tests.game.puzzles.solving import RIGHT, WRONG, shuffles_give

browsers, flags = st.integers(0, 1), st.booleans()


class PuzzleSteps:
    @rule(who=browsers, twice=flags, is_right=flags)
    def answer_a_puzzle(self, who, twice, is_right):
        browser = self._at_table(who, fresh=True)
        with shuffles_give():
            first, last = browser.post("/puzzles/next/", {}, twice=twice)
        if last.status_code != 302 or browser.get(last.url).context["played_at"]:
            return  # A mistake of their own came first, whose answer the model cannot know.
        assert first.url == last.url
        assert not browser.person.puzzles.get(last.url), "A solved puzzle came back."
        move = RIGHT if is_right else WRONG
        browser.post(f"{last.url}actions/", {"move": move}, twice=twice, htmx=True)
        browser.person.puzzles[last.url] = is_right

    @invariant()
    def each_answered_puzzle_is_with_its_player(self):
        rows = Puzzle.objects.exclude(answered_at=None).select_related("player__user")
        assert Counter(
            (
                row.get_absolute_url(),
                row.player.user.username if row.player.user else "",
                row.is_solved,
            )
            for row in rows
        ) == Counter(
            (path, person.name, is_solved)
            for person in self._people()
            for path, is_solved in person.puzzles.items()
        )
        assert list(verification.mismatches()) == []
