"""The parts of the table at which every game is played."""
