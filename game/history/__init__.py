"""Finished games: review, statistics, export, merging, removal and verification."""
