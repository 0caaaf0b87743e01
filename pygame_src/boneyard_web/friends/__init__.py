"""Tables that friends share, each from their own device. See docs/friends.md."""

KIND = "table"  # of record. With this, the page can see that it has none, and load no more.
