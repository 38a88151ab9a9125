"""The game: its rules, its solver, and the table that people play on."""

import klondike_site.old_paths  # noqa: F401 (moved modules import by their old paths too)
