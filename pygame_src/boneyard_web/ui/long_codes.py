"""Hyphens in a link's code. Chat programs end a link at about 300 letters and digits in a row."""

import re

_RUN = 160  # whole groups of base 32, so that even the first run shows a table's format


def broken_up(code: str) -> str:
    return "-".join(code[start : start + _RUN] for start in range(0, len(code), _RUN))


def joined(text: str) -> str:
    """Any other hyphen stays, to be seen as damage."""
    return re.sub(f"(?<![0-9A-Za-z])([0-9A-Za-z]{{{_RUN}}})-", r"\1", text)
