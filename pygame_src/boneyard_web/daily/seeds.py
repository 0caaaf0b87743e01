"""Deals in which the play matters, as printed by tests/benchmarks/daily.py."""

SEEDS = {
    "dominoes": "1 2 3",
    "fives": "1 2 3",
    "deltas": "1 2 3",
    "partners": "1 2 3",
    "draw": "1 2 3",
    "train": "1 2 3",
    "dominican": "1 2 3",
}
