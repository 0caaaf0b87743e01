"""One round as text. It is written in one form, and read as people type and save it."""
