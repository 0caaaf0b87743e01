"""The lessons in strategy, and the names by which routes and saves know their positions."""

from collections.abc import Container
from typing import NamedTuple

from boneyard_web.screens.lessons.strategy import blocking, counting, partner, passes, suits
from boneyard_web.screens.lessons.strategy.drill import Course, Drill

COURSES = {
    "suits": suits.COURSE,
    "passes": passes.COURSE,
    "helping": partner.COURSE,
    "when-to-block": blocking.COURSE,
    "counting": counting.COURSE,
}


class Stop(NamedTuple):
    """A position, and its place in its course."""

    course_name: str
    number: int  # from 1
    drill: Drill

    @property
    def course(self) -> Course:
        return COURSES[self.course_name]

    @property
    def is_guided(self) -> bool:
        return self.number <= len(self.course.guided)


def stops_of(name: str) -> dict[str, Stop]:
    """The first has the course's own name, and the others their numbers too."""
    course = COURSES[name]
    numbered = enumerate((*course.guided, *course.alone), start=1)
    return {name + f"-{n}" * (n > 1): Stop(name, n, drill) for n, drill in numbered}


def left_in(name: str, learned: Container[str]) -> list[str]:
    """The positions of that course that are still to be done."""
    return [stop for stop in stops_of(name) if f"lesson:{stop}" not in learned]


STOPS = {name: stop for course in COURSES for name, stop in stops_of(course).items()}
