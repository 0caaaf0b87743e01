"""What the app asks of a screen."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from boneyard_web.ui.markup import Child

if TYPE_CHECKING:
    from boneyard_web.app.shell import App
    from boneyard_web.board.gestures import Gestures
    from boneyard_web.board.stage import Stage


class Screen(ABC):
    title = ""
    stage: "Stage | None" = None  # the canvas, on a screen that has one
    gestures: "Gestures | None" = None

    def __init__(self, app: "App") -> None:
        self.app = app

    @abstractmethod
    def render(self) -> Child: ...

    def slots(self) -> dict[str, Child]:
        """Content for elements of the static page, by id."""
        return {}

    @property
    def turn(self) -> str | None:
        """For `<html data-turn>`."""
        return None

    @property
    def situation(self) -> object:
        """What must be unchanged for a quick second press to act."""
        return None

    def press(self, key: str) -> bool:  # noqa: ARG002
        """Take a key, or return False to leave it to the browser."""
        return False

    def stored_elsewhere(self) -> None:  # noqa: B027
        """Another tab has changed what is stored."""

    def leave(self) -> None:  # noqa: B027
        """Stop all timers and thinking."""
