"""Checks the page as it stands against WCAG 2.2 AA, with axe-core."""

from pathlib import Path

import pytest

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
COLOUR_RULES = ["color-contrast", "link-in-text-block"]  # A theme changes colours alone.


def assert_accessible(page, themes=("light", "dark")):
    if not AXE.is_file():
        pytest.skip("ACCESSIBILITY NOT CHECKED: run `npm ci` to install axe-core")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())  # The content policy would refuse a script tag.
    for theme in themes:
        page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        options = {
            "runOnly": TAGS if theme == themes[0] else COLOUR_RULES,
            "resultTypes": ["violations"],
        }
        violations = page.evaluate("async o => (await axe.run(o)).violations", options)
        found = [
            f"{violation['id']} at {node['target']}: {node['failureSummary']}"
            for violation in violations
            for node in violation["nodes"]
        ]
        assert not found, f"{page.url} in the {theme} theme:\n" + "\n".join(found)
