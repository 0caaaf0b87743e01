"""A short guided hand for each game, and lessons in strategy."""
