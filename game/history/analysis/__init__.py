"""The coach's stored analysis of a finished game: see docs/review.md."""
