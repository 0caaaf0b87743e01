"""Reads a site's list of relays, which carry the moves of tables with friends."""

import re
from urllib.parse import urlsplit

DEFAULTS = (
    "wss://nos.lol",
    "wss://relay.primal.net",
    "wss://nostr.mom",
    "wss://nostr.oxtr.dev",
    "wss://nostr.data.haus",
    "https://ntfy.sh",
)
MOST = 10  # a phone sends every move to each, and keeps a connection to each
LOOPBACK = ("127.0.0.1", "localhost")

# Only what is safe, as it stands, inside a content security policy and an HTML attribute.
_RELAY = re.compile(
    r"(?P<scheme>wss?|https?)://(?P<host>[a-z0-9-]+(?:\.[a-z0-9-]+)*)(?::(?P<port>\d{1,5}))?"
    r"(?P<path>(?:/[\w.~%+@-]+)*)/*",
    re.ASCII | re.IGNORECASE,
)
_USUAL_PORTS = {"ws": 80, "http": 80, "wss": 443, "https": 443}
# Lists are pasted from JSON, Markdown and chat as well.
_WRAPPING = "\"'`‘’“”[]<>\u200b\ufeff"


def read(text: str) -> tuple[str, ...]:
    """Each relay once, in one spelling, with no last slash. Raises ValueError with the cause."""
    words = [word for part in re.split(r"[\s,;]+", text) if (word := part.strip(_WRAPPING))]
    if not words:
        raise ValueError("the list is empty: give URL,URL…, default or off")
    if {word.lower() for word in words} == {"off"}:
        return ()
    relays = tuple(dict.fromkeys(relay for word in words for relay in _meant_by(word)))
    if len(relays) > MOST:
        raise ValueError(f"there are {len(relays)} relays, and the most is {MOST}")
    return relays


def origin(relay: str) -> str:
    parts = urlsplit(relay)
    return f"{parts.scheme}://{parts.netloc}"


def _meant_by(word: str) -> tuple[str, ...]:
    if word.lower() == "off":
        raise ValueError("off cannot be in a list with relays")
    return DEFAULTS if word.lower() == "default" else (_address(word),)


def _address(word: str) -> str:
    if not (found := _RELAY.fullmatch(word)):
        raise ValueError(f"{word!r} is not wss://HOST (Nostr) or https://HOST (ntfy)")
    scheme, host, path = found["scheme"].lower(), found["host"].lower(), found["path"]
    port = int(found["port"] or _USUAL_PORTS[scheme])
    if not 1 <= port <= 65535:
        raise ValueError(f"{word!r} must have a port from 1 to 65535")
    if scheme in ("ws", "http") and host not in LOOPBACK:
        raise ValueError(f"{word!r} must use {scheme}s, or browsers will block it")
    if host == "ntfy.sh" and path:  # on another server, a path may be where ntfy is
        raise ValueError(f"{word!r} must have no topic: each table makes its own")
    return f"{scheme}://{host}{'' if port == _USUAL_PORTS[scheme] else f':{port}'}{path}"
