"""Inviting someone whom this browser has played, with no link to send."""
