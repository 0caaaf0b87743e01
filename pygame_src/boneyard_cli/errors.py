"""The one error that a command reports without a traceback."""


class CommandError(Exception):
    """A command cannot go on. The message is one line, and names the cause."""
