"""Tries moves in deals that fit what a seat has seen."""
