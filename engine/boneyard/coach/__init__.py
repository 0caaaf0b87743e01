"""Hints and reviews, from the player's own View. The same View always gets the same answer."""
