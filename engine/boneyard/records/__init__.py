"""One round as text."""
