"""Positions for the reader to play. They are stateless: a key and the moves so far say it all."""
