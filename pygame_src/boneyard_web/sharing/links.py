"""Games that travel in the address's fragment, which no server ever sees."""

import re

from boneyard.core.notation import excerpt
from boneyard.core.round import AnyRound
from boneyard.records.reader import MAX_BYTES, read_round
from boneyard_web.sharing.codes import LinkError, read_code, write_code

MAX_ROUTE = 3 * MAX_BYTES + len("play=")  # a record with every byte escaped

_PUNCTUATION = ".,;:!?)]>*_'\" \n"  # of the sentence around a link, which chat programs take in


def deal_route(played: AnyRound, seat: int = 0) -> str:
    return _route("deal", played, seat)


def review_route(played: AnyRound, seat: int = 0) -> str:
    return _route("review", played, seat)


def read_route(route: str) -> AnyRound:
    """Raises ValueError, with the cause and the place."""
    if len(route) > MAX_ROUTE:
        raise LinkError(f"the link is too long: a record is at most {MAX_BYTES // 1024} KB")
    name, _, value = route.partition("=")
    if name == "play":
        return read_round(_unescape(value))
    if name not in ("deal", "review"):
        raise LinkError(f"{excerpt(route)} is not a link to a game")
    played = read_code(_parts(value)[0])
    if (seat := seat_of(route)) >= played.rules.players:
        raise LinkError(f"the link asks for seat {seat} in a game for {played.rules.players}")
    if name == "review" and played.outcome is None:
        raise LinkError(f"the game is not over after move {len(played.steps)}, so it has no review")
    return played


def seat_of(route: str) -> int:
    """Whose review it is, or who plays on."""
    # A link that has been through a web page may have "&amp;" for "&".
    parts = [part.lower().removeprefix("amp;") for part in _parts(route)[1:]]
    for part in parts:
        if part.startswith("seat") and part not in ("seat", "seat="):
            if not re.fullmatch("seat=[0-9]", part):
                value = excerpt(part.removeprefix("seat="))
                raise LinkError(f"the link's seat is {value}, not a number from 0 to 3")
            return int(part[-1])
    if parts and ("seat=".startswith(parts[-1]) or "amp;".startswith(parts[-1])):
        raise LinkError("the link is cut off after its code, where it names the seat")
    return 0


def _route(name: str, played: AnyRound, seat: int) -> str:
    return f"{name}={write_code(played)}" + (f"&seat={seat}" if seat else "")


def _parts(text: str) -> list[str]:
    return _unescape(text).decode(errors="replace").rstrip(_PUNCTUATION).split("&")


def _unescape(text: str) -> bytes:
    """urllib.parse would do this, but the page would have to download it."""
    if re.search("%[0-9A-Fa-f]?$", text):
        raise LinkError(f"the link is cut off in an escape, after {len(text)} characters")
    escaped = text.encode(errors="replace")
    return re.sub(rb"%([0-9A-Fa-f]{2})", lambda found: bytes([int(found[1], 16)]), escaped)
