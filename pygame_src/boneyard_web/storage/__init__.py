"""What a player has done and chosen, as kinds of record. See docs/storage.md."""
