"""Where the `boneyard` process starts. It sets up Ctrl-C before it imports the rest."""

_INTERRUPTED = 130  # what a shell reports for a program that SIGINT ended


def launch() -> int:
    """Run the command line, and return the exit status."""
    try:
        from boneyard_cli import interrupts

        interrupts.end_at_once()
        from boneyard_cli import main, streams

        streams.guard()
        return main.main()
    except KeyboardInterrupt:
        return _INTERRUPTED
