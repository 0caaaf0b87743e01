"""The lessons in strategy, and the names by which routes and saves know their positions."""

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

    course: Course
    number: int  # from 1
    drill: Drill

    @property
    def is_guided(self) -> bool:
        return self.number <= len(self.course.guided)


def stops_of(name: str) -> dict[str, Stop]:
    """The first has the course's own name, and the others their numbers too."""
    course = COURSES[name]
    numbered = enumerate((*course.guided, *course.alone), start=1)
    return {name + f"-{n}" * (n > 1): Stop(course, n, drill) for n, drill in numbered}


STOPS = {name: stop for course in COURSES for name, stop in stops_of(course).items()}
