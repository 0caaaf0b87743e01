"""Finished games, records and backups."""
