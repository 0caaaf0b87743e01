"""One module for each screen. A screen is imported when it is first shown."""
