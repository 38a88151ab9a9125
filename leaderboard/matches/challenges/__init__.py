"""A challenge: one deal, open for a week to anyone with the link."""
