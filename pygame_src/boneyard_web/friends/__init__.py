"""Tables that friends share, each from their own device. See docs/friends.md."""
