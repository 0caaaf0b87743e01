"""Deals that no one device can read. It knows nothing of games. See docs/sealed.md."""
