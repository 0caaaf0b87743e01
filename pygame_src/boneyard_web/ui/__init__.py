"""What all screens are made of: markup, widgets, dialogs, text and sounds."""
