"""Clubs: signed-in members, a round each week, and a season's table."""
