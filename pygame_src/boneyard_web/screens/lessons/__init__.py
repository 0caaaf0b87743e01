"""A short guided hand for each family of game."""
