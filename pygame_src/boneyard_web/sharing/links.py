"""Games that travel in the address's fragment, which no server ever sees."""

import re
from typing import NamedTuple
from urllib.parse import unquote_to_bytes

from boneyard.core.phrases import excerpt, phrase
from boneyard.core.round import AnyRound
from boneyard.games.variants import MOST_PLAYERS
from boneyard.records import typed
from boneyard.records.reader import MAX_BYTES
from boneyard_web.sharing.codes import LinkError, read_code, seat_in, write_code
from boneyard_web.sharing.wrapping import unwrapped
from boneyard_web.ui.long_codes import broken_up, joined

MAX_ROUTE = 3 * MAX_BYTES + len("play=")  # a record with every byte escaped


class Bookmark(NamedTuple):
    """It follows the route of a review that a match's summary opened, to outlast a reload."""

    move: int  # 0 for none
    summary: str  # its route

    def __str__(self) -> str:
        return f"&move={self.move}&back={self.summary}"


def without_bookmark(route: str) -> tuple[str, Bookmark | None]:
    found = re.search(r"&move=([0-9]{1,4})&back=((?:match=|[a-z]+=summary-)[\w-]+)$", route)
    return (route[: found.start()], Bookmark(int(found[1]), found[2])) if found else (route, None)


def deal_route(played: AnyRound, seat: int = 0) -> str:
    return f"deal={broken_up(write_code(played, seat))}"


def review_route(played: AnyRound, seat: int = 0) -> str:
    return f"review={broken_up(write_code(played, seat))}"


def read_route(route: str) -> AnyRound:
    """Raises ValueError, with the cause and the place."""
    if len(route) > MAX_ROUTE:
        raise LinkError(
            phrase("the link is too long: a record is at most {size} KB", size=MAX_BYTES // 1024)
        )
    name, _, value = route.partition("=")
    if name == "play":
        return typed.read_typed(_unescape(value))
    if name not in ("deal", "review"):
        raise LinkError(phrase("{text} is not a link to a game", text=excerpt(route)))
    played = read_code(_parts(route)[0])
    if (seat := seat_of(route)) >= played.rules.players:
        reason = phrase("the link asks for seat {seat} in a game for {players}")
        raise LinkError(reason.given(seat=seat, players=played.rules.players))
    if name == "review" and played.outcome is None:
        reason = phrase("the game is not over after move {number}, so it has no review")
        raise LinkError(reason.given(number=len(played.steps)))
    return played


def seat_of(route: str) -> int:
    """Whose review it is, or who plays on. Links of earlier releases name it after the code."""
    code, *fields = _parts(route)
    parts = [field.lower() for field in fields]
    for part in parts:
        if part.startswith("seat") and part not in ("seat", "seat="):
            if not re.fullmatch("seat=[0-9]", part):
                reason = phrase("the link's seat is {text}, not a number from 0 to {last}")
                text = excerpt(part.removeprefix("seat="))
                raise LinkError(reason.given(text=text, last=MOST_PLAYERS - 1))
            return int(part[-1])
    if parts and ("seat=".startswith(parts[-1]) or "amp;".startswith(parts[-1])):
        raise LinkError(phrase("the link is cut off after its code, where it names the seat"))
    return seat_in(code)


def _parts(route: str) -> list[str]:
    value = _unescape(unwrapped(route).partition("=")[2]).decode(errors="replace")
    return joined(value).split("&")


def _unescape(text: str) -> bytes:
    if re.search("%[0-9A-Fa-f]?$", text):
        reason = phrase("the link is cut off in an escape, after {length} characters")
        raise LinkError(reason.given(length=len(text)))
    return unquote_to_bytes(text.encode(errors="replace"))
