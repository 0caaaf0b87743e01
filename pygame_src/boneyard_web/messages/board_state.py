"""What this device remembers of a board."""

from typing import Any, NamedTuple

from boneyard.core.phrases import phrase
from boneyard_web.database import schema as check
from boneyard_web.database.kind import Kind, NewId, Race
from boneyard_web.database.schema import Document, read_name
from boneyard_web.storage.players import read_id


class Bookmark(NamedTuple):
    """The last message that a player has seen."""

    player: str  # an id
    when: int
    id: str


class BoardState(NamedTuple):
    board: str  # "local", or the address of a topic
    opened: bool = False  # until it is, the page does not contact the server
    bookmarks: tuple[Bookmark, ...] = ()
    muted: tuple[str, ...] = ()
    signature: str = ""  # the name under which the guest last wrote


class _Boards(Kind[BoardState]):
    name, title, race = "board", phrase("The message board's settings"), Race.LAST

    def name_of(self, state: BoardState) -> str:
        return state.board

    def read(self, document: Document) -> BoardState:
        get = document.get
        return BoardState(
            read_board(get("board")),
            check.flag(get("opened"), "'opened'"),
            check.each(get("bookmarks"), "the bookmarks", _read_bookmark),
            check.each(get("muted"), "the muted names", read_name),
            read_name(get("signature")),
        )

    def with_ids(self, state: BoardState, new_id: NewId) -> BoardState:
        marks = (mark._replace(player=new_id(mark.player)) for mark in state.bookmarks)
        return state._replace(bookmarks=tuple(marks))

    def merged(self, ours: BoardState, theirs: BoardState) -> BoardState:
        marks = sorted({*ours.bookmarks, *theirs.bookmarks}, key=lambda mark: (mark.when, mark))
        latest = {mark.player: mark.when for mark in marks}
        return ours._replace(
            bookmarks=tuple(mark for mark in marks if mark.when == latest[mark.player]),
            muted=tuple(sorted({*ours.muted, *theirs.muted})),
            signature=ours.signature or theirs.signature,
        )

    def as_restored(self, state: BoardState) -> BoardState:
        return state._replace(opened=False)


BOARDS = _Boards()


def read_board(value: Any) -> str:
    return check.text(value, "the board", 1000)


def _read_bookmark(value: Any) -> Bookmark:
    player, when, message_id = check.row(value, "a bookmark", 3)
    return Bookmark(read_id(player), check.moment(when), check.token(message_id))
