"""How each kind of tile is shown, handled and spoken of."""
