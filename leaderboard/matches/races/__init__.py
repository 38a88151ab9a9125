"""A race: one deal, dealt to all at one instant. See docs/races.md."""
