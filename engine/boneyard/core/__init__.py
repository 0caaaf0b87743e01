"""What every game has in common: tiles, moves, rules, rounds and matches."""
