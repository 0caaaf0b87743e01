"""What can be said for a move, in each family of games. The coach picks from these."""
