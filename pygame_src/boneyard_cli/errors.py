"""The one error that a command reports without a traceback."""


class CommandError(Exception):
    """A command cannot go on. The message is one line, and names the cause."""


def one_line(error: Exception) -> str:
    """Its message, in which a file's name or a record's text may have put any character."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in str(error))
