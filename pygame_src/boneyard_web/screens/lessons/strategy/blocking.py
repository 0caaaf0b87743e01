"""When to block."""

from boneyard.core.phrases import phrase
from boneyard_web.screens.lessons.strategy import claims
from boneyard_web.screens.lessons.strategy.drill import Choice, Course, Drill

COURSE = Course(
    phrase("When to block"),
    guided=(
        Drill(
            "dominican",
            (
                "0-0 1-6 2-3 2-5 3-3 3-4 5-5",
                "0-2 1-5 2-4 2-6 3-6 4-5 6-6",
                "0-3 0-5 1-1 1-2 1-3 4-4 5-6",
                "0-1 0-4 0-6 1-4 2-2 3-5 4-6",
            ),
            "6-6 6-5 5-3 3-3 6-3 3-1 1-4 4-3 pass 3-0 0-4 3-2 4-5 2-1 1-0 5-5 5-1 1-1 0-6",
            (
                claims.CAN_BLOCK.given(number=1),
                claims.LIGHTER.given(count=7, least=11),
                claims.BLOCK_IF_LIGHTER,
            ),
            {
                "6-1": Choice(
                    "pass pass pass pass",
                    (claims.BLOCKS, claims.LIGHTER.given(count=7, least=11), claims.WINS),
                ),
                "1-6": Choice(
                    "6-2 pass 2-2 2-5 pass 5-0 6-4",
                    (claims.GOES_ON, claims.MAY_LOSE.given(lost=106, all=210)),
                ),
            },
        ),
        Drill(
            "dominican",
            (
                "0-6 2-2 2-5 3-6 4-4 4-5 5-6",
                "0-0 0-2 0-4 1-1 2-6 4-6 6-6",
                "0-3 1-5 1-6 2-3 3-3 3-4 3-5",
                "0-1 0-5 1-2 1-3 1-4 2-4 5-5",
            ),
            "6-6 6-1 1-3 6-3 pass 3-3 pass pass pass 3-4 4-1 pass 1-1 3-5 5-5 5-6 6-4 1-5 4-2"
            " 2-2 2-6 pass 5-0",
            (
                claims.CAN_BLOCK.given(number=6),
                claims.HEAVIER.given(count=24, most=9),
                claims.BLOCK_IF_LIGHTER,
            ),
            {
                "6-0": Choice("0-4 0-3 pass 4-4 pass 3-2", (claims.GOES_ON, claims.WINS)),
                "0-6": Choice(
                    "pass pass pass pass",
                    (claims.BLOCKS, claims.HEAVIER.given(count=24, most=9), claims.LOSES),
                ),
            },
        ),
    ),
    alone=(
        Drill(
            "dominican",
            (
                "0-0 0-3 2-2 2-4 2-5 5-5 5-6",
                "0-2 0-5 0-6 1-2 1-4 2-6 3-4",
                "1-1 1-6 3-3 3-5 3-6 4-5 6-6",
                "0-1 0-4 1-3 1-5 2-3 4-4 4-6",
            ),
            "6-6 6-4 6-5 4-3 5-4 4-4 4-2 2-6 6-3 3-1 3-0 0-5 1-1 1-5 5-5 pass 5-3 3-2",
            (
                claims.CAN_BLOCK.given(number=5),
                claims.LIGHTER.given(count=4, least=10),
                claims.BLOCK_IF_LIGHTER,
            ),
            {
                "2-5": Choice(
                    "pass pass pass pass",
                    (claims.BLOCKS, claims.LIGHTER.given(count=4, least=10), claims.WINS),
                ),
                "2-2": Choice(
                    "2-0 pass 0-1 5-2 1-2 pass pass pass pass",
                    (claims.GOES_ON, claims.MAY_LOSE.given(lost=141, all=420)),
                ),
                "5-2": Choice(
                    "2-0 pass 0-1 2-2 1-2 pass pass pass pass",
                    (claims.GOES_ON, claims.MAY_LOSE.given(lost=223, all=420)),
                ),
            },
        ),
        Drill(
            "dominican",
            (
                "0-3 0-5 1-2 1-6 3-5 4-6 5-6",
                "0-0 0-6 1-1 1-3 2-4 2-6 3-3",
                "0-1 1-4 1-5 2-3 2-5 3-6 6-6",
                "0-2 0-4 2-2 3-4 4-4 4-5 5-5",
            ),
            "6-6 pass 6-5 6-0 5-2 2-2 0-3 3-3 3-6 2-0 6-4 0-0 0-1 4-4 1-6 6-2 2-3 3-4 pass "
            "4-2 4-1 pass",
            (
                claims.CAN_BLOCK.given(number=2),
                claims.HEAVIER.given(count=13, most=10),
                claims.BLOCK_IF_LIGHTER,
            ),
            {
                "2-1": Choice("1-3 1-5", (claims.GOES_ON, claims.WINS)),
                "1-2": Choice(
                    "pass pass pass pass",
                    (claims.BLOCKS, claims.HEAVIER.given(count=13, most=10), claims.LOSES),
                ),
            },
        ),
    ),
)
