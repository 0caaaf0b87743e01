"""The daily deal: which it is, and how a player has done in each."""

KIND = "daily"  # of record. With this, the page can see that it has none, and load no more.
