"""A family's or a club's own room. See docs/rooms.md."""
