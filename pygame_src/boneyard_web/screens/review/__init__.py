"""A finished round, move by move, with the coach's verdicts."""
