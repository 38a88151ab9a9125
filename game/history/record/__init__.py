"""A player's record: running figures and trophies, folded from their finished games."""
