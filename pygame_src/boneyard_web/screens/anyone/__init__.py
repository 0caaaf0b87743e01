"""The screens for a game with a stranger."""
