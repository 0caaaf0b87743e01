"""Positions with one move that is clearly best."""
