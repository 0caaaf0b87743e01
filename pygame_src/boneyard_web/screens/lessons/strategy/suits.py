"""Counting a suit."""

from boneyard.core.phrases import phrase
from boneyard_web.screens.lessons.strategy import claims
from boneyard_web.screens.lessons.strategy.drill import Choice, Course, Drill

COURSE = Course(
    phrase("Counting a suit"),
    guided=(
        Drill(
            "dominican",
            (
                "0-5 2-2 2-3 3-5 3-6 4-6 5-6",
                "0-0 1-2 1-3 1-4 2-5 3-4 6-6",
                "0-1 0-6 1-1 2-4 3-3 4-4 4-5",
                "0-2 0-3 0-4 1-5 1-6 2-6 5-5",
            ),
            "6-6 6-0 6-2 2-2 0-0 2-4 4-0 0-5 5-2 0-1 1-6 2-3 3-1 1-1 1-5 6-5 pass 5-4 5-5",
            (claims.SUIT.given(number=5, laid=6), claims.LEAVE_OWN_END),
            {
                "4-6": Choice(
                    "pass pass pass 5-3 3-4 4-4 pass 6-3",
                    (claims.OWN_END.given(number=5), claims.WINS),
                ),
                "5-3": Choice(
                    "4-1 3-3 3-0 pass 1-2 pass 0-2",
                    (claims.NO_OWN_END, claims.MAY_LOSE.given(lost=108, all=210)),
                ),
            },
        ),
        Drill(
            "dominican",
            (
                "1-4 1-5 1-6 2-5 3-4 4-5 5-6",
                "0-5 1-3 2-3 2-4 3-3 3-6 4-6",
                "0-0 0-3 0-6 1-2 2-2 2-6 3-5",
                "0-1 0-2 0-4 1-1 4-4 5-5 6-6",
            ),
            "6-6 6-5 6-4 5-3 4-4 4-5 3-3 3-0 5-5 5-2 2-4 0-0 4-0 pass 0-5 0-6 pass 6-1 1-3 "
            "pass pass",
            (claims.SUIT.given(number=4, laid=5), claims.LEAVE_OWN_END),
            {
                "3-4": Choice(
                    "pass pass pass 4-1 pass 1-2 2-0 5-1",
                    (claims.OWN_END.given(number=4), claims.WINS),
                ),
                "5-1": Choice(
                    "3-6 1-2 2-0 pass pass 6-2 0-1 1-4 2-3", (claims.NO_OWN_END, claims.LOSES)
                ),
            },
        ),
    ),
    alone=(
        Drill(
            "dominican",
            (
                "1-4 2-5 2-6 3-4 4-4 4-6 5-6",
                "0-1 0-4 0-6 1-3 1-6 2-2 3-6",
                "0-0 0-2 0-3 1-5 2-3 4-5 6-6",
                "0-5 1-1 1-2 2-4 3-3 3-5 5-5",
            ),
            "6-6 pass 6-4 6-3 3-2 2-4 4-4 4-0 0-0 0-5 5-6 6-0 4-5 5-5 5-2 2-2 0-2 2-1",
            (claims.SUIT.given(number=2, laid=6), claims.LEAVE_OWN_END),
            {
                "1-4": Choice(
                    "pass pass pass 2-6 6-1 1-5 5-3 3-4",
                    (claims.OWN_END.given(number=2), claims.WINS),
                ),
                "2-6": Choice(
                    "1-6 pass pass pass pass",
                    (claims.NO_OWN_END, claims.MAY_LOSE.given(lost=148, all=350)),
                ),
            },
        ),
        Drill(
            "dominican",
            (
                "0-3 0-4 2-3 2-4 3-4 4-4 4-6",
                "0-6 1-3 2-2 2-5 2-6 3-5 4-5",
                "0-0 0-1 0-5 1-4 1-5 5-6 6-6",
                "0-2 1-1 1-2 1-6 3-3 3-6 5-5",
            ),
            "6-6 6-3 3-4 4-5 6-5 5-5 pass 5-3 5-0 3-3 0-4 3-1 1-5 pass 4-4 5-2 4-1 1-1 2-4 "
            "pass 1-0 0-2",
            (claims.SUIT.given(number=3, laid=5), claims.LEAVE_OWN_END),
            {
                "2-3": Choice(
                    "pass pass pass 4-6 6-2 pass 2-1 3-0",
                    (claims.OWN_END.given(number=3), claims.WINS),
                ),
                "4-6": Choice(
                    "2-2 pass 6-1 2-3 pass pass 1-2",
                    (claims.NO_OWN_END, claims.MAY_LOSE.given(lost=5, all=12)),
                ),
            },
        ),
    ),
)
