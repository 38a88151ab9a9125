"""The site as a whole: settings, routes, error replies, serving and the `klondike` command."""

from klondike_site import old_paths  # noqa: F401 (moved modules import by their old paths too)
