"""The one rule for presses: a press acts only on what the player has had time to see.

What it lands on must have been there, and meant the same, when they took aim. That was a glance
ago. For a repeat, at one spot or on one key, it was before the first press.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from boneyard_web.board.shapes import FINGER, Box

GLANCE_MS = 300  # nobody can call off a press for what has changed within this time
REPEAT_MS = 1200  # a slow thumb's second tap can come a second after its first
SLIP = 12  # in pixels: how far a finger wanders while it means to keep still

ENTER = "Enter"  # and Space: they press whatever has the focus


class Control(NamedTuple):
    """Something to press, as it is at one moment."""

    element: Any
    meaning: object  # it changes whenever a press would do something else
    box: Box = Box(0, 0, 0, 0)

    def is_as(self, other: "Control | None") -> bool:
        return other is not None and self[:2] == other[:2]


class Sight(NamedTuple):
    """The page, just before it changed."""

    when: float  # it changed
    controls: Sequence[Control]
    focus: Control | None = None


class Press(NamedTuple):
    when: float  # in milliseconds, by the event's own clock, which a busy page cannot delay
    button: str  # which key or mouse button, or the finger
    on: Control
    place: complex | None = None  # in the window, unless it is a key


class Presses:
    def __init__(self) -> None:
        self.last: Press | None = None  # that acted
        self._controls: Sequence[Control] = ()  # as they were before it
        self._lifted_at: complex | None = None
        self._shown_at = 0.0  # when what it did could first be seen
        self._surprises: list[Sight] = []

    def surprised(self, sight: Sight) -> None:
        """The page has changed by itself, as when the computer moves."""
        recent = (each for each in self._surprises if sight.when - each.when < REPEAT_MS)
        self._surprises = [*recent, sight]

    def admit(self, press: Press, controls: Sequence[Control] = ()) -> bool:
        """One that is turned away does not prolong the wait, so steady tapping gets through."""
        if self._repeats_unseen(press) or any(_took_over(press, s) for s in self._surprises):
            return False
        self.acted(press, controls)
        return True

    def acted(self, press: Press, controls: Sequence[Control] = ()) -> None:
        self.last, self._controls, self._lifted_at = press, controls, press.place
        self._shown_at, self._surprises = press.when, []

    def is_repeat(self, press: Press) -> bool:
        first = self.last
        if not (first and first.when <= press.when < self._shown_at + REPEAT_MS):
            return False
        if press.place is None:  # many people end whatever they type with Enter
            return first.place is None and press.button in (first.button, ENTER)
        return press.button == first.button and self._is_near(press.place)

    def ended(self, when: float, place: complex | None = None) -> None:
        """A repeat is timed from when the page has answered, and may land where a finger lifted."""
        self._shown_at, self._lifted_at = when, place

    def hovered(self, place: complex) -> None:
        """A mouse that has been away has been aimed afresh."""
        if self.last and self.last.place is not None and not self._is_near(place):
            self.last = None

    def forget(self) -> None:
        """The player has moved the focus or the board, and so is looking."""
        self.last, self._surprises = None, []

    def _repeats_unseen(self, press: Press) -> bool:
        first, place = self.last, press.place
        if not (first and self.is_repeat(press)) or press.on.is_as(first.on):
            return False
        if place is None or first.place is None:
            return True
        # A neighbour that has stayed put may be meant, unless the finger has hardly moved.
        has_moved = first.on.element is None or abs(place - first.place) > SLIP
        return not (has_moved and _was_there(press.on, place, self._controls))

    def _is_near(self, place: complex) -> bool:
        ends = self.last and self.last.place, self._lifted_at
        return any(end is not None and abs(place - end) < FINGER for end in ends)


def _took_over(press: Press, sight: Sight) -> bool:
    """Whether what is pressed has only just taken the place of something else."""
    if press.when - sight.when >= GLANCE_MS:
        return False
    if press.place is None:
        return press.button == ENTER and sight.focus is not None and not press.on.is_as(sight.focus)
    was_taken = any(control.box.holds(press.place) for control in sight.controls)
    return was_taken and not _was_there(press.on, press.place, sight.controls)


def _was_there(now: Control, place: complex, before: Sequence[Control]) -> bool:
    """A browser gives a tap to a button close by, so the place may be outside it."""
    return any(
        now.is_as(then) and (then.box == now.box or then.box.holds(place)) for then in before
    )
