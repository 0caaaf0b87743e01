"""Weights from self-play, as written by tests/benchmarks/instinct.py."""
