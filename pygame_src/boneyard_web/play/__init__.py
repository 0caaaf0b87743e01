"""The game in progress, and the dealer who holds it."""
