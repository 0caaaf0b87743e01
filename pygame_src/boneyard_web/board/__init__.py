"""From what a seat can see to shapes on the board."""
