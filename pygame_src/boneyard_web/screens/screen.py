"""What the app asks of a screen."""

from abc import ABC, abstractmethod
from typing import ClassVar

from boneyard_web.board.gestures import Gestures
from boneyard_web.board.stage import Stage
from boneyard_web.screens.context import Context
from boneyard_web.ui.markup import Child, Command


class Screen(ABC):
    name: ClassVar[str]  # for `<html data-screen>`
    stage: Stage | None = None  # the canvas, on a screen that has one
    gestures: Gestures | None = None

    def __init__(self, context: Context) -> None:
        self.context = context

    def refresh(self) -> None:  # noqa: B027
        """Before each `render`: read what is stored, and put the scene on the stage."""

    @abstractmethod
    def render(self) -> Child:
        """It changes nothing."""

    def inserts(self) -> dict[str, Child]:
        """Content for elements of the static page, by id."""
        return {}

    @property
    def title(self) -> str:
        return ""

    @property
    def turn(self) -> str | None:
        """For `<html data-turn>`."""
        return None

    @property
    def period(self) -> str:
        """The classic's own look that it wears, if any: for `<html data-period>` and the canvas."""
        return ""

    @property
    def is_busy(self) -> bool:
        """It waits a moment for the database, and the page stays as it is until then."""
        return False

    @property
    def situation(self) -> object:
        """What gives presses their meaning, on a screen where that can change by itself."""
        return None

    def perform(self, *commands: Command) -> None:
        """For a screen whose markup holds commands."""
        raise TypeError(f"nothing performs {commands!r}")

    def press(self, key: str) -> bool:  # noqa: ARG002
        """Take a key, or return False to leave it to the browser."""
        return False

    def open_messages(self) -> None:
        self.context.open_messages()

    def stored_elsewhere(self) -> None:  # noqa: B027
        """Another tab, or a backup, has changed what is stored."""

    def translate(self) -> None:  # noqa: B027
        """The language has changed: word afresh whatever is kept as text."""

    def leave(self) -> None:  # noqa: B027
        """Stop all timers and thinking."""
