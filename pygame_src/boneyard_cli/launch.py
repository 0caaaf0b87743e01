"""Where the `boneyard` process starts. It imports nothing until Ctrl-C is seen to."""

INTERRUPTED = 130


def launch() -> int:
    """Run the command line, and return the exit status."""
    try:
        from boneyard_cli import interrupts

        interrupts.end_at_once()
        from boneyard_cli import main, streams

        streams.guard()
        return main.main()
    except KeyboardInterrupt:
        return INTERRUPTED
