"""Find the club through its member, check the form, call a service, render."""
