"""What is remembered of recent reviews, so that one that is left can be taken up again."""

from boneyard_web.play.contest import Seat
from boneyard_web.screens.analysis import Analysis

_MOST_KEPT = 20


class ReviewNotes:
    def __init__(self) -> None:
        self.move = 1  # the last one shown; moves count from 1
        self.has_moved = False  # or else it goes to the worst mistake, as each is found
        self.analysis: Analysis | None = None
        self.seats: tuple[Seat, ...] | None = None
        self.way_back = ""
        self.is_being_retried = False


class Reviews:
    def __init__(self) -> None:
        self._notes: dict[str, ReviewNotes] = {}

    def notes(self, route: str) -> ReviewNotes:
        self._notes[route] = self._notes.pop(route, ReviewNotes())
        if len(self._notes) > _MOST_KEPT:
            del self._notes[next(iter(self._notes))]
        return self._notes[route]

    def forget_analyses(self) -> None:
        """Their reasons hold the seats' names, in the language of the time."""
        for notes in self._notes.values():
            notes.analysis = None
