"""What chat programs and mail add to a link, and take for a part of it."""

import re
from urllib.parse import unquote

# A query, a bracket, a quote or the next word. A long run after a space is more of the link.
_AFTER = re.compile(r"""[?#"<>()\[\]|]|\s(?![0-9A-Za-z]{20})""")
# Up to the last character that a link of ours has, even one that is cut off.
_BEFORE_PUNCTUATION = re.compile(r".*[0-9A-Za-z&=%]", re.DOTALL)
_PUNCTUATION = ".,;:!?*_~'`"
_OWN_FIELDS = ("seat", "key", "game", "move=", "back=")


def unwrapped(route: str) -> str:
    """The route as it was sent. One that is cut off stays so."""
    if route.startswith("play="):
        return _unwrapped_record(route)
    # A link that has been through a web page may have "&amp;" for "&".
    text = unquote(route).replace("&amp;", "&")
    first, *fields = _AFTER.split(text, maxsplit=1)[0].split("&")
    own = (each for each in fields if "=" not in each or each.lower().startswith(_OWN_FIELDS))
    link = _BEFORE_PUNCTUATION.match("&".join([first, *own]))
    return link[0] if link else ""


def _unwrapped_record(route: str) -> str:
    """It may hold any character that is escaped. A bracket stays if the link opened it."""
    route = re.split(r"[?&]\w+=", route, maxsplit=1)[0].rstrip(_PUNCTUATION)
    return route if route.count("(") >= route.count(")") else route.rstrip(")" + _PUNCTUATION)
