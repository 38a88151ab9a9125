"""The settings, with the one that only the game can check: the next deal's scoring."""

from typing import Any

from django import forms

from accounts.preferences import Preferences
from accounts.views.settings import PreferencesForm
from game.models import choices
from game.rules import Mode, Scoring
from game.rules.scoring import VEGAS_STAKE
from game.words import dollars


class SettingsForm(PreferencesForm):
    scoring = forms.ChoiceField(
        label="Scoring of the next deal",
        choices=choices.SCORINGS,
        widget=forms.RadioSelect,
        required=False,
        help_text=(
            f"Vegas stakes {dollars(VEGAS_STAKE)} on each deal,"
            " and fixes the passes: one in Turn 1, three in Turn 3."
        ),
    )

    @classmethod
    def values_of(cls, preferences: Preferences) -> dict[str, Any]:
        mode = Mode.nearest(preferences.rule, preferences.scoring)
        return super().values_of(preferences) | _stored(mode)

    def to_store(self, changed: dict[str, Any]) -> dict[str, Any]:
        others = {name: value for name, value in changed.items() if name != "scoring"}
        if not changed.get("scoring"):
            return others
        mode = Mode.nearest(self.initial["rule"], self.initial["scoring"])
        return others | _stored(mode.scored_as(Scoring(changed["scoring"])))


def _stored(mode: Mode) -> dict[str, str]:
    return {"rule": mode.rule.key, "scoring": mode.scoring.value}
