#!/usr/bin/env python3
"""The `boneyard` command, run from a checkout with nothing installed."""

import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("boneyard: Python 3.11 or later is needed")

ROOT = Path(__file__).resolve().parent
sys.path[:0] = [str(ROOT / "engine"), str(ROOT / "pygame_src")]

if __name__ == "__main__":
    from boneyard_cli.main import main

    sys.exit(main())
