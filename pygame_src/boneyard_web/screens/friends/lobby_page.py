"""What the lobby says and offers, round its little table."""

from typing import NamedTuple

from boneyard_web.ui.markup import Child


class Page(NamedTuple):
    heading: str
    words: str
    body: Child = None
    buttons: Child = None
