"""The theme of a puzzle, by the coach's reason for its answer.

A theme says where to look, and not what to do there: to block and not to block share one.
"""

from boneyard.coach.hints import reason_for
from boneyard.coach.reasons import NO_ONE_REASON
from tests.bots.meanings import NAMES

REASONS = {
    "points": ("it scores {points}", "no bone that {name} may hold then scores"),
    "passes": (
        "it leaves {suit}, which {name} passed on",
        "it leaves {suit}, which {name} had to draw on",
    ),
    "partner": (
        "it leaves {suit}, which your partner opened and may still hold",
        "it covers the {suit}, which your partner lacks",
        "more of the bones that your partner may hold then fit",
    ),
    "suits": (
        "only you can play on the {suit}",
        "it shuts everyone else out",
        "it leaves {suit}, and you hold {count} more",
    ),
    "block": (
        "it blocks the round while you hold {count} pip",
        "it blocks the round, and {name} must first draw",
        "it does not block the round",
    ),
    "reply": (
        "{name} can then have nothing that fits",
        "it shuts off the {suit}, which {name} opened and may still hold",
        "fewer of the bones that {name} may hold then fit",
        "fewer of the tiles that {name} may hold then fit",
        "there are then fewer bones with which {name} could leave you stuck",
        "it opens no new place for anyone else",
        "it takes the marker off your train",
    ),
    "hand": (
        "it gets rid of a double, the hardest kind to play",
        "it gets rid of a triple, the hardest kind to place",
        "it gets rid of the double blank, which counts {points}",
        "you can then follow at every end",
        "it keeps more suits in your hand",
        "it leaves a place for your {tile}",
        "you hold {count} toe for this double",
        "{count} of your other bones then fits",
        "you can cover this double yourself",
        "{count} more of your bones can follow it on your train",
        "it keeps {count} bone for your own train",
    ),
    "ahead": (NO_ONE_REASON.code, "it gets rid of {count} pip"),
}


def theme_of(view, answer):
    reason = reason_for(view, answer, NAMES).code
    return next(theme for theme, reasons in REASONS.items() if reason in reasons)
