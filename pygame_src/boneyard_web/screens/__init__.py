"""A module or a folder for each screen. A screen is imported when it is first shown."""
