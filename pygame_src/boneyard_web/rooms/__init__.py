"""A family's or a club's own room. See docs/rooms.md."""

KIND = "room"  # of record. With this, the page can see that it has none, and load no more.
