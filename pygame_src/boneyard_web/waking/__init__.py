"""Wakes a closed page, by web push through an ntfy relay or by ntfy's own app."""

KIND = "alarm"  # of record
