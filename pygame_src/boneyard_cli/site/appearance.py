"""The styles and the symbols: what the first paint needs of each, and what can come with Python."""

import re
from pathlib import Path
from typing import NamedTuple

# Those of the static page: the home screen, the rules and the loader.
FIRST_STYLES = (
    "00-tokens.css",
    "10-base.css",
    "11-controls.css",
    "12-pages.css",
    "20-tiles.css",
    "40-home.css",
    "40-pictures.css",
    "41-rules.css",
    "70-easy.css",
    "90-loader.css",
)

_COMMENT_OR_INDENT = re.compile(r"(?ms)\s*/\*.*?\*/|^ +")
_SYMBOL = re.compile(r'(?s) *<symbol id="([^"]+)".*?</symbol>\n')


class Split(NamedTuple):
    first: str
    later: str


def split_styles(folder: Path) -> Split:
    """The later sheet has the first one's files too and takes its place, so their order holds."""
    sheets = {
        path.name: _COMMENT_OR_INDENT.sub("", path.read_text(encoding="utf-8"))
        for path in sorted(folder.glob("[!.]*.css"))
    }
    first = (sheet for name, sheet in sheets.items() if name in FIRST_STYLES)
    return Split("\n".join(first), "\n".join(sheets.values()))


def split_symbols(icons: str, page: str) -> Split:
    """Two pictures: of the symbols that the static page uses, and of the rest."""
    used = set(re.findall(r'<use href="#([^"]+)"', page))
    return Split(
        _SYMBOL.sub(lambda found: found[0] if found[1] in used else "", icons),
        _SYMBOL.sub(lambda found: "" if found[1] in used else found[0], icons),
    )
