"""What one player is writing on a board, and has sent there."""

from typing import NamedTuple

from boneyard.core.phrases import phrase
from boneyard_web.database import schema as check
from boneyard_web.database.kind import Owned, Race
from boneyard_web.database.schema import Document
from boneyard_web.messages.board_state import read_board
from boneyard_web.messages.message import MAX_MESSAGES, Message, read_message
from boneyard_web.storage.players import read_id

MAX_DRAFT = 10_000  # a draft may be too long to send, and still be worth keeping


class Draft(NamedTuple):
    player: str  # an id
    board: str
    author: str | None = None  # None for the player's usual name
    to: str = ""
    text: str = ""
    attempt: Message | None = None  # sent, and not yet known to have arrived
    sent: tuple[str, ...] = ()  # the ids of this player's latest messages

    def sending(self, message: Message) -> "Draft":
        return self._replace(attempt=message, sent=_latest(*self.sent, message.id))

    def delivered(self) -> "Draft":
        """The text stays if the next message has been started."""
        is_done = self.attempt is not None and self.attempt.text == self.text.strip()
        return (self._replace(author=None, text="") if is_done else self)._replace(attempt=None)


class _Drafts(Owned[Draft]):
    name, title, race = "draft", phrase("A draft of a message"), Race.LAST

    def name_of(self, draft: Draft) -> str:
        return f"{draft.player}:{draft.board}"

    def write(self, draft: Draft) -> Document:
        return draft._asdict() | {"attempt": draft.attempt and draft.attempt._asdict()}

    def read(self, document: Document) -> Draft:
        get, author, attempt = document.get, document.get("author"), document.get("attempt")
        return Draft(
            read_id(get("player")),
            read_board(get("board")),
            None if author is None else check.text(author, "the author", MAX_DRAFT),
            check.text(get("to"), "the name", MAX_DRAFT),
            check.text(get("text"), "the draft", MAX_DRAFT),
            None if attempt is None else read_message(check.mapping(attempt, "the message")),
            check.each(get("sent"), "the sent messages", check.token, MAX_MESSAGES),
        )

    def merged(self, ours: Draft, theirs: Draft) -> Draft:
        """A backup's text may have been sent since."""
        is_newer = not ours.text and set(ours.sent) <= set(theirs.sent)
        kept = theirs if is_newer and theirs.text else ours
        return kept._replace(sent=_latest(*theirs.sent, *ours.sent))


DRAFTS = _Drafts()


def _latest(*ids: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(ids))[-MAX_MESSAGES:]
