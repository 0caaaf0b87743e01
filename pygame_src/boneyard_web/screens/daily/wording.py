"""How a daily deal went, in words that give none of it away."""

from boneyard.core.phrases import counted, phrase
from boneyard.core.rules import AnyRules
from boneyard_web.daily.attempts import Ending
from boneyard_web.ui.text import _, ngettext, say
from boneyard_web.ui.widgets import signed

VERDICTS = {"won": phrase("Won"), "lost": phrase("Lost"), "drawn": phrase("Drawn")}


def ending_in_words(rules: AnyRules, ending: Ending) -> str:
    margin = counted("{margin} point", "{margin} points")
    if not (rules.target or rules.has_hi_score):
        margin = counted("{margin} tile", "{margin} tiles")
    by = margin.given(count=abs(ending.margin), margin=signed(ending.margin))
    return _("{verdict}, {margin}", verdict=VERDICTS[ending.verdict], margin=say(by))


def streak_in_words(days: int) -> str:
    return ngettext("{count} day in a row", "{count} days in a row", days)
