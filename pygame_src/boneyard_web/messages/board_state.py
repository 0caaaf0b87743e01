"""What this device remembers of a board."""

from typing import Any, NamedTuple

from boneyard_web.storage import schema as check
from boneyard_web.storage.options import read_name

KIND = "board:"
MAX_DRAFT = 10_000  # a draft may be too long to send, and still be worth keeping


class Bookmark(NamedTuple):
    """The last message that a player has seen."""

    player: str  # an id
    when: int
    id: str


class BoardState(NamedTuple):
    opened: bool = False  # until it is, the page does not contact the server
    bookmarks: tuple[Bookmark, ...] = ()
    muted: tuple[str, ...] = ()
    signature: str = ""  # the name under which the guest last wrote
    # The first release's one draft for the whole device, until a player takes it up.
    to: str = ""
    draft: str = ""

    def merged(self, other: "BoardState") -> "BoardState":
        """With a backup's, but for `opened`: each device chooses whether to contact the server."""
        marks = sorted({*self.bookmarks, *other.bookmarks}, key=lambda mark: (mark.when, mark))
        latest = {mark.player: mark.when for mark in marks}
        drafted = self if self.draft else other
        return BoardState(
            self.opened,
            tuple(mark for mark in marks if mark.when == latest[mark.player]),
            tuple(sorted({*self.muted, *other.muted})),
            self.signature or other.signature,
            drafted.to,
            drafted.draft,
        )


def write_state(state: BoardState) -> str:
    return check.write_document(**state._asdict())


def read_state(source: str) -> BoardState:
    get = check.read_document(source).get
    return BoardState(
        check.flag(get("opened"), "'opened'"),
        check.each(get("bookmarks"), "the bookmarks", _read_bookmark),
        check.each(get("muted"), "the muted names", read_name),
        read_name(get("signature")),
        check.text(get("to"), "the name", MAX_DRAFT),
        check.text(get("draft"), "the draft", MAX_DRAFT),
    )


def _read_bookmark(value: Any) -> Bookmark:
    player, when, message_id = check.row(value, "a bookmark", 3)
    return Bookmark(read_name(player), check.moment(when), check.token(message_id))
