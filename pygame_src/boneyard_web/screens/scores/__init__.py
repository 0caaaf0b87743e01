"""Players and their scores."""
