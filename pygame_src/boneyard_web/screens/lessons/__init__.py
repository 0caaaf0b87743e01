"""A short guided hand for each game."""
