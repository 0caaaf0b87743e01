"""Helping a partner."""

from boneyard.core.phrases import listed, phrase
from boneyard_web.screens.lessons.strategy import claims
from boneyard_web.screens.lessons.strategy.drill import Choice, Course, Drill

COURSE = Course(
    phrase("Helping a partner"),
    guided=(
        Drill(
            "dominican",
            (
                "0-0 0-6 2-4 2-5 3-3 3-5 6-6",
                "0-1 0-4 0-5 1-1 1-5 4-6 5-5",
                "0-2 1-2 1-3 1-6 2-3 2-6 3-6",
                "0-3 1-4 2-2 3-4 4-4 4-5 5-6",
            ),
            "6-6 6-4 6-1 4-5 5-3 1-1 3-6 6-5 5-2 1-5 2-0 0-3 3-3 5-5 3-2 2-2 2-4 4-0 pass pass",
            (claims.PARTNER_PASSED.given(numbers=listed([0, 5])), claims.LEAVE_PARTNER_A_CHANCE),
            {
                "0-6": Choice(
                    "5-0 6-2 pass 0-0", (claims.PARTNER_MAY_PLAY.given(number=6), claims.WINS)
                ),
                "0-0": Choice("0-5 pass pass pass pass", (claims.PARTNER_LACKS_ALL, claims.LOSES)),
            },
        ),
        Drill(
            "dominican",
            (
                "0-3 1-4 1-5 1-6 2-6 3-3 5-5",
                "0-0 0-4 2-2 2-4 3-6 4-6 5-6",
                "0-1 1-1 1-2 2-5 3-4 3-5 4-4",
                "0-2 0-5 0-6 1-3 2-3 4-5 6-6",
            ),
            "6-6 6-2 6-5 2-5 5-4 5-5 4-6 5-3 6-0 3-3 3-6 0-1 1-3 6-1 pass 3-4 pass 1-5 4-2 2-1 5-0",
            (claims.BOTH_PASSED.given(number=1), claims.LEAVE_PARTNERS_END.given(number=1)),
            {
                "0-3": Choice(
                    "pass 1-1 3-2 1-4", (claims.PARTNER_WILL_PLAY.given(number=1), claims.WINS)
                ),
                "1-4": Choice(
                    "0-0 4-4 0-2 pass 2-2 pass 2-3",
                    (
                        claims.PARTNER_MAY_PASS.given(number=1),
                        claims.MAY_LOSE.given(lost=11, all=15),
                    ),
                ),
            },
        ),
    ),
    alone=(
        Drill(
            "dominican",
            (
                "0-5 0-6 1-3 2-3 2-6 3-6 4-6",
                "0-0 0-2 0-3 1-1 1-2 1-4 1-5",
                "2-4 2-5 3-3 3-5 4-4 5-5 6-6",
                "0-1 0-4 1-6 2-2 3-4 4-5 5-6",
            ),
            "6-6 6-5 6-3 5-1 3-3 1-6 6-2 3-0 2-4 4-5 0-6 pass 5-5 pass 6-4 4-1 5-3 3-4 1-3 "
            "pass 4-4 4-0",
            (claims.BOTH_PASSED.given(number=5), claims.LEAVE_PARTNERS_END.given(number=5)),
            {
                "0-5": Choice("pass 5-2", (claims.PARTNER_WILL_PLAY.given(number=5), claims.WINS)),
                "3-2": Choice(
                    "2-1 pass 0-1 pass 1-1 pass pass pass pass",
                    (
                        claims.PARTNER_MAY_PASS.given(number=5),
                        claims.MAY_LOSE.given(lost=4, all=15),
                    ),
                ),
            },
        ),
        Drill(
            "dominican",
            (
                "0-1 1-1 1-4 2-3 4-4 5-5 5-6",
                "0-5 1-3 1-5 2-5 3-3 4-5 6-6",
                "0-3 1-6 2-4 2-6 3-4 3-5 3-6",
                "0-0 0-2 0-4 0-6 1-2 2-2 4-6",
            ),
            "6-6 6-1 6-4 4-4 4-5 5-3 1-2 2-3 3-3 3-6 6-0 0-1 3-1 pass pass 1-1 1-5 pass pass "
            "5-5 5-2 2-6 pass",
            (claims.PARTNER_PASSED.given(numbers=listed([1, 5])), claims.LEAVE_PARTNER_A_CHANCE),
            {
                "1-4": Choice(
                    "pass 4-3 pass 6-5", (claims.PARTNER_MAY_PLAY.given(number=4), claims.WINS)
                ),
                "6-5": Choice("5-0", (claims.PARTNER_LACKS_ALL, claims.LOSES)),
            },
        ),
    ),
)
