"""The puzzles."""

LINES = """
"""
