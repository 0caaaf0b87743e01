"""Rounds as links, and what is pasted or sent."""
