"""Matches: a rule, sealed deals and entrants. Each kind of match is a package in this one."""
