"""Keeping the count in All Fives."""

from boneyard.core.phrases import phrase
from boneyard_web.screens.lessons.strategy import claims
from boneyard_web.screens.lessons.strategy.drill import Choice, Course, Drill

COURSE = Course(
    phrase("Keeping the count"),
    guided=(
        Drill(
            "fives",
            ("0-1 0-3 1-4 1-5 1-6 2-5 4-5", "0-0 0-4 0-5 2-3 3-4 3-6 4-6"),
            "0-0 0-3 3-6 6-1 0-5 5-4 4-6",
            (claims.COUNT.given(total=7), claims.MAKE_FIVES),
            {
                "1-4": Choice("0-4", (claims.SCORES.given(total=10), claims.SAFE)),
                "0-1": Choice("0-4", (claims.NO_SCORE.given(total=8),)),
                "1-0": Choice("0-4", (claims.NO_SCORE.given(total=6),)),
                "1-5": Choice("0-4", (claims.NO_SCORE.given(total=11),)),
            },
        ),
        Drill(
            "fives",
            ("0-3 0-6 1-1 1-2 3-3 3-6 5-5", "0-1 1-3 1-4 2-6 3-5 4-6 6-6"),
            "6-6 6-3 6-4 3-3 3-5 5-5 6-2 6-0 4-1",
            (claims.CANNOT_SCORE, claims.LEAVE_NO_SCORE),
            {
                "2-1": Choice("0-1", (claims.NO_SCORE.given(total=12), claims.SAFE)),
                "0-3": Choice(
                    "1-0",
                    (claims.NO_SCORE.given(total=16), claims.THREAT.given(tile="0-1", points=15)),
                ),
                "1-1": Choice(
                    "0-1",
                    (claims.NO_SCORE.given(total=14), claims.THREAT.given(tile="0-1", points=15)),
                ),
                "1-2": Choice(
                    "0-1",
                    (claims.NO_SCORE.given(total=14), claims.THREAT.given(tile="0-1", points=15)),
                ),
            },
        ),
    ),
    alone=(
        Drill(
            "fives",
            ("0-2 0-4 0-5 1-1 1-6 3-6 4-6", "0-0 1-3 1-4 1-5 2-2 5-5 5-6"),
            "5-5 5-0 5-6 6-3 3-1 1-6 0-0",
            (claims.COUNT.given(total=6), claims.MAKE_FIVES),
            {
                "0-4": Choice("4-1", (claims.SCORES.given(total=10), claims.SAFE)),
                "0-2": Choice("2-2", (claims.NO_SCORE.given(total=8),)),
                "6-4": Choice("5-1", (claims.NO_SCORE.given(total=4),)),
            },
        ),
        Drill(
            "fives",
            ("0-5 1-5 3-6 4-5 5-5 5-6 6-6", "0-2 0-6 1-1 2-3 2-6 3-3 4-6"),
            "6-6 6-2 6-3 6-4 6-5 3-3 5-5 3-2",
            (claims.CANNOT_SCORE, claims.LEAVE_NO_SCORE),
            {
                "4-5": Choice("2-0", (claims.NO_SCORE.given(total=19), claims.SAFE)),
                "5-0": Choice(
                    "0-2",
                    (claims.NO_SCORE.given(total=8), claims.THREAT.given(tile="0-2", points=10)),
                ),
                "5-1": Choice(
                    "1-1",
                    (claims.NO_SCORE.given(total=9), claims.THREAT.given(tile="1-1", points=10)),
                ),
                "5-4": Choice(
                    "2-0",
                    (claims.NO_SCORE.given(total=12), claims.THREAT.given(tile="0-2", points=10)),
                ),
            },
        ),
    ),
)
