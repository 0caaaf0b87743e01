"""The daily deal: which it is, and how a player has done in each."""
