"""How the solver is compiled and how many searches run at once. It knows nothing of cards."""
