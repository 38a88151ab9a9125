"""Who is playing: users, guests, their settings, and how fast they may ask."""

import klondike_site.old_paths  # noqa: F401 (moved modules import by their old paths too)
