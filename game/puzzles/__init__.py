"""A player's mistakes, and traps from our own shuffles, as positions to solve: docs/coach.md."""
