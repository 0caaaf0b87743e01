"""Whatever a player pastes or chooses as a file: a record, a link, or something else."""

import re

from boneyard.core.phrases import phrase
from boneyard.core.refusals import RecordError
from boneyard.core.round import AnyRound
from boneyard.records.formats import FIRST_KEYS
from boneyard.records.typed import read_typed
from boneyard.records.typed.fields import read_fields, text_of
from boneyard_web.backup.format import MARK
from boneyard_web.sharing.links import read_route, seat_of
from boneyard_web.sharing.wrapping import unwrapped

# A link ends with the first character that an address would have had escaped.
_LINK = re.compile(r"(?:^|#|%23)((?:review|deal|play)=[!#-;=?-Z\\^-~]*)")
# An address escapes "=" as "%3D" or "%3d", and mail as "=3D".
_TABLE_LINK = re.compile(
    r"(?i)(?:^|#|%23)table(?:=(?-i:3D)?|%3D)(\S*(?:(?:\r?\n[a-z2-7&=-]{20,})+(?:\r?\n[a-z2-7-]+)?)?)"
)
_ROOM_LINK = re.compile(r"(?i)(?:^|#|%23)room(?:=(?-i:3D)?|%3D)([a-z2-7\s-]{0,400})")


def read_pasted(source: str | bytes) -> tuple[AnyRound, int]:
    """The round, and the seat to take. Raises ValueError, with the cause."""
    if isinstance(source, str) and _is_backup(source):  # of any length
        raise _backup_error()
    text = text_of(source)
    if _is_backup(text):
        raise _backup_error()
    routes = [unwrapped(route) for route in _LINK.findall(text.strip())]
    keys = _keys_in(text)
    if routes and not keys >= {"game", "deal"}:
        found = [(read_route(r), 0 if r.startswith("play") else seat_of(r)) for r in routes[:9]]
        if routes[9:] or any(other != found[0] for other in found):
            raise RecordError(
                phrase("this holds {links} links to games: paste only one", links=len(routes))
            )
        return found[0]
    if not keys and re.search("https?://", text):
        raise RecordError(
            phrase("this link holds no game: a game's link has #review= or #deal= in it")
        )
    if not keys and text.strip():
        raise RecordError(
            phrase("this is neither a record, which has 'game:' and 'deal:', nor a link")
        )
    return read_typed(text), 0


def room_route_in(text: str) -> str | None:
    found = _ROOM_LINK.search(text.strip())
    return "room=" + "".join(found[1].split()) if found else None


def table_route_in(text: str) -> str | None:
    """The route of a table with friends. Mail may have broken so long a link into lines."""
    found = _TABLE_LINK.search(text.strip())
    return "table=" + "".join(found[1].split()) if found else None


def _is_backup(text: str) -> bool:
    return re.search(rf'"kind"\s*:\s*"{MARK}"', text) is not None


def _backup_error() -> RecordError:
    return RecordError(
        phrase("this is a backup, not a record: choose its file with Restore, below")
    )


def _keys_in(text: str) -> set[str]:
    """The keys of a record. A repeated key still makes it a record, for the reader to refuse."""
    try:
        return set(read_fields(text, FIRST_KEYS)[0])
    except RecordError:
        return {"game", "deal"}
