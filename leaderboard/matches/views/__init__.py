"""Find the match and the player, check the form, call a service, render."""
