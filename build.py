#!/usr/bin/env python3
"""The `boneyard` command, run from a checkout with nothing installed."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("boneyard: Python 3.11 or later is needed")

try:
    from pathlib import Path

    ROOT = Path(__file__).resolve().parent
    sys.path[:0] = [str(ROOT / "engine"), str(ROOT / "pygame_src")]
    from boneyard_cli.launch import launch
except KeyboardInterrupt:
    sys.exit(130)

if __name__ == "__main__":
    sys.exit(launch())
