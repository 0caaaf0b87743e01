"""The playout policies' weights, as printed by tests/benchmarks/tune.py."""

CHAIN_FOR_THE_WIN = (11, 124, 0, -266, 0, 60, 180, -50, -121, -197, 273)
CHAIN_FOR_POINTS = (25, 124, 60, -200, 0, 60, 180, -50, -121, -197, 273)
TRIANGLES_FOR_THE_WIN = (0, -24, 0, 60, -120, -65, -65, -130, -240)
TRIANGLES_FOR_POINTS = (10, -24, 30, 60, -120, -30, -30, -130, -240)
