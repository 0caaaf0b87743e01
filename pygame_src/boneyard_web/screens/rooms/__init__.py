"""The screens and dialogs of a room."""
