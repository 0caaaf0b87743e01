"""What one player is writing on a board, and has sent there."""

from typing import NamedTuple

from boneyard_web.messages.board_state import MAX_DRAFT
from boneyard_web.messages.message import MAX_MESSAGES, Message, read_message, write_message
from boneyard_web.storage import schema as check

KIND = "draft:"


class Draft(NamedTuple):
    to: str = ""
    text: str = ""
    attempt: Message | None = None  # sent, and not yet known to have arrived
    sent: tuple[str, ...] = ()  # the ids of this player's latest messages

    def sending(self, message: Message) -> "Draft":
        return self._replace(attempt=message, sent=_latest(*self.sent, message.id))

    def delivered(self) -> "Draft":
        """The text stays if the next message has been started."""
        is_done = self.attempt is not None and self.attempt.text == self.text.strip()
        return self._replace(text="" if is_done else self.text, attempt=None)

    def merged(self, other: "Draft") -> "Draft":
        """With a backup's, whose text may have been sent since."""
        is_newer = not self.text and set(self.sent) <= set(other.sent)
        kept = other if is_newer and other.text else self
        return kept._replace(sent=_latest(*other.sent, *self.sent))


def write_draft(draft: Draft) -> str:
    attempt = write_message(draft.attempt) if draft.attempt else None
    return check.write_document(**draft._asdict() | {"attempt": attempt})


def read_draft(source: str) -> Draft:
    get = check.read_document(source).get
    attempt = get("attempt")
    return Draft(
        check.text(get("to"), "the name", MAX_DRAFT),
        check.text(get("text"), "the draft", MAX_DRAFT),
        None if attempt is None else read_message(check.text(attempt, "the message", MAX_DRAFT)),
        check.each(get("sent"), "the sent messages", check.token, MAX_MESSAGES),
    )


def _latest(*ids: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(ids))[-MAX_MESSAGES:]
