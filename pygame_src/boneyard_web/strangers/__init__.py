"""Finding a game with anyone. See docs/anyone.md."""
