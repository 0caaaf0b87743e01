"""The screens and dialogs of tables with friends."""
