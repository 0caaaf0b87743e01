"""How a daily deal went, in words that give none of it away."""

from boneyard.core.phrases import counted, phrase
from boneyard.core.rules import AnyRules
from boneyard_web.daily.attempts import Ending
from boneyard_web.ui.text import _, ngettext, say
from boneyard_web.ui.widgets import signed

_VERDICTS = {"won": phrase("Won"), "lost": phrase("Lost"), "drawn": phrase("Drawn")}
_LEADS = {
    "won": counted("Won by {count}", "Won by {count}"),
    "lost": counted("Lost by {count}", "Lost by {count}"),
    "drawn": phrase("Level on points"),
}


def ending_in_words(rules: AnyRules, ending: Ending) -> str:
    if rules.is_for_points:
        return say(_LEADS[ending.verdict].given(count=abs(ending.margin)))
    margin = counted("{margin} point", "{margin} points")
    if not rules.has_hi_score:
        margin = counted("{margin} tile", "{margin} tiles")
    by = margin.given(count=abs(ending.margin), margin=signed(ending.margin))
    return _("{verdict}, {margin}", verdict=_VERDICTS[ending.verdict], margin=say(by))


def streak_in_words(days: int) -> str:
    return ngettext("{count} day in a row", "{count} days in a row", days)


def past_streak_in_words(days: int, last: str) -> str:
    return ngettext(
        "{count} day in a row, up to {day}", "{count} days in a row, up to {day}", days, day=last
    )
