"""The coach's side of a review: what only a game's own player is shown."""
