"""How many shuffles can be won: the measurement, and its figures."""
