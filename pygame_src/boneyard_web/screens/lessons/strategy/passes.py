"""Reading a pass."""

from boneyard.core.phrases import either, listed, phrase
from boneyard_web.screens.lessons.strategy import claims
from boneyard_web.screens.lessons.strategy.drill import Choice, Course, Drill

COURSE = Course(
    phrase("Reading a pass"),
    guided=(
        Drill(
            "block",
            ("0-6 1-4 2-4 3-3 3-5 3-6 5-5", "0-2 0-4 0-5 2-5 2-6 4-5 4-6"),
            "5-5 5-4 4-1 5-2 2-4 4-6 6-3 pass",
            (claims.PASSED.given(numbers=listed([1, 3])), claims.LEAVE_THEIR_LACK),
            {
                "3-3": Choice(
                    "pass 3-5 5-0 0-6",
                    (claims.MUST_PASS.given(numbers=either([1, 3])), claims.WINS),
                ),
                "3-5": Choice(
                    "5-0 0-6 6-2 pass 2-0 pass 0-4",
                    (claims.MAY_PLAY.given(number=5), claims.MAY_LOSE.given(lost=23, all=70)),
                ),
            },
        ),
        Drill(
            "block",
            ("0-0 0-4 0-5 0-6 1-4 1-6 3-4", "1-1 1-2 1-5 2-2 2-6 4-5 5-5"),
            "5-5 5-0 5-4 0-0 pass 4-3 pass 0-6 6-2 pass 2-2 pass 2-1",
            (claims.PASSED.given(numbers=listed([0, 3, 4])), claims.LEAVE_THEIR_LACK),
            {
                "1-4": Choice(
                    "pass 4-0 pass pass",
                    (claims.MUST_PASS.given(numbers=either([3, 4])), claims.WINS),
                ),
                "1-6": Choice(
                    "pass pass",
                    (claims.MAY_PLAY.given(number=6), claims.MAY_LOSE.given(lost=4, all=6)),
                ),
            },
        ),
    ),
    alone=(
        Drill(
            "block",
            ("0-1 1-3 2-4 3-4 4-4 4-5 5-6", "0-0 0-3 1-2 1-4 2-3 3-3 6-6"),
            "6-6 6-5 pass 5-4 4-1 1-3 3-3 3-4 pass",
            (claims.PASSED.given(numbers=listed([4, 5, 6])), claims.LEAVE_THEIR_LACK),
            {
                "4-4": Choice(
                    "pass 4-2 2-3 pass 3-0 0-1",
                    (claims.MUST_PASS.given(numbers=either([4, 6])), claims.WINS),
                ),
                "4-2": Choice(
                    "2-1 1-0 0-0 pass 0-3 pass 3-2", (claims.MAY_PLAY.given(number=2), claims.LOSES)
                ),
            },
        ),
        Drill(
            "block",
            ("0-1 1-2 1-3 1-5 2-5 4-6 5-6", "0-0 0-2 2-2 2-3 2-6 5-5 6-6"),
            "6-6 6-5 5-5 6-4 pass 5-2 2-2 2-1 pass",
            (claims.PASSED.given(numbers=listed([1, 4, 5])), claims.LEAVE_THEIR_LACK),
            {
                "1-5": Choice(
                    "pass pass", (claims.MUST_PASS.given(numbers=either([4, 5])), claims.WINS)
                ),
                "1-0": Choice(
                    "0-0 pass 0-2 pass 2-6 pass pass",
                    (claims.MAY_PLAY.given(number=0), claims.MAY_LOSE.given(lost=22, all=70)),
                ),
                "1-3": Choice(
                    "3-2 pass 2-6 pass pass",
                    (claims.MAY_PLAY.given(number=3), claims.MAY_LOSE.given(lost=25, all=70)),
                ),
            },
        ),
    ),
)
