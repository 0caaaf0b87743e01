"""A message, and what a board needs from the place that keeps them."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from boneyard.core.phrases import Phrase
from boneyard_web.database import schema as check
from boneyard_web.database.schema import Document, read_name

MAX_TEXT = 500  # characters
MAX_MESSAGES = 200  # shown at first. A shared board has no more than these.


class Message(NamedTuple):
    when: int
    id: str  # the writer's, so that a message sent twice shows once
    author: str
    to: str  # empty for everyone
    text: str


class Feed(Protocol):
    @property
    def messages(self) -> tuple[Message, ...]:
        """Oldest first."""

    @property
    def status(self) -> str:
        """Why they may not be up to date, or nothing."""

    @property
    def has_earlier(self) -> bool: ...

    def connect(self) -> None: ...
    def show_earlier(self) -> None: ...

    def send(self, message: Message, done: Callable[[Phrase | None], object]) -> None:
        """`done` is given the cause if it failed."""


def read_message(document: Document) -> Message:
    get = document.get
    message = Message(
        check.moment(get("when")),
        check.token(get("id")),
        read_name(get("author")),
        read_name(get("to")),
        check.text(get("text"), "the text", MAX_TEXT),
    )
    check.require(bool(message.author.strip() and message.text.strip()), "the author or the text")
    return message
